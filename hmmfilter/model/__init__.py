"""Counts, the model file, and the estimators that turn counts into scores."""
