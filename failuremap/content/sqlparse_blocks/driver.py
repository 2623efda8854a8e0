from typing import Any


def observe(program: Any, script: str) -> list[str]:
    return list(program.split(script))
