"""Small sites that are edited between pages. Templates, names and texts share a few words."""

from collections.abc import Iterator
from itertools import product
from random import Random
from typing import Any

from failuremap import awkward
from failuremap.awkward import Bound

Steps = list[list[Any]]

MOST_STEPS = 30
LONGEST_SOURCE = 600
MOST_ITEMS = 150
DEEPEST = 30


def _widest(value: Any) -> int:
    if not isinstance(value, list | dict):
        return 0
    return max([len(value), *map(_widest, value.values() if isinstance(value, dict) else value)])


def _of(action: str, measure: Any) -> Any:
    return lambda steps: max((measure(step[2]) for step in steps if step[0] == action), default=0)


BOUNDS = [
    Bound("steps", len, most=MOST_STEPS),
    Bound("a source's length", _of("save", len), most=LONGEST_SOURCE),
    Bound("items of a list or dictionary", _of("render", _widest), most=MOST_ITEMS),
    Bound("levels of data", _of("render", awkward.depth), most=DEEPEST),
]

WORDS = ["menu", "note", "card", "title"]
MALFORMED = [
    "{% end %}", "{% else %}", "{% if note %}", "{{ }}", "{{ note | }}", "{{ note | shout }}",
    "{{ note | join }}", "{{ note title }}", "{{ Note }}", "{{ in }}", '{{ "note }}', "{% %}",
    '{{ note "|" upper }}', '{{ note | "upper" }}', 'x{% extends "menu" %}', "{{ note|upper }}",
    "{% for a.b in rows %}{% end %}", "{% block b %}{% block b %}{% end %}{% end %}",
]  # fmt: skip
SHAPES = {"new": [], "delete": [str], "save": [str, str], "render": [str, dict]}


def _operand(rng: Random) -> str:
    word = rng.choice(WORDS)
    return rng.choice([word, word, word, f'"{word}"', f'"{word}"', "room.name", '"room.name"'])


def _value(rng: Random) -> str:
    start = rng.choice([
        _operand(rng), _operand(rng), _operand(rng), "loop.number", "loop.last", "rows | count",
        f"rows | join {_operand(rng)}", f"lost.name | default {_operand(rng)}",
    ])  # fmt: skip
    return start + rng.choice([*[""] * 6, " | upper", " | raw", " | raw | upper", ' | default "<"'])


def _source(rng: Random, includes: list[str], levels: int = 2) -> str:
    parts = []
    for _ in range(rng.randint(1, 3)):
        kind = rng.choice(["show", "show", "text", "set", "include", *["if", "for"] * bool(levels)])
        if kind == "text":
            parts.append(rng.choice(["<p>", "{# {{ #}", "\n", awkward.text(rng, without="{")]))
        elif kind == "set":
            parts.append(f"{{% set {rng.choice(WORDS)} = {_value(rng)} %}}")
        elif kind == "include" and includes:
            parts.append(f'{{% include "{rng.choice(includes)}" %}}')
        elif kind in ("if", "for"):
            head = f"if {_value(rng)}" if kind == "if" else f"for {rng.choice(WORDS)} in rows"
            other = rng.choice(["", "{% else %}-"]) if kind == "if" else ""
            parts.append(f"{{% {head} %}}{_source(rng, includes, levels - 1)}{other}{{% end %}}")
        else:
            parts.append(f"{{{{ {_value(rng)} }}}}")
    source = "".join(parts)
    return source if len(source) <= LONGEST_SOURCE else "{{ note }}"


def _data(rng: Random) -> dict[str, Any]:
    def plain() -> Any:
        return rng.choice(
            [awkward.spoil(rng, "<a&b>"), "it's", "menu", "", 0, 1, True, False, None]
        )

    data = {word: plain() for word in WORDS if rng.random() < 0.8}
    data["rows"] = [plain() for _ in range(rng.randrange(4))]
    data["room"] = {"name": plain()}
    if rng.random() < 0.1:
        data[rng.choice(list(data))] = rng.choice([[], {}, "text"])
    return data


def _pages(rng: Random) -> Steps:
    steps: Steps = []
    for _ in range(rng.choice([1, 1, 2])):
        names = rng.sample(WORDS, rng.randint(1, 3))
        for place, name in enumerate(names):
            steps += [["save", name, _source(rng, names[:place])], ["render", name, _data(rng)]]
        steps += [["save", names[0], _source(rng, [])], ["render", names[-1], _data(rng)], ["new"]]
    return [*steps, ["render", WORDS[0], {}]]


