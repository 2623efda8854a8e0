"""Taking secrets out of a run, before it is saved as a page.

A secret is a value under a name such as `password`, or one from the environment. It is masked
under that name, and wherever else its text turns up. What the program makes of it is not.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache

from failuremap.debugger.recording.events import GAP, Event, Value
from failuremap.debugger.viewer.content import Run

MASK = "•••"
# Shorter ones would be found in all sorts of other text.
_SHORTEST_SECRET, _SHORTEST_FROM_ENVIRONMENT = 4, 8

_WORDS = (
    "pass(?:word|wd|phrase)s?|(?<=_)pwd|secrets?|token|credentials?|authorization|cookies?"
    "|(?:api|access|private|session|signing|encryption)[_-]?keys?"
)
_SECRET_NAME = re.compile(rf"(?i:{_WORDS})(?![a-z])")
_NAME = re.compile(r"b?'?[\w. -]{1,60}'?")
# In code, JSON or a message; and in a URL, a header or a command.
_QUOTED = re.compile(rf"""(?i:{_WORDS})\d?['"\]]*(?:: \w+)? ?[:=]=? ?b?['"]([^'"\n]+)['"]""")
_BARE = re.compile(rf"""(?:(?i:{_WORDS})=|--[\w-]*(?i:{_WORDS}) |Bearer )([^\s&;,'"`()…]+)""")
_IN_URL = re.compile(r"://[^\s/:@]*:([^\s/@{}]+)@")
_LITERAL = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\"""")


def masked(runs: Sequence[Run]) -> list[Run]:
    secrets: set[str] = set()
    runs = [replace(run, events=_masked_by_name(run.events, secrets)) for run in runs]
    source = "\n".join(text for run in runs for _, text, _ in run.of_kind("file"))

    @cache
    def collect(text: str) -> str:
        secrets.update(found for form in (_QUOTED, _IN_URL, _BARE) for found in form.findall(text))
        return text

    for run in runs:
        _with_texts(run, collect, str)
    secrets.update(_QUOTED.findall(source), _IN_URL.findall(source))
    environment = {pair for run in runs for pair in run.environment if pair[1]}
    secrets |= {value for name, value in environment if _is_secret(name)}
    secrets = {secret for secret in secrets if len(secret) >= _SHORTEST_SECRET}
    long = {value for _, value in environment if len(value) >= _SHORTEST_FROM_ENVIRONMENT}
    whole = {
        repr(value)
        for name, value in environment
        if len(value) >= _SHORTEST_SECRET or f'"{name}"' in source or f"'{name}'" in source
    }
    in_data, in_source = _hider(secrets | long, whole), _hider(secrets)
    return [_with_texts(run, in_data, in_source) for run in runs]


@lru_cache(maxsize=4096)
def _is_secret(name: Value) -> bool:
    return isinstance(name, str) and bool(_NAME.fullmatch(name) and _SECRET_NAME.search(name))


def _masked_by_name(events: Sequence[Event], secrets: set[str]) -> list[Event]:
    """It adds what it masks to `secrets`. All that is inside a secret object is secret."""
    hidden: list[int] = []

    def mask(value: Value | None) -> Value | None:
        if isinstance(value, int):
            hidden.append(value)
        elif value and value not in ("None", "True", "False", "''") and value[0] not in ("<", GAP):
            secrets.update(_contents(value))
            return MASK
        return value

    def each(inside: set[int]) -> Iterator[Event]:
        kinds: dict[int, str] = {}
        named = set(inside)
        items: dict[int, list[Value]] = defaultdict(list)
        for event in events:
            match event:
                case ("name", scope, name, value) if _is_secret(name):
                    event = ("name", scope, name, mask(value))
                case ("object", number, kind, _):
                    kinds[number] = kind
                case ("items", number, start, removed, values):
                    now, size = items[number], len(items[number])
                    now[start : start + removed] = values
                    if number in named or _has_secret_name(kinds[number], values):
                        named.add(number)
                        shown = _masked_items(kinds[number], now, number in inside, mask)
                        event = ("items", number, 0, size, shown)
            yield event

    inside: set[int] = set()
    while True:  # Each pass finds the objects one level further in.
        result = list(each(inside))
        if inside.issuperset(hidden):
            return result
        inside.update(hidden)


def _has_secret_name(kind: str, values: Iterable[Value]) -> bool:
    return any(_SECRET_NAME.search(str(v)) if kind == "table" else _is_secret(v) for v in values)


def _masked_items(
    kind: str, items: list[Value], is_secret: bool, mask: Callable[[Value], Value | None]
) -> list[Value | None]:
    if kind == "table":  # A caption, the columns' names, their types, and then the rows.
        rows = [str(row).split("\t") for row in items]
        for row in rows[3:]:
            for at in range(1, len(row)):
                if is_secret or _is_secret(rows[1][at]) or _is_secret(row[0]):
                    row[at] = str(mask(row[at]))
        return ["\t".join(row) for row in rows]
    is_paired = kind in ("dict", "object", "record")
    shown: list[Value | None] = list(items)
    for at in range(is_paired, len(items), 1 + is_paired):
        name = items[at - 1] if at else ""
        is_named = is_paired or len(items) == 2 or str(name).startswith("'--")
        if name != "__class__" and (is_secret or (is_named and _is_secret(name))):
            shown[at] = mask(items[at])
    return shown


def _contents(text: str) -> list[str]:
    """A long string is shown as its two ends, and a number is no literal."""
    with suppress(SyntaxError, ValueError):
        parts = [ast.literal_eval(literal) for literal in _LITERAL.findall(text)] or [text]
        return [*parts, GAP.join(parts)]
    return [text]


def _hider(secrets: set[str], whole: Iterable[str] = ()) -> Callable[[str], str]:
    forms = {form for secret in secrets for form in (secret, repr(secret)[1:-1])} | set(whole)
    longest_first = sorted(forms, key=len, reverse=True)
    patterns = [re.escape(form).replace(GAP, "(?s:.{0,20000})") for form in longest_first]
    # Where a long text was shortened, a secret may have lost its end or its start.
    patterns += [f"{re.escape(s[:4])}[^\\s`{GAP}]{{0,{len(s)}}}(?= ?{GAP})" for s in secrets]
    patterns += [f"(?<={GAP} ['\"]).{{0,60}}{re.escape(s[-4:])}" for s in secrets]
    pattern = re.compile("|".join(patterns) or "(?!)")
    return cache(lambda text: pattern.sub(lambda found: MASK + "\n" * found[0].count("\n"), text))


def _with_texts(run: Run, data: Callable[[str], str], source: Callable[[str], str]) -> Run:
    """The run, with a function applied to each text that the program has supplied."""

    def value(shown: Value | None) -> Value | None:
        return data(shown) if isinstance(shown, str) else shown

    def changed(event: Event) -> Event:
        match event:
            case ("file", name, text, spans):
                return ("file", name, source(text), spans)
            case ("name" | "step" | "call" | "failed" | "note" | "cut", *_):
                return (*event[:-1], value(event[-1]))
            case ("items", *_, values):
                return (*event[:-1], [*map(value, values)])
            case ("output", stream, text, call):
                return ("output", stream, data(text), call)
        return event

    title, ending, note = map(data, (run.title, run.ending, run.note))
    return replace(run, events=[*map(changed, run.events)], title=title, ending=ending, note=note)
