"""Variant 1 has the three complaints. Each variant has a small case beside each complaint."""

from typing import Any


def _saves(**sources: str) -> list[list[Any]]:
    return [["save", name, source] for name, source in sources.items()]


def _visits(names: str) -> list[list[Any]]:
    return [["render", name, {}] for name in names.split()]


def _each(*sources: str, **data: Any) -> list[list[Any]]:
    return [step for source in sources for step in (["save", "p", source], ["render", "p", data])]


MISSING, UNREAD, UNUSABLE = (
    {"raises": name} for name in ("MissingTemplate", "ParseError", "RenderError")
)

BUILD = (
    "pages of seven sites",
    [*_each("{% for tag in tags %}{{ loop.number }}{{ tag }}{% end %}", tags=["a"]), ["new"],
     *_each('{% if sponsors %}Thanks{% else %}-{% end %}{{ sponsors | join "," }}'), ["new"],
     *_each('{{ "credits" }}: {{ credits }}', credits="none"), ["new"],
     *_each("{{ year }}", year=True), ["new"],
     *_each("<p>{# {{ gone }} #}</p>{{ note }}", note="!"), ["new"],
     *_each('{{ room.name | default "Hall" }} {{ tags | count }}'), ["new"],
     *_saves(
         base='{% set title = room.name | default museum %}{% include "header" %}'
         "{% for notice in notices %}{% include notice.kind %}{% end %}"
         "{% if season %}{% set note = season.note %}{% set parts = season.parts %}{% end %}"
         "<main>{% block main %}{% end %}</main>{% include parts.footer %}"
         '{# The small print #} {{ year }}, {{ sponsors | join " & " }}',
         header="<h1>{{ title | upper }}</h1>",
         warning="<b>{{ notice.text }}</b>",
         gallery='{% extends "base" %}{% block main %}{% block intro %}{% end %}'
         "{% for exhibit in room.exhibits %}{% set photo = exhibit.photo %}"
         '{% include exhibit.card | default "card" %}{% end %}{% end %}',
         room='{% extends "gallery" %}{% block intro %}{{ note | default room.note }}: {% end %}',
         card="{{ loop.number }} {{ exhibit.name }}{% if photo %}<img>{% end %};",
         credits="&copy;"),
     ["render", "room", {
         "room": {"name": "Clocks", "note": "Upstairs", "exhibits": [{"name": "Dial"}]},
         "notices": [{"kind": "warning", "text": "No lift"}], "parts": {"footer": "credits"},
         "year": 1902, "sponsors": ["Ash"]}]],
    ["1a", "-", "credits: none", "yes", "<p></p>!", "Hall 0",
     "<h1>CLOCKS</h1><b>No lift</b><main>Upstairs: 1 Dial;</main>&copy; 1902, Ash"],
)  # fmt: skip
PRICE = (
    "a price",
    _each('{% if sunday %}{% set price = "free" %}{% end %}{{ price }}', price=4),
    ["4"],
)
LABEL = (
    "a label and its value",
    _each('{{ "price" | upper }}: {{ price | upper }}', price="free"),
    ["PRICE: FREE"],
)