def _layouts(rng: Random) -> Steps:
    names = [f"t{number}" for number in range(rng.choice([3, 4, 5, 7]))]

    def save(place: int) -> list[Any]:
        one, two = rng.sample("abc", 2)
        mark = f"{place}.{rng.randrange(100)}"
        source = f"{{% block {one} %}}{mark}{{% block {two} %}}{{{{ note }}}}{{% end %}}{{% end %}}"
        if not place:
            source = f"{mark}{{% set note = title %}}{source}"
        else:
            above = names[place - 1] if rng.random() < 0.9 else rng.choice(names)
            source = f'{{% extends "{above}" %}}unseen{source}'
        return ["save", names[place], source]

    steps = [save(place) for place in range(len(names))]
    steps += [["save", "page", f'[{{% include "{names[-1]}" %}}]']]
    order = names if rng.random() < 0.6 else rng.sample(names, len(names))
    steps += [["render", name, {"title": "T"}] for name in order]
    for _ in range(rng.choice([1, 2, 8])):
        place = rng.choice([0, 0, rng.randrange(len(names))])
        steps.append(save(place) if rng.random() < 0.85 else ["delete", names[place]])
        steps += [["render", name, {}] for name in rng.sample([*names[-2:], "page"], 2)]
    return steps[:MOST_STEPS]


def _large(rng: Random) -> Steps:
    data: dict[str, Any] = {"rows": [rng.randrange(100)], "note": "n"}
    kind = rng.choice(["tree", "loops", "blocks", "wide", "long", "endless"])
    if kind == "tree":
        node: dict[str, Any] = {"note": "n"}
        for _ in range(DEEPEST // 2 - 1):
            node = {"rows": [node], "note": rng.randrange(10)}
        data = {"at": node}
        source = '{{ at.note }}{% for at in at.rows %}{% include "page" %}{% end %}'
    elif kind == "loops":
        source = "{% for a in rows %}" * 18 + "{{ a }}{{ note }}" + "{% end %}" * 18
    elif kind == "blocks":
        source = "".join(f"{{% block b{n} %}}" for n in range(20)) + "{{ note }}" + "{% end %}" * 20
    elif kind == "wide":
        data |= {f"word{number}": number for number in range(MOST_ITEMS - 2)}
        data["rows"] *= MOST_ITEMS
        source = '{% for a in rows %}{% include "card" %}{% end %}'
    elif kind == "long":
        source = "{{ note }}".ljust(LONGEST_SOURCE, ".")
    else:
        source = '{{ note }}{% include "page" %}'
    card = "{{ a }}{{ word7 }}{{ note }}"
    return [["save", "card", card], ["save", "page", source], ["render", "page", data]]


def _lookalikes(rng: Random) -> Steps:
    """Values with the same words, and the quotation marks in other places."""
    one, two, three = words = rng.sample(WORDS, 3)
    quotings = product(*([word, f'"{word}"'] for word in words))
    values = [" | default ".join(operands) for operands in quotings]
    values += [
        f'"{one} | default {two}" | default "{three}"',
        f'"{one}" | default "{two} | default {three}"',
    ]
    source = "/".join(f"{{{{ {value} }}}}" for value in rng.sample(values, rng.choice([2, 10])))
    return [["save", "pair", source], ["render", "pair", {three: "v"}]]


def _shadows(rng: Random) -> Steps:
    """One name is given another value further in, and is shown at each level on the way out."""
    source = rng.choice(['{% set note = "in" %}', "{% set note = lost %}", ""]) + "{{ note }}"
    for level in range(rng.randint(1, 3)):
        head = rng.choice([f"block b{level}", f"block b{level}", "for note in rows", "if rows"])
        source = f"{{% {head} %}}{source}{{% end %}}/{{{{ note }}}}"
    data = rng.choice([{}, {"note": "out", "rows": [None, 0, "row"]}])
    return [["save", "nest", source], ["render", "nest", data]]


def generate(rng: Random) -> tuple[Steps]:
    chance = rng.random()
    if chance < 0.2:
        return (_large(rng),)
    if chance < 0.5:
        return (_layouts(rng),)
    steps = _pages(rng)
    steps += _lookalikes(rng) + _shadows(rng)
    for source in rng.sample(MALFORMED, rng.choice([0, 1, 2])):
        steps += [["save", "slip", source], ["render", "slip", {}]]
    return (steps,)


def _is_plain(value: Any) -> bool:
    if isinstance(value, dict):
        return all(isinstance(key, str) and _is_plain(item) for key, item in value.items())
    if isinstance(value, list):
        return all(map(_is_plain, value))
    return value is None or isinstance(value, str | int)


def validate(steps: Any) -> str | None:
    if not isinstance(steps, list):
        return "Give a list of steps."
    for step in steps:
        is_step = isinstance(step, list) and step and isinstance(step[0], str)
        if not is_step or SHAPES.get(step[0]) != [type(part) for part in step[1:]]:
            return (
                'A step is ["save", name, source], ["delete", name], ["render", name, data] or '
                '["new"].'
            )
        if not _is_plain(step):
            return (
                "Data holds text, whole numbers, booleans, None, lists and text-keyed dictionaries."
            )
    for bound in BOUNDS:
        if (bound.measure(steps) or 0) > (bound.most or 0):
            return f"The limit on {bound.what} is {bound.most}."
    return None


def simpler(steps: Steps) -> Iterator[tuple[Steps]]:
    for place, step in enumerate(steps):
        if step[0] == "render" and step[2]:
            yield ([*steps[:place], ["render", step[1], {}], *steps[place + 1 :]],)
