"""Failure Map records: read, verified, split, written, and turned into lessons."""
