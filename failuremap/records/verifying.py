"""Does a record hold? Its hashes are recomputed and its three scripts are run again."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from failuremap.core.text import shorten
from failuremap.model import ROLES
from failuremap.model.limits import SCRIPT_LIMITS, Limits
from failuremap.records.format import (
    Record,
    Verifiable,
    record_hash,
    report_in,
    shape_problem,
    source_hash,
)
from failuremap.records.reading import Entry, Unreadable
from failuremap.runner.scripts import ScriptRun, run_script

# What the interpreter writes about a script names its file, and differs between versions.
_FRAMES = re.compile(r"^(Traceback \(most recent call last\):\n)(?: .*\n)*", re.MULTILINE)
_WARNINGS = re.compile(r"^.*:\d+: \w*Warning: .*\n(?:  .*\n)?", re.MULTILINE)


@dataclass(frozen=True)
class Mismatch:
    field: str
    problem: str


@dataclass(frozen=True)
class Verified:
    path: Path
    line: int
    id: str
    mismatches: tuple[Mismatch, ...]


def verify(entry: Entry | Unreadable, limits: Limits = SCRIPT_LIMITS) -> Verified | Unreadable:
    if isinstance(entry, Unreadable):
        return entry
    if problem := shape_problem(entry.record, Verifiable):
        return Unreadable(entry.path, entry.line, problem)
    found = tuple(_mismatches(entry.record, limits))
    return Verified(entry.path, entry.line, entry.record["id"], found)


def _mismatches(record: Record, limits: Limits) -> Iterator[Mismatch]:
    if record["sha256"].lower() != (actual := record_hash(record)):
        yield Mismatch("sha256", f"the record's hash is {actual}, not the recorded one")
    exit_codes = []
    for role in ROLES:
        script = record["implementations"][role]
        if script["sha256"].lower() != (actual := source_hash(script["source"])):
            problem = f"the source's hash is {actual}, not the recorded one"
            yield Mismatch(f"implementations.{role}.sha256", problem)
        run = run_script(script["source"], limits)
        exit_codes.append(run.exit_code)
        if run.fault:
            yield Mismatch(f"verification.{role}", f"the script {run.fault.message}")
            continue
        report = report_in(run.stdout)
        for key, problem in _differences(record["verification"][role], run, report):
            yield Mismatch(f"verification.{role}.{key}", problem)
        if role == "fixed" and report and "checks" in record:
            count = len(report["observations"])
            if record["checks"] != count:
                yield Mismatch("checks", _contrast(record["checks"], count))
    if "verified" in record and None not in exit_codes:
        sound = [code == 0 for code in exit_codes] == [False, False, True]
        if record["verified"] is not sound:
            yield Mismatch("verified", _contrast(record["verified"], sound))


def _differences(
    recorded: Mapping[str, Any], run: ScriptRun, report: Mapping[str, Any] | None
) -> Iterator[tuple[str, str]]:
    if recorded["exit_code"] != run.exit_code:
        yield "exit_code", _contrast(recorded["exit_code"], run.exit_code)
    before, now = (text.replace("\r\n", "\n") for text in (recorded["stdout"], run.stdout))
    if before != now:
        yield "stdout", _text_contrast(before, now)
    if "stderr" in recorded and recorded["stderr"] != run.stderr:
        before, now = (
            _without_locations(str(recorded["stderr"] or "")),
            _without_locations(run.stderr),
        )
        if before != now:
            yield "stderr", _text_contrast(before, now)
    passed = report.get("passed", run.exit_code == 0) if report else False
    if "passed" in recorded and recorded["passed"] is not passed:
        yield "passed", _contrast(recorded["passed"], passed)
    if "observations" in recorded:
        rows = report["observations"] if report else []
        yield from _observation_differences(recorded["observations"] or [], rows)


def _observation_differences(recorded: Any, rows: list[Any]) -> Iterator[tuple[str, str]]:
    if _canonical(recorded) == _canonical(rows):
        return
    if not isinstance(recorded, list) or len(recorded) != len(rows):
        count = len(recorded) if isinstance(recorded, list) else "no list"
        yield "observations", f"recorded {count}, now {len(rows)}"
        return
    for index, (before, now) in enumerate(zip(recorded, rows, strict=True)):
        if _canonical(before) != _canonical(now):
            label = ""
            if isinstance(before, dict) and isinstance(now, dict):
                label = f"check {shorten(_canonical(before.get('check')), 80)}: "
                before, now = _lacking(before, now), _lacking(now, before)
            yield f"observations.{index}", label + _contrast(before, now)


def _lacking(row: dict[str, Any], other: dict[str, Any]) -> dict[str, Any]:
    return {k: v for k, v in row.items() if k not in other or _canonical(v) != _canonical(other[k])}


def _canonical(value: Any) -> str:
    """As text, true is not 1 and NaN equals itself."""
    return json.dumps(value, sort_keys=True, ensure_ascii=False)


def _without_locations(stderr: str) -> str:
    return _WARNINGS.sub("", _FRAMES.sub(r"\1", stderr.replace("\r\n", "\n")))


def _contrast(recorded: Any, now: Any) -> str:
    return f"recorded {shorten(_canonical(recorded), 200)}, now {shorten(_canonical(now), 200)}"


def _text_contrast(recorded: str, now: str) -> str:
    at = len(os.path.commonprefix([recorded, now]))
    start, end = max(0, at - 20), at + 40
    return f"from character {at + 1}: recorded {recorded[start:end]!r}, now {now[start:end]!r}"
