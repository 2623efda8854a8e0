"""What runs beside the learner's code. Standard library only, so that it starts quickly."""

CELL_MODULE = "solution"
CELL_FILE = "solution.py"
DRIVER_FILE = "<driver>"
SCRIPT_NAME = "record_script.py"
