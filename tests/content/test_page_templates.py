"""The template engine: its reference against a naive model, and its lessons against repairs."""

import html
import re

import pytest

from tests.content.project_lesson import (
    Refused,
    answer_of,
    assert_agrees_with_model,
    repaired,
    reproduced,
    run_python,
)
from tests.support import assert_accepted, failures_of, judge_of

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
    sources, other = {}, {}
    for step in steps:
        match step:
            case ["new"]:
                sources, other = {}, sources
            case ["back"]:
                sources, other = other, sources
            case ["save", name, source]:
                sources[name] = source
            case ["delete", name]:
                sources.pop(name, None)
            case ["render", name, data]:
                yield answer_of(page, sources, name, data)


def test_the_reference_agrees_with_the_model():
    assert_agrees_with_model("page_templates", pages)


NODES, TEMPLATES, PAGE, PARSER, SITE, SCOPE, RECENT, DIGESTS, FRAGMENTS = (
    f"stencil/{name}.py"
    for name in "nodes templates page parser site scope recent digests fragments".split()  # noqa: SIM905
)
KILL, NEWEST = "self.reads & ~node.sets", "max(self.edition, layout.edition)"
BRANCHES = "        self.test, self.then, self.otherwise = test, then, otherwise\n"
MEMORY, DESCRIBE = "self._digests = Recent()", "digest(scope.get(name), self._digests)"
FIND = "if name not in self._reads:"
SAVED = "            self._builds.changed(name)\n"


def after(file, old, line):
    """An edit that adds a line, indented like the one before it."""
    return file, old, f"{old}{old[: len(old) - len(old.lstrip())]}{line}\n"


RIGHT = {
    "one side sets it": (
        BUILD, after(NODES, BRANCHES, "self.reads |= then.sets ^ otherwise.sets"),
    ),
    "a branch reads what it sets": (BUILD, after(NODES, BRANCHES, "self.reads |= self.sets")),
    "only a plain set hides a name": (
        BUILD, (NODES, KILL, "self.reads & ~(node.sets if isinstance(node, Set) else 0)"),
    ),
    "each build has a new edition": (HOURS, (TEMPLATES, NEWEST, "object()")),
    "every text is parsed anew": (HOURS, (PARSER, "if template is None:", "if True:")),
    "a save drops all copies": (
        HOURS, after(SITE, SAVED, "self._fragments = Fragments(self._builds)"),
    ),
}  # fmt: skip
WRONG = {
    "only whole values are remembered": (
        CATALOGUE, (DIGESTS, "digest(item, known)", "digest(item, {})"),
    ),
    "everything is fetched": (
        BUILD, (SCOPE, "return self._values.get(name)", "return self._values.get(name, "
                "self._data.get(name))"),
    ),
    "a branch sets what both sides set": (
        BUILD, after(NODES, BRANCHES, "self.sets = then.sets & otherwise.sets"),
    ),
    "what both sides may set is taken for set": (
        BUILD, (NODES, KILL, "self.reads & ~(node.then.sets & node.otherwise.sets "
                "if isinstance(node, If) else node.sets)"),
    ),
    "only the first branch counts": (BUILD, after(NODES, BRANCHES, "self.reads |= then.sets")),
    "a branch with an else is trusted": (
        BUILD, after(NODES, BRANCHES, "self.reads |= 0 if otherwise.nodes else self.sets"),
    ),
    "editions are added up": (HOURS, (TEMPLATES, NEWEST, "self.edition + layout.edition")),
    "editions are mixed": (HOURS, (TEMPLATES, NEWEST, "self.edition ^ layout.edition")),
    "texts are kept by name too": (
        HOURS, (PARSER, "get(source)", "get((name, source))"),
        (PARSER, "_parsed[source]", "_parsed[name, source]"),
    ),
    "only the layout's edition": (HOURS, (TEMPLATES, NEWEST, "layout.edition")),
    "a larger cache": (CATALOGUE, (RECENT, "GENERATION = 64", "GENERATION = 1000")),
    "digests outlive the page": (
        CATALOGUE, (PAGE, MEMORY, "self._digests = vars(fragments).setdefault('digests', {})"),
    ),
    "a value is known by its address": (
        CATALOGUE, (PAGE, DESCRIBE, "id(scope.get(name))"),
    ),
    "a value is known by its start": (CATALOGUE, (DIGESTS, "in pairs]", "in list(pairs)[:10]]")),
    "a value is known by its JSON": (
        CATALOGUE, (PAGE, DESCRIBE, "__import__('json').JSONEncoder().encode(scope.get(name))"),
    ),
}  # fmt: skip


@pytest.mark.slow
@pytest.mark.parametrize("name", RIGHT)
def test_a_right_repair_in_another_style_passes(name):
    assert_accepted(RIGHT[name][0], repaired(*RIGHT[name]))


@pytest.mark.slow
@pytest.mark.parametrize("name", WRONG)
def test_a_half_repair_or_one_that_breaks_something_else_fails(name):
    faults = [
        result.outcome.fault for result in failures_of(WRONG[name][0], repaired(*WRONG[name]))
    ]
    assert any(fault is None or "TooSlow" in fault.error for fault in faults)


@pytest.mark.slow
def test_a_repair_must_still_take_data_that_is_not_json():
    as_json = DIGESTS, "repr((type(value), parts))", "__import__('json').dumps(value)"
    judge, repair = judge_of(CATALOGUE), repaired(CATALOGUE, as_json)
    assert "may_hold_anything" in judge.suite.judge(repair, judge.own_limits).failure.name


@pytest.mark.slow
def test_the_slow_catalogue_does_not_show_the_faulty_line():
    results = judge_of(CATALOGUE).known_results("broken")
    faults = [result.outcome.fault for result in results if result.outcome.fault]
    assert {fault.error for fault in faults} == {"TooSlow"}
    assert not any("digests.py" in fault.traceback for fault in faults)


@pytest.mark.slow
@pytest.mark.parametrize("lesson", [BUILD, HOURS, CATALOGUE])
def test_the_attempt_cures_the_reported_case(lesson):
    judge = judge_of(lesson)
    results = judge.known_results("attempt")
    assert {one.passed for one in results if one.check.label == judge.family.example} == {True}


@pytest.mark.slow
def test_the_reported_build_fails_under_pytest_too(tmp_path):
    names = re.findall(r"\btest_(?!pages)\w+", judge_of(BUILD).family.snippet)
    order = [f"tests/test_pages.py::{name}" for name in names]
    printed = run_python(BUILD, "broken", tmp_path, "-m", "pytest", "-v", *order)
    assert re.findall(r"::(\w+) FAILED", printed) == ["test_whole_page"]
    assert f"{len(order)} passed" in run_python(BUILD, "attempt", tmp_path, "-m", "pytest", *order)


@pytest.mark.slow
def test_the_failed_build_needs_two_earlier_tests(tmp_path):
    def fails(*names):
        tests = [f"tests/test_pages.py::test_{name}" for name in (*names, "whole_page")]
        return "1 failed" in run_python(BUILD, "broken", tmp_path, "-m", "pytest", *tests)

    assert fails("empty_lists", "numbers_and_truth")
    assert not fails("empty_lists") and not fails("numbers_and_truth")


@pytest.mark.slow
def test_only_the_map_room_keeps_the_old_hours():
    assert re.findall("[0-9]", reproduced(HOURS, "broken")) == ["6", "5"]
