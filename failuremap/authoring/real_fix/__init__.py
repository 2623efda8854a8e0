"""A lesson made from a real fix and its tests: a commit, or what changed between two releases."""
