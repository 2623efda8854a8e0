"""Deciding whether a repair is right, and finding the smallest proof when it is not."""
