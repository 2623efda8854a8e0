"""Which steps a lesson has, and in what order."""

from pathlib import Path

from failuremap.core.errors import InputError
from failuremap.course.schema import FamilyKeys
from failuremap.model import Contract
from failuremap.steps import STEPS

_DEFAULT_STEPS = (
    "report", "explore", "predict", "break", "trace", "review", "repair", "guard", "compare",
    "debrief",
)  # fmt: skip
# Guidance fades: the hardest lessons leave these steps to the learner.
_DROPPED_STEPS = {4: ("predict",), 5: ("predict", "trace")}
_REQUIRED_STEPS = ("report", "repair", "compare", "debrief")


def steps_of(
    table: FamilyKeys, contract: Contract, has_attempt: bool, path: Path
) -> tuple[str, ...]:
    """The declared steps or, by default, all that the lesson has the means and the level for."""
    impossible = _impossible_steps(table, contract, has_attempt)
    keys = {step: getattr(table, step) for step in STEPS if hasattr(table, step)}
    keys["explore"] = table.explore or table.snippet
    lacking = [step for step, key in keys.items() if not (key and str(key).strip())]
    dropped = [*lacking, *impossible, *_DROPPED_STEPS.get(table.difficulty, ())]
    steps = [s for s in _DEFAULT_STEPS if s not in dropped] if table.steps is None else table.steps
    unnamed = [step for step in keys if STEPS[step].schema and step not in (*lacking, *steps)]
    problems = [
        *(f"{step!r} is not one of {', '.join(STEPS)}." for step in set(steps) - {*STEPS}),
        *(f"Every lesson has {step!r}." for step in _REQUIRED_STEPS if step not in steps),
        *(f"The step {step!r} needs the key `{step}`." for step in lacking if step in steps),
        *(f"The step {step!r} needs {impossible[step]}." for step in steps if step in impossible),
        *(f"There is a table for {step!r}. Name that step in `steps`." for step in unnamed),
        *["A step is named twice."] * (len(set(steps)) < len(steps)),
    ]
    if problems:
        raise InputError(f"{path}: steps: {' '.join(problems)}")
    # A patch points at the fault, so it waits until the learner has looked for that.
    looked = min(steps.index(step) for step in ("trace", "repair") if step in steps) + 1
    early = [step for step in steps[:looked] if step in ("review", "patches")]
    return (*(step for step in steps[:looked] if step not in early), *early, *steps[looked:])


def _impossible_steps(table: FamilyKeys, contract: Contract, has_attempt: bool) -> dict[str, str]:
    """Each with what it needs. Without a snippet, the learner is given the failing tests."""
    if not contract.has_only_tests:
        return {}
    needs = dict.fromkeys(("predict", "reduce", "invariant"), "a driver")
    needs |= {} if table.snippet else dict.fromkeys(("break", "guard"), "a `snippet`")
    return needs | ({} if has_attempt else {"review": "an attempt"})
