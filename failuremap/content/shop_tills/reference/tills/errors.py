"""What can go wrong in a sale."""


class Declined(Exception):
    """The basket costs more than the gift card holds."""


class UnknownItem(Exception):
    """The server has no price for this code."""


class Unavailable(Exception):
    """The server could not be reached, even after retries."""
