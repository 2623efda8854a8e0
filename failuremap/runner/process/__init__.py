"""The back end that gives each job a child process."""
