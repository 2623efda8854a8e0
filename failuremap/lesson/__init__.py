"""An open lesson: the learner's code and answers. Nothing here knows about widgets."""
