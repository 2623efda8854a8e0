"""The names under which code is run. The runner's child imports this, so it imports nothing."""

CELL_MODULE = "solution"
CELL_FILE = "solution.py"
DRIVER_FILE = "<driver>"
SNIPPET_FILE = "the-snippet.py"  # No module can have this name.
SCRIPT_NAME = "record_script.py"
