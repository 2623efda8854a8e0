"""Each variant has the three complaints, and a case beside each."""

from typing import Any


def _shelves(levels: int) -> dict[str, Any]:
    return {"n": levels, "in": [_shelves(levels - 1)] if levels else []}


BUILD = (
    "pages of three sites",
    [["save", "p", "{% for tag in tags %}{{ tag }}{% end %}"], ["render", "p", {"tags": ["a"]}],
     ["new"],
     ["save", "p", "{% if photo %}<img>{% if credits %}*{% end %}{% end %}"],
     ["render", "p", {"photo": "owl.jpg", "credits": ["archive"]}],
     ["new"],
     ["save", "header", "{{ title }} "], ["save", "credits", "{{ year }}"],
     ["save", "p", '{% include "header" %}{% include "credits" %}'],
     ["render", "p", {"title": "Clocks", "year": 1902}]],
    ["a", "<img>*", "Clocks 1902"],
)  # fmt: skip
LABEL = (
    "a label and its value",
    [["save", "p", '{{ "price" | upper }}: {{ price | upper }}'],
     ["render", "p", {"price": "free"}]],
    ["PRICE: FREE"],
)  # fmt: skip
MENU = (
    "a page with a menu",
    [["save", "menu", "<nav>"], ["save", "p", '{% if menu %}{% include "menu" %}{% end %}'],
     ["render", "p", {"menu": True}], ["render", "p", {}]],
    ["<nav>", ""],
)  # fmt: skip

HOURS = (
    "new opening hours",
    [["save", "base", "{% block main %}{% end %} until 5"],
     ["save", "wing", '{% extends "base" %}'],
     ["save", "clocks", '{% extends "wing" %}{% block main %}Clocks{% end %}'],
     ["save", "maps", '{% extends "wing" %}{% block main %}Maps{% end %}'],
     ["render", "clocks", {}], ["render", "maps", {}],
     ["save", "base", "{% block main %}{% end %} until 6"],
     ["render", "clocks", {}], ["render", "maps", {}]],
    ["Clocks until 5", "Maps until 5", "Clocks until 6", "Maps until 6"],
)  # fmt: skip
_FOUR = [
    ["save", "a", "old"], ["save", "b", '{% extends "a" %}'], ["save", "c", '{% extends "b" %}'],
    ["save", "d", '{% extends "c" %}'],
    ["render", "b", {}], ["render", "c", {}], ["render", "d", {}],
]  # fmt: skip
EDITED = (
    "four templates and an edit",
    [*_FOUR, ["save", "a", "new"], ["render", "d", {}]],
    ["old", "old", "old", "new"],
)
DELETED = (
    "four templates, then three",
    [*_FOUR, ["delete", "a"], ["render", "d", {}]],
    ["old", "old", "old", {"raises": "MissingTemplate"}],
)

CATALOGUE = (
    "the catalogue",
    [["save", "box", '{{ box.n }}{% for box in box.in %}{% include "box" %}{% end %}'],
     ["render", "box", {"box": _shelves(8)}]],
    ["876543210"],
)  # fmt: skip
LOOPS = (
    "many loops of one turn",
    [["save", "p", "{% for a in one %}" * 17 + "{{ a }}" + "{% end %}" * 17],
     ["render", "p", {"one": [7]}]],
    ["7"],
)  # fmt: skip

VARIANTS = [
    [BUILD, LABEL, HOURS, EDITED, CATALOGUE, LOOPS],
    [MENU, HOURS, DELETED, LOOPS],
    [BUILD, LABEL, EDITED, LOOPS],
    [MENU, DELETED, CATALOGUE, LOOPS],
    [BUILD, MENU, HOURS, EDITED, LOOPS],
]
