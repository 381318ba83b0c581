"""Accuracy figures and what a model holds, as data, terminal reports and plots."""
