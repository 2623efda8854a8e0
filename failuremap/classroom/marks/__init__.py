"""A roster comes in, is matched to the hand-ins, and goes out with the marks."""
