"""Running code under limits. That contains accidents; it does not defend against hostile code."""
