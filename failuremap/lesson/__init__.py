"""A learner's actions as plain methods. Nothing here knows about widgets."""
