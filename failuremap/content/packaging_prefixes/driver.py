from typing import Any

from packaging.specifiers import SpecifierSet


def observe(program: Any, requirement: str, version: str) -> bool:
    return version in SpecifierSet(requirement)
