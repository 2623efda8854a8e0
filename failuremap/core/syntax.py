"""Moved to `core.source`."""

from failuremap.core.source import parse, parsed

__all__ = ["parse", "parsed"]
