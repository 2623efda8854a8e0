"""A Jupyter workbook for learning to debug.

docs/reference.md lists the public interface. Everything else may change between releases.
"""

import os

TYPE_CHECKING = False  # The runner's child imports this package, and should not wait for `typing`.
if TYPE_CHECKING:
    from failuremap.debugger.api import debug
    from failuremap.views.notebook import course_map, open_lesson

__all__ = ["course_map", "debug", "open_lesson"]
__version__ = "0.2.0"

# Noted once, so that a later `os.chdir` does not move a learner's progress.
try:
    _STARTED_IN = os.getcwd()
except OSError:
    _STARTED_IN = os.curdir


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if name == "debug":
        from failuremap.debugger import api as own_code

        return own_code.debug
    from failuremap.views import notebook

    return getattr(notebook, name)
