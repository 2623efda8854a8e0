"""Where a learner edits a whole script: which of its statements are the checks, and stay."""

import ast
from collections.abc import Mapping, Sequence

from failuremap.core.source import (
    Statement,
    bound_by,
    needed_by,
    read_by,
    statements_in,
    statements_of,
    users_of,
)
from failuremap.core.text import shorten
from failuremap.records.format import builds_report


class HarnessProtection:
    def __init__(self, scripts: Mapping[str, str]) -> None:
        # A statement that the three scripts do not share holds the fault, so it may change.
        versions = [_normalized_statements(source) for source in scripts.values()]
        shared = set.intersection(*versions)
        broken = _flattened(statements_of(scripts["broken"]), shared, scripts["broken"])
        self._checks = [s for s in _checks_in(broken) if s.normalized in shared]
        self._known = set.union(*versions)

    def is_whole_script(self, answer: str) -> bool:
        script = statements_of(answer)
        return "solve" not in bound_by(script) or any(builds_report(s) for s in script)

    def objection(self, answer: str) -> str | None:
        """How an answer tampers with the checks. It completes the sentence "The code …"."""
        script = statements_of(answer)
        if not self.is_whole_script(answer):  # Its __main__ block will not run.
            script = tuple(s for s in script if s.is_definition or "__name__" not in s.reads)
        elif script:
            present = _normalized_statements(answer)
            for check in self._checks:
                if check.normalized not in present:
                    return (
                        f"changes the checks: line {check.first} of the broken script, "
                        f"{_first_line(check)}, is edited or gone. Put it back, and repair the "
                        "code that it checks."
                    )
        reserved = bound_by(s for s in self._checks if not isinstance(s.nodes[0], ast.For))
        for statement in script:
            if statement.normalized not in self._known and (names := statement.writes & reserved):
                return (
                    f"changes {min(names)} on line {statement.first}, and that name belongs to "
                    "the checks. Choose another."
                )
        return None


def _checks_in(script: Sequence[Statement]) -> list[Statement]:
    """What reports, what feeds the report, and the data they read; not the code under test."""
    under_test = needed_by(["solve"], script)
    reporters = [
        s for s in script if builds_report(s) and (s not in under_test or not s.is_definition)
    ]
    checks = set(users_of(reporters, script))
    checks.update(s for s in script if _is_action(s) and s not in under_test)
    callers = users_of([s for s in script if "solve" in s.binds], script)

    def is_data(statement: Statement) -> bool:
        is_code = statement.is_import or (statement.is_definition and statement not in callers)
        return not is_code and statement not in under_test and statement.binds != {"N"}

    checks.update(needed_by(read_by(checks), script, is_data))
    return [statement for statement in script if statement in checks]


def _is_action(statement: Statement) -> bool:
    """A bare call or a loop, which may set the scene for a check."""
    return isinstance(statement.nodes[0], ast.Expr | ast.For) and bool(statement.reads)


def _flattened(script: Sequence[Statement], shared: set[str], source: str) -> list[Statement]:
    """A `main` that holds both the fault and the checks counts as the statements inside it."""
    flat = []
    for statement in script:
        body = getattr(statement.nodes[0], "body", None)
        if body and builds_report(statement) and statement.normalized not in shared:
            flat += _flattened(statements_in(body, source), shared, source)
        else:
            flat.append(statement)
    return flat


def _normalized_statements(source: str) -> set[str]:
    script = list(statements_of(source))
    for statement in script:
        if builds_report(statement) and (body := getattr(statement.nodes[0], "body", None)):
            script += statements_in(body, source)
    return {statement.normalized for statement in script}


def _first_line(statement: Statement) -> str:
    return repr(shorten(statement.text.strip().partition("\n")[0], 50))
