from typing import Any


def change(label: str, old: Any, new: Any, operations: int) -> tuple[Any, ...]:
    return label, old, new, [new, operations]


SWITCH = change("a switch is tidied", {"beta": 1}, {"beta": True}, 1)
RENAMED = change("tidied and renamed", {"beta": 1}, {"trial": True}, 2)
MOVED = change("only renamed", {"beta": 1}, {"trial": 1}, 1)
SAME = change("no change", {"beta": True, "size": 2.5}, {"beta": True, "size": 2.5}, 0)
NUMBER = change("another number", {"size": 2}, {"size": 3}, 1)
DEEP = change("further in", {"ui": {"dark": 0}}, {"ui": {"dark": False}}, 1)
FLOAT = change("a whole float", {"size": 2}, {"size": 2.0}, 1)
ACROSS = change("into a section", {"a": 0, "ui": {}}, {"ui": {"b": False}}, 2)
WIDTH = change("a float under a new name", {"size": 2}, {"width": 2.0}, 2)
TAGS = change("a list is renamed", {"tags": ["new"]}, {"labels": ["new"]}, 1)

VARIANTS = [
    [SWITCH, NUMBER, MOVED, RENAMED, SAME],
    [DEEP, RENAMED, SAME, TAGS],
    [FLOAT, WIDTH, MOVED],
    [SWITCH, ACROSS, NUMBER],
    [DEEP, FLOAT, ACROSS, MOVED],
]
