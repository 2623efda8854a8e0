"""Inside the sandbox: making its refusals easy to understand."""

import os
import sys
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any

from failuremap.runner.child.faults import HINTS

_REFUSED = "Code that is being checked can use only its own temporary folder, and no network."
_HIDDEN = (
    "Code that is being checked can import only the standard library and what its lesson needs."
)


class _ReadableModules(PathFinder):
    """A package that cannot be read must seem not to be installed, as libraries try to import
    their optional dependencies and expect at worst an ImportError."""

    @classmethod
    def find_spec(cls, fullname: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        spec = super().find_spec(fullname, path, target)
        try:
            if spec and spec.origin:
                os.close(os.open(spec.origin, os.O_RDONLY))
        except PermissionError:
            HINTS[f"No module named {fullname!r}"] = _HIDDEN
            return None
        except OSError:  # It is inside a zip file.
            pass
        return spec


def explain_refusals() -> None:
    sys.meta_path[sys.meta_path.index(PathFinder)] = _ReadableModules
    for sign in ("Permission denied", "Operation not permitted", "gaierror", "urlopen error"):
        HINTS[sign] = _REFUSED
