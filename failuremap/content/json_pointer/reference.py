from typing import Any


def key_of(token: str) -> str:
    token = token.replace("~1", "/")
    token = token.replace("~0", "~")
    return token


def members(value: Any) -> dict[str, Any]:
    if isinstance(value, list):
        return {str(index): item for index, item in enumerate(value)}
    return value if isinstance(value, dict) else {}


def solve(document: Any, pointer: str) -> Any:
    value = document
    for token in pointer.split("/")[1:]:
        key = key_of(token)
        value = members(value).get(key)
    return value
