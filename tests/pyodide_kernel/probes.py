"""What the tests ask of a back end. This file is imported both here and in Pyodide."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from failuremap.model import Limits, Program
from failuremap.runner.cases import call, trace
from failuremap.workbook.folder import Workbook, judge_for

RURAL = "undeliverable-mail"


@cache
def _judge(lesson_id):
    return judge_for(Workbook(Path.cwd()).find(lesson_id))


def _told(verdict):
    return {
        "passed": verdict.passed,
        "reason": verdict.reason,
        "resembles": verdict.resembles,
        "depends on": verdict.depends_on,
        "still failing": list(verdict.changes.still_failing),
        "newly broken": list(verdict.changes.newly_broken),
    }


def _on_any_python(verdict):
    """Pythons differ in an error's wording, and in the smallest input that takes too many calls."""
    reason, fault = verdict.reason, verdict.stopped_by
    if fault and fault.kind in ("error", "test"):
        reason = reason.replace(
            fault.message.rstrip(".").replace("\n", " ⏎ "), fault.message.partition(":")[0]
        )
    return _told(verdict) | {"reason": "too slow" if "TooSlow" in reason else reason}


def verdicts(lesson_id, in_full):
    """Unless `in_full`, there are few generated inputs and no shrinking: both are only more jobs
    of the same kind, and most of the cost."""
    family = Workbook(Path.cwd()).find(lesson_id)
    brief = replace(family, contract=replace(family.contract, inputs=20))
    judge = judge_for(family if in_full else brief)
    if judge.search and not in_full:
        judge.search.smallest_failure = lambda program, found, *_, **__: found
    return {role: _on_any_python(judge.verdict(one)) for role, one in family.versions.items()}


def verdict(source, seconds=2.0, lesson_id=RURAL):
    return _told(_judge(lesson_id).verdict(source, Limits(seconds=seconds)))


def outcome(source, seconds=2.0, megabytes=1024):
    """What `solve()` gives, or the words for why it gave nothing."""
    found = call(source, (), limits=Limits(seconds, megabytes * 2**20))
    return found.fault.message if found.fault else found.value


def traced(source, seconds=2.0):
    found = trace(Program.of(source), (), limits=Limits(seconds))
    return {"lines": [step.line for step in found.steps[:10]], "cut": found.cut}
