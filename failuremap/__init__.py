"""A Jupyter workbook for learning to debug.

docs/reference.md lists the public interface. Everything else may change between releases.

PYTEST_DONT_REWRITE: it has a pytest plugin, and may be imported before pytest starts.
"""

import os

TYPE_CHECKING = False  # The runner's child imports this package, and should not wait for `typing`.
if TYPE_CHECKING:
    from failuremap.core.values import Snippet
    from failuremap.debugger.api import debug
    from failuremap.views.notebook import course_map, open_lesson

__all__ = ["Snippet", "course_map", "debug", "open_lesson"]
__version__ = "0.2.0"

# Noted once, so that a later `os.chdir` does not move a learner's progress.
try:
    _STARTED_IN = os.getcwd()
except OSError:
    _STARTED_IN = os.curdir


def load_ipython_extension(shell: object) -> None:
    """`%load_ext failuremap` adds the cell magic `%%failuremap`."""
    from failuremap.debugger.magic import register

    register(shell)


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    if name == "Snippet":
        from failuremap.core import values

        return values.Snippet
    if name == "debug":
        from failuremap.debugger import api as own_code

        return own_code.debug
    from failuremap.views import notebook

    return getattr(notebook, name)
