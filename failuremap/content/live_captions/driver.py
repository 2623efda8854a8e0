from typing import Any


def observe(program: Any, text: str, size: int) -> list[list[Any]]:
    data, captions = text.encode("utf-8"), program.Captions()
    shown: list[list[Any]] = []
    for number, start in enumerate(range(0, len(data), size), 1):
        shown += [[number, line] for line in captions.feed(data[start : start + size])]
    return shown + [["close", line] for line in captions.close()]
