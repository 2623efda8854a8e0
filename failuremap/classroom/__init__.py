"""Workshops: planning one, checking an installation, and grading what is handed in."""
