"""What runs beside the learner's code. Standard library only, so that it starts quickly."""
