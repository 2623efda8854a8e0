from typing import Any


def observe(program: Any, old: list[Any], new: list[Any]) -> Any:
    return program.make_patch(old, new).apply(old)
