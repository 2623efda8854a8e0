"""Telling the program's own code from the standard library's and from installed packages."""

import sys
import types

_STANDARD = str(types.__file__).rpartition("types.py")[0]  # A site has types.pyc.
_OURS = __file__.rpartition("debugger")[0]

# Installed packages that are being followed, and so count as the program's own.
followed: list[str] = []


def is_library_file(path: str) -> bool:
    installed = "site-packages" in path or "dist-packages" in path
    return installed or path.startswith((_STANDARD, _OURS, "<frozen "))


def is_installed(module_name: str) -> bool:
    module = sys.modules.get(module_name)
    path = vars(module).get("__file__") if type(module) is types.ModuleType else None
    if type(path) is not str:
        return module_name in sys.builtin_module_names
    return is_library_file(path)


def is_followed(module_name: str) -> bool:
    return any(f"{module_name}.".startswith(f"{package}.") for package in followed)


def is_library(module_name: str) -> bool:
    return is_installed(module_name) and not is_followed(module_name)
