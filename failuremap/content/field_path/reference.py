from typing import Any


def follow(row: dict[str, Any], path: list[str]) -> Any:
    value: Any = row
    for segment in path:
        if not isinstance(value, dict) or segment not in value:
            return None
        value = value[segment]
    return value


def solve(query: list[Any]) -> list[Any]:
    rows, path = query
    return [follow(row, path) for row in rows]
