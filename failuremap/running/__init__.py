"""The one runner. It contains accidents; it does not defend against hostile code."""
