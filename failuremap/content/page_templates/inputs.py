"""Small sites that are edited between pages. Templates, names and texts share a few words."""

from collections.abc import Callable, Iterator
from itertools import chain, pairwise, product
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
# Values that a careless key takes for one another.
TWINS: list[list[Any]] = [
    [1, True, "1"], [0, False, "", None], ["a", "A", "a "], [-1, -2], ["None", None], ["é", "è"],
    ["<b>", "&lt;b&gt;"], ["x" * 80 + "a", "x" * 80 + "b"], [2**61 - 1, 0],
]  # fmt: skip
SHAPES = {"new": [], "back": [], "delete": [str], "save": [str, str], "render": [str, dict]}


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


def _changed(rng: Random, data: dict[str, Any]) -> dict[str, Any]:
    key = rng.choice(list(data))
    return data | {key: _data(rng).get(key)}


def _pages(rng: Random) -> Steps:
    """Templates that include one another, shown again after each small change."""
    names, data = rng.sample(WORDS, 3), _data(rng)
    sources = [_source(rng, names[:place]) for place in range(len(names))]
    steps: Steps = [["save", *pair] for pair in zip(names, sources, strict=True)]
    for _ in range(3):
        steps += [["render", name, data] for name in rng.sample(names, 2)]
        data = _changed(rng, data)
    steps += [["save", names[0], _source(rng, [])], ["render", names[-1], data], ["new"]]
    steps += [["save", names[0], _source(rng, [])], ["render", rng.choice(names), data]]
    return [*steps, ["back"], ["render", names[0], data]]


def _layouts(rng: Random) -> Steps:
    """Chains of layouts. An edit brings new text, another template's, or an earlier one."""
    names = [f"t{number}" for number in range(rng.choice([3, 4, 5, 7]))]

    def source(place: int) -> str:
        one, two = rng.sample("abc", 2)
        mark = f"{place}.{rng.randrange(100)}"
        text = f"{{% block {one} %}}{mark}{{% block {two} %}}{{{{ note }}}}{{% end %}}{{% end %}}"
        if not place:
            return f"{mark}{{% set note = title %}}{text}"
        above = names[place - 1] if rng.random() < 0.93 else rng.choice(names)
        return f'{{% extends "{above}" %}}unseen{text}'

    def visits(pages: list[str]) -> Steps:
        return [["render", name, {"title": rng.choice("TTU")}] for name in pages]

    steps: Steps = [["save", name, source(place)] for place, name in enumerate(names)]
    steps += [["save", "page", f'[{{% include "{names[-1]}" %}}]']]
    steps += visits(names if rng.random() < 0.6 else rng.sample(names, len(names)))
    while len(steps) < MOST_STEPS:
        place = rng.choice([0, 0, rng.randrange(len(names))])
        earlier = [step[2] for step in steps if step[:2] == ["save", names[place]]]
        text = rng.choice([source(place), source(place), earlier[0], None])
        steps.append(["save", names[place], text] if text else ["delete", names[place]])
        steps += visits(rng.sample([*names[-2:], "page"], rng.choice([0, 2, 2, 3])))
    return steps[:MOST_STEPS]


def _swaps(rng: Random) -> Steps:
    """A layout takes texts that have been seen before, under pages that are first opened later."""
    texts = [f"{mark}{{% block a %}}{{% end %}}" for mark in rng.sample(range(100), 3)]
    line = ["base", *[f"wing{number}" for number in range(rng.randrange(3))], "room"]
    steps: Steps = []
    for name, text in zip(["base", "draft", "spare"], texts, strict=True):
        steps += [["save", name, text], ["render", name, {}]]
    for above, name in pairwise(line):
        block = f"{{% block a %}}{name}{{{{ note }}}}{{% end %}}"
        steps.append(["save", name, f'{{% extends "{above}" %}}{block}'])
    steps.append(["save", "page", '<{% include "room" %}>'])
    visits = [["render", name, {"note": note}] for name in ("room", "page") for note in "ab"]
    steps += visits
    for text in [*rng.sample(texts[1:], 2), texts[0]]:
        steps += rng.choice([[], [["delete", "base"]]]) + [["save", "base", text]]
        steps += rng.sample(visits, 3)
    return steps[:MOST_STEPS]


