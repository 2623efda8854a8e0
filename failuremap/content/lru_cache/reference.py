from typing import Any

Cache = dict[str, Any]


def read(cache: Cache, key: str) -> bool:
    if key not in cache:
        return False
    cache[key] = cache.pop(key)
    return True


def write(cache: Cache, key: str, value: Any, capacity: int) -> None:
    cache.pop(key, None)
    if len(cache) == capacity:
        oldest = next(iter(cache))
        del cache[oldest]
    cache[key] = value


def solve(steps: list[list[Any]], capacity: int) -> dict[str, Any]:
    cache: Cache = {}
    hits = 0
    for step in steps:
        if step[0] == "set":
            write(cache, step[1], step[2], capacity)
        elif read(cache, step[1]):
            hits += 1
    return {"hits": hits, "cache": cache}
