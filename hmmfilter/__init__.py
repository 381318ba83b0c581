"""A fast, explainable part-of-speech tagger."""
