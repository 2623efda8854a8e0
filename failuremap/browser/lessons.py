"""Which lessons the browser edition can run."""

import sys

from failuremap.model import Family

# What a contract may need, besides the standard library. A site ships a wheel of each.
BROWSER_PACKAGES = ("numpy", "tzdata")
_NO_BROWSER_HAS = ("threading", "subprocess", "multiprocessing", "socket")


def why_not_in_browser(family: Family) -> str | None:
    """A sentence, if the lesson cannot be taken in a browser. It is the same on every system."""
    if "bisect" in family.steps:
        return "This lesson needs git, which a browser cannot run."
    if absent := [name for name in family.contract.needs if name in _NO_BROWSER_HAS]:
        return f"This lesson needs {' and '.join(absent)}, which a browser cannot run."
    at_hand = {*BROWSER_PACKAGES, *sys.stdlib_module_names}
    if missing := [name for name in family.contract.needs if name not in at_hand]:
        return f"This lesson needs {' and '.join(missing)}, which the browser edition lacks."
    return None
