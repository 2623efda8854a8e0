"""What runs beside the learner's code. It imports only the standard library."""