HOURS = (
    "new opening hours",
    [*_saves(
         base="{% block main %}{% end %}, open until {% block closes %}{% end %}",
         day='{% extends "base" %}{% block closes %}5{% end %}',
         evening='{% extends "base" %}{% block closes %}6{% end %}',
         gallery='{% extends "day" %}',
         annexe='{% extends "evening" %}',
         east='{% extends "gallery" %}{% block main %}East: {% block room %}{% end %}{% end %}',
         cafe='{% extends "annexe" %}{% block main %}Cafe{% end %}',
         coins='{% extends "gallery" %}{% block main %}Coins{% end %}',
         clocks='{% extends "east" %}{% block room %}clocks{% end %}',
         label="charts",
         maps='{% extends "east" %}{% block room %}{% include "label" %}{% end %}'),
     *_visits("clocks coins cafe"), ["delete", "label"], *_visits("maps clocks"),
     *_saves(label="maps"), *_visits("maps coins"),
     *_saves(gallery='{% extends "evening" %}'), *_visits("coins clocks maps")],
    ["East: clocks, open until 5", "Coins, open until 5", "Cafe, open until 6", MISSING,
     "East: clocks, open until 5", "East: maps, open until 5", "Coins, open until 5",
     "Coins, open until 6", "East: clocks, open until 6", "East: maps, open until 6"],
)  # fmt: skip
UNDONE = (
    "three templates",
    [*_saves(a="old"), *_visits("a"), *_saves(a="new"), *_visits("a"),
     *_saves(b='{% extends "a" %}', c='[{% include "b" %}]'), *_visits("c"),
     *_saves(a="old"), *_visits("c")],
    ["old", "new", "[new]", "[old]"],
)  # fmt: skip
EDITED = (
    "four templates and an edit",
    [*_saves(a="old", b='{% extends "a" %}', c='{% extends "b" %}', d='{% extends "c" %}'),
     *_visits("b c d"), *_saves(a="new"), *_visits("d"), ["delete", "a"], *_visits("d"),
     *_saves(a='{% extends "" %}'), ["save", "", "1"], *_visits("d"), ["save", "", "2"],
     *_visits("d")],
    ["old", "old", "old", "new", MISSING, "1", "2"],
)  # fmt: skip


def _box(code: str, entries: int, *boxes: dict[str, Any]) -> dict[str, Any]:
    return {"id": code, "has": [{"n": n, "of": []} for n in range(entries)], "in": list(boxes)}


CATALOGUE = (
    "the catalogue",
    [*_saves(
         page='{% set box = all %}{% include "box" %}',
         box='{% for item in box.has %}{% include "card" %}{% end %}'
         '{% for box in box.in %}{% include "box" %}{% end %}',
         card="{% if item.n %}.{% else %}{{ all.id }}{{ box.id }}{% end %}"),
     ["render", "page", {"all": _box(
         "A", 0, _box("m", 80), _box("e", 30, _box("f", 20, _box("g", 15))))}]],
    ["Am" + "." * 79 + "Ae" + "." * 29 + "Af" + "." * 19 + "Ag" + "." * 14],
)  # fmt: skip
REPEATS = (
    "two lists",
    [*_saves(p='{% for n in a %}{% include "q" %}{% end %}', q="{{ a | count }}{{ b | count }}"),
     ["render", "p", {name: [[[]] for _ in range(100)] for name in "ab"}]],
    ["100100" * 100],
)  # fmt: skip
LOOPS = (
    "many loops of one turn",
    _each("{% for a in one %}" * 17 + "{{ a }}" + "{% end %}" * 17, one=[7]),
    ["7"],
)

TAGS = (
    "tags that cannot be read",
    _each("{% end %}", "{% else %}", "{% if a %}", "{% %}", 'x{% extends "p" %}',
          '{##}{% extends "q" %}', "{% extends q %}", "{% for a.b in c %}{% end %}",
          "{% block b %}{% block b %}{% end %}{% end %}", "{% for a in b %}{% else %}{% end %}",
          "{% if a %}{% else %}{% else %}{% end %}", "{% if a %}{% end if %}", '{% set "a" = b %}',
          '{% extends "q" %}{% if %}{% end %}', '{% extends "p" %}'),
    [UNREAD] * 15,
)  # fmt: skip
WORDS = (
    "values that cannot be read",
    _each("{{ }}", "{{ a | }}", "{{ | raw }}", "{{ a | join }}", "{{ a | raw b }}", "{{ a b }}",
          "{{ A }}", "{{ in }}", '{{ "a }}', '{{ a "|" upper }}', '{{ a | "upper" }}',
          "{{ a|upper }}", "{{ a | b default c }}", "{{ aé }}", "{{ a | default if }}"),
    [UNREAD] * 15,
)  # fmt: skip
RESERVED = (
    "the tags' own words",
    _each(*[f"{{{{ {word} }}}}" for word in
            ("if", "else", "end", "for", "set", "include", "extends", "block", "=")]),
    [UNREAD] * 9,
)  # fmt: skip
VALUES = (
    "awkward values",
    _each("{{ t }}{{ t | raw }}{{ t | raw | default t }}", "{{ t.a }}{{ rows.0 }}{{ d.0 }}",
          "{{ rows }}", "{{ d | raw }}", "{% for a in t %}{% end %}", "{{ d | count }}",
          "{{ n | default t }}{{ rows | join t }}", "{{\n_x9\t}}{{ a }", "a{# b #}c{# d #}{{n}}",
          '{{ rows }}{% include "q" %}', '{% include "q" %}{{ rows }}', "",
          "{% for loop in rows %}{{ loop }}{% end %}",
          "{% for a in rows %}{% for a in rows %}{% end %}{{ a }}{{ loop.last }}{% end %}{{ a }}",
          "{% for a in rows %}{{ b }}{% set b = a %}{% end %}{{ n | count }}",
          t="\"'", rows=[-1, False], d={"0": "z"}, n=0, _x9="é"),
    ["&quot;&#39;\"'\"'", "z", UNUSABLE, UNUSABLE, UNUSABLE, UNUSABLE, "0-1&quot;&#39;no",
     "é{{ a }", "ac0", UNUSABLE, MISSING, "", "-1no", "-1nonoyes", UNUSABLE],
)  # fmt: skip


