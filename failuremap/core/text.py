"""Small helpers for text."""

import hashlib


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def digest(text: str) -> str:
    """The short hash by which a file or cell is known to be as it was given."""
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:16]
