"""Which lessons the browser edition can run."""

import sys

from failuremap.host import BROWSER_PACKAGES
from failuremap.model import Family

HOW_TO_RUN_LOCALLY = (
    "To take it, get failuremap onto a computer with Python 3.11 or later, and run "
    "`python run.py start` in its folder."
)


def why_not_in_browser(family: Family) -> str | None:
    """A sentence, if the lesson cannot be taken in a browser. It is the same on every system."""
    if family.skill_steps.bisect:
        return "This lesson needs git, which a browser cannot run."
    at_hand = {*BROWSER_PACKAGES, *sys.stdlib_module_names}
    if missing := [name for name in family.contract.needs if name not in at_hand]:
        return f"This lesson needs {' and '.join(missing)}, which the browser edition lacks."
    return None
