from typing import Any


def observe(program: Any, query: str) -> str:
    return " ".join(program.format(query, strip_comments=True).split())
