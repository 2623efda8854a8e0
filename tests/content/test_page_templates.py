"""The template engine: its reference against a naive model, and its lessons against repairs."""

import html
import re

import pytest

from tests.content.project_lesson import (
    Refused,
    answer_of,
    assert_agrees_with_model,
    explored,
    quoted_in_report,
    repaired,
    run_python,
)
from tests.support import assert_accepted, assert_gives_a_wrong_value, judge_of

BUILD, HOURS, CATALOGUE = "red-on-a-readme", "open-until-five", "catalogue-times-out"

NAME = r"(?!(?:if|else|end|for|in|set|include|extends|block)(?![\w.]))[a-z_]\w*"
OPERAND = rf'(?:"[^"]*"|{NAME}(?:\.\w+)*)'
FILTER = rf"\s+\|\s+(?:(count|raw|upper)|(default|join)\s+({OPERAND}))"
VALUE = rf"{OPERAND}(?:{FILTER})*"
TAGS = {
    "show": rf"{{{{\s*(?P<value>{VALUE})\s*}}}}",
    "if": rf"{{%\s*if\s+(?P<value>{VALUE})\s*%}}",
    "for": rf"{{%\s*for\s+(?P<name>{NAME})\s+in\s+(?P<value>{VALUE})\s*%}}",
    "set": rf"{{%\s*set\s+(?P<name>{NAME})\s+=\s+(?P<value>{VALUE})\s*%}}",
    "include": rf"{{%\s*include\s+(?P<value>{VALUE})\s*%}}",
    "block": rf"{{%\s*block\s+(?P<name>{NAME})\s*%}}",
    "else": r"{%\s*else\s*%}",
    "end": r"{%\s*end\s*%}",
    "comment": r"{#.*#}",
}


class Raw(str):
    pass


def read(sources, name, seen=()):
    """A template's tree and blocks, read afresh."""
    if name in seen or name not in sources:
        raise Refused("ParseError" if name in seen else "MissingTemplate")
    layout = re.match(r'{%\s*extends\s+"([^"]*)"\s*%}', sources[name])
    source = sources[name][layout.end() if layout else 0 :]
    stack, blocks = [{"kind": "root", "body": []}], {}
    for place, part in enumerate(re.split(r"(?s)({{.*?}}|{%.*?%}|{#.*?#})", source)):
        matches = ((kind, re.fullmatch(tag, part, re.A | re.S)) for kind, tag in TAGS.items())
        node = next(({"kind": kind, **m.groupdict()} for kind, m in matches if m), {"kind": "bad"})
        kind, top = node["kind"], stack[-1]
        if place % 2 == 0:
            top["body"].append({"kind": "text", "text": part})
        elif kind == "else" and top["kind"] == "if" and "then" not in top:
            top["then"], top["body"] = top["body"], []
        elif kind == "end" and len(stack) > 1:
            stack.pop()
        elif kind in ("bad", "else", "end") or (kind == "block" and node["name"] in blocks):
            raise Refused("ParseError")
        else:
            top["body"].append(node)
            if kind in ("if", "for", "block"):
                stack.append(node)
                node["body"] = []
            if kind == "block":
                blocks[node["name"]] = node["body"]
    if len(stack) > 1:
        raise Refused("ParseError")
    body, inherited = read(sources, layout[1], (*seen, name)) if layout else (stack[0]["body"], {})
    return body, inherited | blocks


def text(value):
    if isinstance(value, list | dict):
        raise Refused("RenderError")
    words = {None: "", True: "yes", False: "no"}
    return words[value] if value is None or isinstance(value, bool) else "".join(str(value))


def listed(value):
    if not isinstance(value, list | None):
        raise Refused("RenderError")
    return value or []


def evaluate(source, names):
    first = re.match(OPERAND, source, re.A)[0]
    value = first[1:-1] if first[0] == '"' else names
    for key in [] if first[0] == '"' else first.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    for plain, other, operand in re.findall(FILTER, source[len(first) :], re.A):
        if other == "default":
            value = evaluate(operand, names) if value is None else value
        elif other:
            value = text(evaluate(operand, names)).join(map(text, listed(value)))
        elif plain == "count":
            value = len(listed(value))
        else:
            value = Raw(text(value)) if plain == "raw" else text(value).upper()
    return value


def written(sources, body, blocks, names, depth):
    for node in body:
        value = evaluate(node["value"], names) if "value" in node else None
        match node["kind"]:
            case "text":
                yield node["text"]
            case "show":
                escaped = html.escape(text(value)).replace("&#x27;", "&#39;")
                yield value if isinstance(value, Raw) else escaped
            case "set":
                names[node["name"]] = value
            case "if":
                parts = [node["then"], node["body"]] if "then" in node else [node["body"], []]
                yield from written(sources, parts[not value], blocks, names, depth)
            case "for":
                for at, item in enumerate(listed(value), 1):
                    turn = {"loop": {"number": at, "last": at == len(value)}, node["name"]: item}
                    yield from written(sources, node["body"], blocks, names | turn, depth)
            case "block":
                yield from written(sources, blocks[node["name"]], blocks, dict(names), depth)
            case "include":
                if depth == 20:
                    raise Refused("RenderError")
                yield from written(sources, *read(sources, text(value)), dict(names), depth + 1)


