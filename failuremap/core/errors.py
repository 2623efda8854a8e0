"""The one error that is meant for users."""


class InputError(ValueError):
    """Unusable input. The message names the cause and, where there is one, the remedy."""
