"""Records as lessons. Nothing is run here, and all text stays as the record has it."""

import ast
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from failuremap.core.diffs import faulty_lines, lines_of
from failuremap.core.errors import InputError
from failuremap.core.source import statements_of
from failuremap.core.text import shorten
from failuremap.model import Contract, Family, Program
from failuremap.model.edits import faulty_places
from failuremap.records.format import (
    Record,
    group_of,
    record_hash,
    recorded_run,
    source_hash,
    text_of,
    variant_of,
)
from failuremap.records.reading import Unreadable, read_records
from failuremap.records.scripts import isolated_programs, scripts_of

ID_PATTERN = re.compile(r"record(-[a-z0-9]+)+")

_STEPS = ("report", "trace", "repair", "compare", "debrief")
_SCOPE_KEYS = ("limitations", "method", "variant_policy")


def families_from(records: Iterable[Record]) -> list[Family]:
    """One family for each `family` named, whatever the order of the records or their repeats."""
    grouped: dict[str, dict[str, Record]] = {}
    for record in records:
        grouped.setdefault(record["family"], {})[record_hash(record)] = record
    families = [
        family_of(sorted((group[key] for key in sorted(group)), key=variant_of))
        for group in grouped.values()
    ]
    return sorted(families, key=lambda family: family.id)


def family_in_file(path: Path) -> Family:
    records: list[Record] = []
    for entry in read_records([path]):
        if isinstance(entry, Unreadable):
            raise InputError(str(entry))
        if records and entry.record["family"] != records[0]["family"]:
            raise InputError(
                f"{path}: holds more than one family, such as those of {records[0]['id']!r} and "
                f"{entry.record['id']!r}. Give a file with the records of one."
            )
        records.append(entry.record)
    return families_from(records)[0]


def family_of(records: Sequence[Record]) -> Family:
    """The first record gives the programs and the text; the others add their variants."""
    record = records[0]
    programs = isolated_programs(record) or scripts_of(record)
    versions = {role: Program.of(source) for role, source in programs.items()}
    faulty = faulty_lines(programs["broken"], programs["fixed"])
    category = _one_line(text_of(record, "category"), 60) or "Imported record"
    cause = text_of(record, "root_cause")
    observations = _observations(record)
    failed = [row for row in observations if not row.get("passed")]
    can_trace = _can_trace(programs["broken"], faulty)
    scope = [text_of(record, key) for key in _SCOPE_KEYS]
    if visibility := text_of(record, "visibility"):
        scope.append(f"Visibility: {visibility}.")
    return Family(
        id=_lesson_id(record),
        title=f"{category}: case {_one_line(record['id'], 60)}",
        contract=Contract(
            title=category,
            text=text_of(record, "contract") or "The record states no contract but its checks.",
            category=category,
            evaluation_group=group_of(record),
            limitations=" ".join(filter(None, scope)),
        ),
        versions=versions,
        track="records",
        hints=(
            _hint_at_check(failed),
            _hint_at_lines(programs["broken"], faulty),
            cause or _hint_at_change(programs["fixed"], programs["broken"]),
        ),
        symptom=_symptom(failed, len(observations)),
        cause=cause,
        attempt_fault=text_of(record, "failed_approach"),
        repair=text_of(record, "repair"),
        elsewhere=text_of(record, "relevance"),
        steps=tuple(step for step in _STEPS if step != "trace" or can_trace),
        faulty=faulty_places(versions["broken"], versions["fixed"]),
        credit=f"Imported from record {record['id']}. {record.get('title', '')}",
        record=record["id"],
        records=tuple(records),
    )


def _lesson_id(record: Record) -> str:
    """The family's name gives the cause away, so only its hash is shown."""
    letters = unicodedata.normalize("NFKD", text_of(record, "category")[:200])
    words = re.findall(r"[a-z0-9]+", letters.encode("ascii", "ignore").decode().lower())
    kept = [word[:16] for word in words[:2]]
    return "-".join(["record", *kept, source_hash(record["family"])[:12]])


def _one_line(text: str, limit: int) -> str:
    return shorten(" ".join("".join(c if c.isprintable() else " " for c in text).split()), limit)


def _observations(record: Record) -> list[Mapping[str, Any]]:
    rows = recorded_run(record, "broken").get("observations")
    return [row for row in rows if isinstance(row, dict)] if isinstance(rows, list) else []


def _symptom(failed: Sequence[Mapping[str, Any]], count: int) -> str:
    if not failed:
        return "The code does not keep its contract: it fails the checks that come with it."
    actual, expected = (shorten(repr(failed[0].get(key)), 200) for key in ("actual", "expected"))
    return (
        f"The code fails {len(failed)} of {count} recorded checks. "
        f"One expected {expected} and got {actual}."
    )


def _hint_at_check(failed: Sequence[Mapping[str, Any]]) -> str:
    which = repr(shorten(str(failed[0].get("check")), 80)) if failed else "that fails first"
    return (
        f"Work the check {which} out by hand, from the contract. "
        "Which rule does it need that the passing checks do not?"
    )


def _hint_at_lines(broken: str, faulty: Sequence[int]) -> str:
    if not faulty:
        return "Nothing in the code needs to be rewritten. Look for what it leaves out."
    first, last = faulty[0], faulty[-1]
    code = shorten(lines_of(broken)[first - 1].strip(), 100)
    if first == last:
        return f"Look at line {first} of the broken code: {code}"
    return f"Look at lines {first} to {last} of the broken code, which begin: {code}"


def _hint_at_change(fixed: str, broken: str) -> str:
    lines = [lines_of(fixed)[number - 1].strip() for number in faulty_lines(fixed, broken)]
    return f"The fixed code has this there: {shorten(lines[0], 100)}" if lines else "Compare them."


def _can_trace(broken: str, faulty: Sequence[int]) -> bool:
    """A trace shows what happens during a call, and a generator's body runs after its call."""
    script = statements_of(broken)
    solves = [statement for statement in script if "solve" in statement.binds]
    if not (faulty and solves and isinstance(solves[-1].nodes[0], ast.FunctionDef)):
        return False
    parts: list[ast.AST] = list(solves[-1].nodes[0].body)
    for part in parts:
        if not isinstance(part, ast.FunctionDef):
            parts += ast.iter_child_nodes(part)
    is_lazy = any(isinstance(part, ast.Yield | ast.YieldFrom) for part in parts)
    return not is_lazy and any(s.is_definition and s.first <= faulty[0] <= s.last for s in script)
