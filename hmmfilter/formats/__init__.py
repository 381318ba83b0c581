"""Streaming readers and writers for text and corpora. They know nothing of models."""
