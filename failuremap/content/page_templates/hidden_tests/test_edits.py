"""Random templates and edits, against a model that keeps nothing between pages."""

from itertools import product
from random import Random

import pytest
from stencil import MissingTemplate, PageError, Site

# A template may include or extend only those before it.
TEMPLATES = ["t0", "t1", "t2", "t3"]


def some_nodes(rng, names, earlier, blocks, depth=2):
    """A node is (kind, word, body, body after `else`)."""
    nodes = []
    for _ in range(rng.randint(1, 3)):
        kinds = ["text", "show", "show", "set", "set"] + ["include"] * bool(earlier)
        kinds += ["if", "if", "if", "for", *["block"] * bool(blocks)] * bool(depth)
        kind, word, bodies = rng.choice(kinds), rng.choice(names), [[], []]
        if kind == "text":
            word = str(rng.randrange(100))
        elif kind == "set":
            word = word, rng.choice([*names, '"s"'])
        elif kind in ("include", "block"):
            word = rng.choice(earlier) if kind == "include" else blocks.pop()
        for place in range({"if": rng.randint(1, 2), "for": 1, "block": 1}.get(kind, 0)):
            bodies[place] = some_nodes(rng, names, earlier, blocks, depth - 1)
        nodes.append((kind, word, *bodies))
    return nodes


def source_of(nodes):
    return "".join(tag_of(*node) for node in nodes)


def tag_of(kind, word, body, otherwise):
    match kind:
        case "text":
            return word
        case "show":
            return f"{{{{ {word} }}}}"
        case "set":
            return f"{{% set {word[0]} = {word[1]} %}}"
        case "include":
            return f'{{% include "{word}" %}}'
    start = f"for {word} in rows" if kind == "for" else f"{kind} {word}"
    rest = "{% else %}" + source_of(otherwise) if otherwise else ""
    return f"{{% {start} %}}{source_of(body)}{rest}{{% end %}}"


def blocks_of(nodes):
    found = {}
    for kind, word, body, otherwise in nodes:
        found |= blocks_of(body + otherwise) | ({word: body} if kind == "block" else {})
    return found


def page_of(saved, name, data):
    blocks = {}
    while name:
        name, nodes = saved[name]
        blocks = blocks_of(nodes) | blocks
    return "".join(written(saved, nodes, blocks, dict(data)))


def written(saved, nodes, blocks, data):
    for kind, word, body, otherwise in nodes:
        match kind:
            case "text":
                yield word
            case "show":
                yield data.get(word, "")
            case "set":
                data[word[0]] = "s" if word[1] == '"s"' else data.get(word[1], "")
            case "include":
                yield page_of(saved, word, data)
            case "if":
                yield from written(saved, body if data.get(word) else otherwise, blocks, data)
            case "for":
                for row in data["rows"]:
                    yield from written(saved, body, blocks, data | {word: row})
            case "block":
                yield from written(saved, blocks[word], blocks, dict(data))


def save(site, saved, name, version):
    layout, nodes = saved[name] = version
    site.save(name, (f'{{% extends "{layout}" %}}' if layout else "") + source_of(nodes))


def assert_shows(site, saved, name, data):
    try:
        expected = page_of(saved, name, data)
    except KeyError:
        expected = MissingTemplate
    try:
        page = site.render(name, data)
    except PageError as error:
        page = type(error.__cause__)
    assert page == expected, (name, data, {key: source_of(one[1]) for key, one in saved.items()})


@pytest.mark.parametrize("seed", range(4))
def test_a_page_follows_its_data(seed):
    rng = Random(seed)
    for number in range(15):
        site, saved, names = Site(), {}, [f"{letter}{seed}_{number}" for letter in "abc"]
        for place, name in enumerate(TEMPLATES[:2]):
            save(site, saved, name, (None, some_nodes(rng, names, TEMPLATES[:place], ["main"])))
        for _ in range(8):
            data = {name: rng.choice(["", "x", "y"]) for name in names} | {"rows": ["r", ""]}
            assert_shows(site, saved, rng.choice(TEMPLATES[:2]), data)


@pytest.mark.parametrize("seed", range(6))
def test_a_page_follows_edits_that_are_made_and_taken_back(seed):
    rng, versions = Random(seed), {}
    for place, name in enumerate(TEMPLATES):
        earlier = TEMPLATES[:place]
        versions[name] = [
            (layout, [("block", block, some_nodes(rng, ["a"], earlier, [], 0), [])])
            if layout
            else (None, [("block", b, some_nodes(rng, ["a"], earlier, [], 0), []) for b in "pq"])
            for layout, block in zip(rng.choices([None, *earlier * 2], k=3), "pqp", strict=True)
        ]
    sites = [(Site(), {}), (Site(), {})]
    for _ in range(250):
        (site, saved), name = sites[rng.random() < 0.2], rng.choice(TEMPLATES)
        if rng.random() < 0.05:
            site.delete(name)
            saved.pop(name, None)
        elif name not in saved or rng.random() < 0.4:
            save(site, saved, name, rng.choice(versions[name]))
        else:
            assert_shows(site, saved, name, {"a": "x"})


@pytest.mark.parametrize("reader", ["show", "include"])
def test_a_name_that_is_set_on_only_some_paths_still_comes_from_the_data(reader):
    sets = [("set", ("x", '"s"'), [], [])]
    inner = [[], sets, [("set", ("x", "x"), [], [])], [("for", "row", sets, [])]]
    inner += [[("if", "b", *sides)] for sides in product([[], sets], repeat=2) if any(sides)]
    outer = [("if", "a", *sides) for sides in product(inner, repeat=2)]
    outer += [(kind, "x", body, []) for kind in ("for", "block") for body in inner]
    site, saved = Site(), {}
    save(site, saved, "card", (None, [("show", "x", [], [])]))
    for number, node in enumerate(outer):
        name, last = f"page{number}", (reader, "x" if reader == "show" else "card", [], [])
        save(site, saved, name, (None, [node, last]))
        for a, b, x in product(["", "y"], ["", "y"], "12"):
            assert_shows(site, saved, name, {"a": a, "b": b, "x": x, "rows": []})


@pytest.mark.parametrize("seed", range(3))
def test_a_page_and_its_layouts_can_go_back_to_any_earlier_text(seed):
    rng, site, marks = Random(seed), Site(), dict.fromkeys(["base", "wing", "room"], 0)
    sources = {
        "base": "MARK{% block a %}{% end %}{% block b %}{% end %}",
        "wing": '{% extends "base" %}{% block a %}MARK{% end %}',
        "room": '{% extends "wing" %}{% block b %}MARK{% end %}',
    }
    site.save("page", '{% include "room" %}')
    for _ in range(60):
        for name, source in sources.items():
            marks[name] = rng.choice([marks[name], rng.randrange(4)])
            site.save(name, source.replace("MARK", str(marks[name])))
        assert site.render(rng.choice(["page", "room"])) == "".join(map(str, marks.values()))