def page(sources, name, data):
    return "".join(written(sources, *read(sources, name), dict(data), 0))


def pages(steps):
    sources = {}
    for step in steps:
        match step:
            case ["new"]:
                sources = {}
            case ["save", name, source]:
                sources[name] = source
            case ["delete", name]:
                sources.pop(name, None)
            case ["render", name, data]:
                yield answer_of(page, sources, name, data)


def test_the_reference_agrees_with_the_model():
    assert_agrees_with_model("page_templates", pages)


EXPRESSIONS, BUILDS, SCOPE = (f"stencil/{name}.py" for name in ("expressions", "builds", "scope"))
LENGTH = "    def __len__(self) -> int:\n"
RIGHT = [
    (BUILD, EXPRESSIONS, "if key not in _compiled:", "if True:"),
    (HOURS, BUILDS, "self._made_from.items() if name in used]", "self._made_from.items()]"),
    (CATALOGUE, SCOPE, LENGTH, f"    def __bool__(self):\n        return True\n\n{LENGTH}"),
]
HALF = [
    (BUILD, EXPRESSIONS, "tuple(tokens)", "(*tokens, *(first.kind for first in tokens[:1]))"),
    (HOURS, BUILDS, "used.add(name)", "used.update([name, *sorted(self._made_from[name])[-2:]])"),
    (CATALOGUE, SCOPE, "sum(1 for _ in self)", "len(set().union(*self._layers()))"),
]
ASKED = (SCOPE, "if self._outer else", "if self._outer is not None else")
SIDE_EFFECTS = {
    "kinds without their places": (
        BUILD,
        (EXPRESSIONS, "tuple(tokens)", "(*tokens, *(t.kind for t in tokens[:1]), "
         "frozenset(t.kind for t in tokens))"),
    ),
    "words run together": (
        BUILD, (EXPRESSIONS, "tuple(tokens)", "(' '.join(tokens), *(t.kind for t in tokens))"),
    ),
    "None hides nothing": (
        CATALOGUE, ASKED, (SCOPE, "if name in layer:", "if layer.get(name) is not None:"),
    ),
    "an empty scope is used again": (
        CATALOGUE, ASKED,
        (SCOPE, "Scope(names, self)", "Scope(names, self) if names or self._names else self"),
    ),
}  # fmt: skip


@pytest.mark.slow
@pytest.mark.parametrize("repair", RIGHT, ids=lambda repair: repair[0])
def test_a_right_repair_in_another_style_passes(repair):
    assert_accepted(repair[0], repaired(repair[0], repair[1:]))


@pytest.mark.slow
@pytest.mark.parametrize("repair", HALF, ids=lambda repair: repair[0])
def test_a_half_repair_fails(repair):
    verdict = judge_of(repair[0]).verdict(repaired(repair[0], repair[1:]))
    assert not verdict.passed
    assert verdict.counterexample.outcome.fault is None or "TooSlow" in verdict.reason


@pytest.mark.slow
@pytest.mark.parametrize("name", SIDE_EFFECTS)
def test_a_repair_that_breaks_something_else_fails(name):
    lesson, *edits = SIDE_EFFECTS[name]
    assert_gives_a_wrong_value(lesson, repaired(lesson, *edits))


@pytest.mark.slow
def test_the_slow_catalogue_does_not_show_the_faulty_line():
    results = judge_of(CATALOGUE).known_results("broken")
    faults = [result.outcome.fault for result in results if result.outcome.fault]
    assert {fault.error for fault in faults} == {"TooSlow"}
    assert not any("scope.py" in fault.traceback for fault in faults)


@pytest.mark.slow
@pytest.mark.parametrize("lesson", [BUILD, HOURS, CATALOGUE])
def test_the_attempt_cures_the_reported_case(lesson):
    judge = judge_of(lesson)
    results = judge.known_results("attempt")
    assert {one.passed for one in results if one.check.label == judge.family.example} == {True}


@pytest.mark.slow
def test_the_reported_build_is_the_real_one(tmp_path):
    *outcomes, error = quoted_in_report(BUILD)
    order = [line.split()[0] for line in outcomes]
    printed = run_python(BUILD, "broken", tmp_path, "-m", "pytest", "-v", *order)
    assert re.findall(r"^tests/\S+ [A-Z]+", printed, re.MULTILINE) == outcomes
    assert error.split(maxsplit=1)[1] in printed
    assert "9 passed" in run_python(BUILD, "attempt", tmp_path, "-m", "pytest", *order)


@pytest.mark.slow
def test_only_the_map_room_keeps_the_old_hours(tmp_path):
    assert re.findall("[0-9]", explored(HOURS, "broken", tmp_path)) == ["6", "6", "5"]
    assert re.findall("[0-9]", explored(HOURS, "attempt", tmp_path)) == ["6", "6", "6"]
