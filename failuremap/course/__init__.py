"""Lessons as data: found by folder, checked as they are read, and put in teaching order."""
