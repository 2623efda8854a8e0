"""Keeping a learner's work: backups, newer editions, and the zip that carries it elsewhere."""
