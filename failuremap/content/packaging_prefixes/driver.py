from importlib import import_module
from typing import Any


def observe(program: Any, requirement: str, version: str) -> bool:
    specifiers = import_module(f"{program.__name__}.specifiers")
    return version in specifiers.SpecifierSet(requirement)
