"""A widget for each step. Each module here is found by being here, and `@view` marks its views."""