def _nest(levels: int) -> dict[str, Any]:
    return {"in": _nest(levels - 1)} if levels else {"last": True}


DEPTH = (
    "includes to the limit, and past it",
    [*_saves(a='{% if at.last %}.{% else %}{% set at = at.in %}{% include "a" %}{% end %}',
             b='{% include "a" %}{% include "dot" %}', c='{% include "b" %}', dot="."),
     *[["render", name, {"at": _nest(levels)}]
       for name, levels in (("a", 20), ("b", 20), ("b", 19), ("c", 19), ("a", 21), ("c", 18))]],
    [".", UNUSABLE, "..", UNUSABLE, UNUSABLE, ".."],
)  # fmt: skip
PARTS = (
    "included templates keep to themselves",
    [*_saves(a='{% block m %}1{% end %}{% set x = "in" %}{{ x }}',
             b='{% include "a" %}{% block m %}2{% end %}{{ x }}', c='{% include "b" %}'),
     *_visits("c c"), *_saves(a="{{"), *_visits("c"), *_saves(a="{{ }}"), *_visits("c"),
     ["delete", "z"], *_saves(a="3"), *_visits("b c c"), ["delete", "a"], *_visits("c")],
    ["1in2", "1in2", "{{2", UNREAD, "32", "32", "32", MISSING],
)  # fmt: skip
MANY = (
    "a page of eight parts",
    [*_saves(p="".join(f'{{% include "{name}" %}}' for name in "abcdefgh")),
     *_saves(**dict.fromkeys("abcdefgh", "-")), *_visits("p"),
     *[step for name in "abcdefgh" for step in (["save", name, "+"], ["render", "p", {}])]],
    [("+" * edits).ljust(8, "-") for edits in range(9)],
)  # fmt: skip
BLOCKS = (
    "each block with a name of its own",
    _each(*["".join(f"{{% block {name} %}}{{{{ {name} }}}}{{% end %}}" for name in names)
            for names in ("abcdef", "fedcba")],
          "{% for n in lost | default none | default rows %}{{ n }}{% end %}",
          "{% set n = lost | default a | upper %}{{ n }}", "x{##}y{##}z",
          **{name: name for name in "abcdef"}, rows=[1, 2]),
    ["abcdef", "fedcba", "12", "A", "xyz"],
)  # fmt: skip

VARIANTS = [
    [BUILD, PRICE, HOURS, UNDONE, CATALOGUE, REPEATS],
    [PRICE, UNDONE, REPEATS, LABEL, TAGS, MANY],
    [PRICE, UNDONE, REPEATS, EDITED, WORDS, BLOCKS],
    [PRICE, UNDONE, REPEATS, LOOPS, VALUES],
    [PRICE, UNDONE, REPEATS, DEPTH, PARTS, RESERVED],
]
