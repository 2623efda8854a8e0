"""Recording a run, so that it can be replayed in either direction."""