def _together(rng: Random) -> Steps:
    """A page and its layout are both edited between visits."""
    steps: Steps = []
    texts = rng.choice([4, 1000])
    for turn in range(MOST_STEPS // 3):
        one, two = rng.randrange(texts), rng.randrange(texts)
        steps += [
            ["save", "base", f"{one}{{% block a %}}{{% end %}}{{{{ note }}}}"],
            ["save", "room", f'{{% extends "base" %}}{{% block a %}}-{two}{{% end %}}'],
            ["render", "room", {"note": turn % 2}],
        ]
    return steps


def _reordered() -> Steps:
    """The same sources make another chain of layouts, in another order."""
    one, two = (f'{{% extends "{to}" %}}{{% block x %}}{to}{{% end %}}' for to in "bc")
    steps: Steps = [["save", "top", '{% extends "a" %}']]
    for names, sources in (("abc", [one, two]), ("acb", [two, one])):
        saved = zip(names, [*sources, "{% block x %}{% end %}"], strict=True)
        steps += [*(["save", *pair] for pair in saved), ["render", "top", {}]]
    return steps


def _branches(rng: Random) -> Steps:
    """A name is set on some paths only, and is then used in one way or another."""
    give = '{% set note = "card" %}'
    gives = [
        f"{{% if one %}}{give}{{% end %}}",
        f"{{% if one %}}-{{% else %}}{give}{{% end %}}",
        f"{{% if one %}}{{% if two %}}{give}{{% end %}}{{% else %}}{give}{{% end %}}",
        f'{{% if one %}}{{% set title = "t" %}}{{% else %}}{give}{{% end %}}',
    ]
    uses = ["{{ note }}", "{% include note %}", "{{ lost | default note }}", '{% include "card" %}']
    steps: Steps = [["save", "card", "({{ note }})"], ["save", "menu", "menu"]]
    for source in rng.sample(gives, 3):
        source += rng.choice([*uses, "{{ note }}"])
        head = rng.choice(["", "", "block b", "for one in rows"])
        if head:
            source = f"{{% {head} %}}{source}{{% end %}}" + rng.choice(["", '{% include "card" %}'])
        steps.append(["save", "page", source])
        for one, note in product([True, False], ["menu", "card"]):
            steps.append(["render", "page", {"one": one, "note": note, "rows": [one, not one]}])
    return steps


def _half_set() -> Steps:
    """Both branches may set a name, and one of them does so only on a further condition."""
    sure, unsure = '{% set note = "card" %}', '{% if two %}{% set note = "card" %}{% end %}'
    steps: Steps = []
    for name, then, other in (("then", unsure, sure), ("else", sure, unsure)):
        source = f"{{% if one %}}{then}{{% else %}}{other}{{% end %}}{{{{ note }}}}"
        steps.append(["save", name, source])
        steps += [["render", name, {"one": name == "then", "note": note}] for note in "ab"]
    return steps


def _twins(rng: Random) -> Steps:
    """One page for values that are nearly the same, which only an included template reads."""
    places: list[tuple[str, Callable[[Any], Any]]] = [
        ("note", lambda value: value),
        ('note | join ","', lambda value: [*"abcdefghijkl", value]),
        ("note.a.b.c", lambda value: {"a": {"b": {"c": value}}}),
        ("note.b", lambda value: {"a": 1, "b": value}),
    ]
    place, wrap = rng.choice(places)
    page = '{% set title = mark %}{% include "card" %}'
    page += '{% set title = mark | raw %}{% include "card" %}'
    steps: Steps = [["save", "card", f"{{{{ {place} }}}}{{{{ title }}}}"], ["save", "page", page]]
    for value in chain.from_iterable(rng.sample(TWINS, 3)):
        steps.append(["render", "page", {"note": wrap(value), "mark": "<"}])
    return steps


def _boxes(shelves: int, each: int) -> list[Any]:
    return [[[] for _ in range(each)] for _ in range(shelves)]


def _catalogue(rng: Random, shelves: int, each: int, cards: int) -> Steps:
    """Many short entries, each of which shows a little of two large values."""
    data = {name: {"code": name, "holds": _boxes(shelves, each)} for name in ("one", "two")}
    card = "{{ one.code }}{{ two.holds | count }}{{ row }}"
    page = '{% for row in rows %}{% include "card" %}{% end %}'
    rows = rng.choices(range(2), k=cards)
    if rng.random() < 0.5:
        card = card.replace("two.holds | count", "other")
        card += '{% include "mark" %}'
    return [
        ["save", "mark", "{{ two.code }}"],
        ["save", "card", card],
        ["save", "page", page],
        ["render", "page", data | {"rows": rows}],
    ]


def _nested() -> Steps:
    """Equal rows that differ only in their number; then one large value, deep inside others."""
    box: dict[str, Any] = {"id": 0, "in": [], "holds": _boxes(8, 140)}
    for number in range(1, 13):
        box = {"id": number, "in": [box], "holds": _boxes(1, 130)}
    return [
        ["save", "card", "{{ loop.number }}"],
        ["save", "page", '{% for row in rows %}{% include "card" %}{% end %}'],
        ["render", "page", {"rows": [0] * 12}],
        ["save", "card", "{{ top.id }}{{ box.id }}"],
        ["save", "box", '{% include "card" %}{% for box in box.in %}{% include "box" %}{% end %}'],
        ["save", "page", '{% set box = top %}{% include "box" %}'],
        ["render", "page", {"top": box}],
    ]


def _deep(rng: Random) -> Steps:
    node: dict[str, Any] = {"note": "n"}
    for _ in range(DEEPEST // 2 - 1):
        node = {"rows": [node], "note": rng.randrange(10)}
    sources = [
        '{{ at.note }}{% for at in at.rows %}{% include "page" %}{% end %}',
        "{% for a in rows %}" * 18 + "{{ a }}{{ note }}" + "{% end %}" * 18,
        "".join(f"{{% block b{n} %}}" for n in range(20)) + "{{ note }}" + "{% end %}" * 20,
        "{{ note }}".ljust(LONGEST_SOURCE, "."),
    ]
    data = {"at": node, "rows": [rng.randrange(100)], "note": "n"}
    return [step for text in sources for step in (["save", "page", text], ["render", "page", data])]


def _wide() -> Steps:
    """More names, values and entries than a small cache holds."""
    words = [f"w{number}" for number in range(MOST_ITEMS - 1)]
    data = {word: number for number, word in enumerate(words)} | {"rows": list(range(70))}
    steps: Steps = [["save", "card", "{{ a }}{{ w7 }}{{ loop.number }}"]]
    for start in (0, 70):
        source = "".join(f"{{{{{word}}}}}" for word in words[start : start + 70])
        steps += [["save", "page", source], ["render", "page", data]]
    steps.append(["save", "page", '{% for a in rows %}{% include "card" %}{% end %}'])
    return [*steps, ["render", "page", data]]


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


def set_pieces() -> list[tuple[Steps]]:
    return [
        (_catalogue(Random(0), 14, 145, 12) + _reordered() + _nested(),),
        ((_wide() + _swaps(Random(0)))[:MOST_STEPS],),
        (_half_set(),),
    ]


def generate(rng: Random) -> tuple[Steps]:
    kinds: list[Callable[[], Steps]] = [
        lambda: _deep(rng),
        lambda: _together(rng),
        lambda: _layouts(rng),
        lambda: _swaps(rng),
        lambda: _catalogue(rng, 2, 80, 70),
        lambda: _branches(rng) + _twins(rng)[:13],
        lambda: _pages(rng) + _lookalikes(rng) + _shadows(rng) + _twins(rng)[:10],
    ]
    return (rng.choices(kinds, weights=[1, 2, 4, 5, 5, 6, 4])[0](),)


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
                'A step is ["save", name, source], ["delete", name], ["render", name, data], '
                '["new"] or ["back"].'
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
