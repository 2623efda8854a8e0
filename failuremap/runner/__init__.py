"""Running code under limits and, where the system has a sandbox, confined to its own folder."""
