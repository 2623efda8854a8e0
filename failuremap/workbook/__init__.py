"""A learner's folder: its settings, progress, project files and backups."""
