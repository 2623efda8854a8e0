from typing import Any

MISSING = object()


def child(parent: Any, key: str) -> Any:
    if isinstance(parent, dict):
        return parent.get(key, MISSING)
    return MISSING


def solve(data: dict[str, Any], path: list[str], default: Any) -> Any:
    value: Any = data
    for key in path:
        value = child(value, key)
    return default if value is MISSING else value
