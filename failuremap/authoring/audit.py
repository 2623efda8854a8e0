"""Everything that can be checked about a lesson without a reader. Complaints name their remedy."""

import ast
import json
import re
import sys
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random

from failuremap.authoring.bounds import bound_complaints
from failuremap.authoring.drafts import draft_complaints
from failuremap.authoring.libraries import library_complaints, reading_of
from failuremap.authoring.mutation import Measure
from failuremap.authoring.projects import python_complaints, suite_complaints, verdict_complaints
from failuremap.authoring.rendering import rendering_complaints
from failuremap.core.diffs import lines_of
from failuremap.core.errors import InputError
from failuremap.core.source import parsed
from failuremap.core.text import shorten
from failuremap.core.values import jsonable, read_args, same, write_args
from failuremap.judge.case_judge import CaseJudge
from failuremap.judge.cases import blamed_on
from failuremap.judge.judge import Judge
from failuremap.judge.mutants import reference_mutants
from failuremap.judge.search import in_sweeps
from failuremap.model import ROLES, Check, Family
from failuremap.model.wording import explain_failure
from failuremap.runner.cases import pack_args
from failuremap.runner.job import RunnerUnavailable
from failuremap.steps import STEPS

FEWEST_WORDS = 150
# A fault that only a handful of inputs reach would escape after any change to the generator.
FEWEST_WITNESSES = 5

KINDS = (
    "boundary", "truthiness", "order of steps", "lost precision", "missing case", "wrong split",
    "data as syntax", "wrong comparison", "stale state", "wrong logic", "hidden assumption",
    "shared state",
)  # fmt: skip

# One mistake can spoil every check, and a few examples of it are enough.
_MOST_EXAMPLES = 3
_GENERATED_SAMPLE_STEP = 40
_NONSENSE: tuple[object, ...] = (None, "", -1, [], {}, 1j)


def complaints(judge: Judge, sibling: Judge | None = None) -> list[str]:
    """A stage runs only if those before it found nothing, as it would repeat their findings.

    A sound `sibling`, with the same contract and reference, has vouched for the generated inputs.
    """
    if not isinstance(judge, CaseJudge):
        found = [*library_complaints(judge.family)] or [*verdict_complaints(judge)]
        return found or [*suite_complaints(judge), *_steps(judge)]
    assert sibling is None or isinstance(sibling, CaseJudge)
    found = []
    search = partial(_faulty_programs_and_search, sibling=sibling)
    for stage in (_checks, _reference, search, _steps, python_complaints):
        try:
            found.extend(stage(judge))
        except RunnerUnavailable:
            raise
        except InputError as error:
            found.append(str(error))
        if found:
            break
    return [*found, *_labels(judge)]


def prose_complaints(family: Family) -> list[str]:
    return [*draft_complaints(family), *_prose(family), *rendering_complaints(family)]


def mutation_complaints(family: Family, measure: Measure) -> list[str]:
    is_real = family.origin or family.failing_tests  # A real fix is as short as it is.
    if not (reference_mutants(family) or is_real):
        return [
            "No mutant can be made of the reference, so the judge cannot be measured. Write its "
            "logic out in reference.py, outside f-strings and calls to a library."
        ]
    listed = family.contract.survivors
    remedy = (
        "Add a test to hidden_tests/ that catches it or, if no test can"
        if family.contract.has_only_tests
        else "Make inputs.py generate an input that exposes it or, if no valid input can"
    )
    return [
        f"This mutant survives: {json.dumps(name)}. {remedy}, "
        "list it under [[survivors]] in contract.toml with why." + reading_of(family, name)
        for name in measure.survivors
        if name not in listed
    ] + [
        f"{json.dumps(name)} is listed as a survivor but is not one. Remove it from contract.toml."
        for name in listed
        # The other lessons on a project have other mutants.
        if name not in measure.survivors and (name in measure.names or not family.files)
    ]


def _checks(judge: CaseJudge) -> Iterator[str]:
    faults = (fault for check in judge.fixtures for fault in _faults_of_check(judge, check))
    yield from islice(faults, _MOST_EXAMPLES)
    count = len(judge.fixtures[0].args or ())
    if not any(judge.objection((value,) * count) for value in _NONSENSE):
        yield (
            "validate accepts anything, so a learner could expose a fault with nonsense. "
            "Make it refuse, in inputs.py, what the contract leaves open."
        )


def _faults_of_check(judge: CaseJudge, check: Check) -> Iterator[str]:
    if not _can_be_typed(check):
        yield (
            f"Check {check.label!r} has an input that a learner cannot type. In checks.py, use "
            "short literals: text, numbers, None, lists and dictionaries."
        )
    elif objection := _objection(judge, check):
        yield (
            f"Check {check.label!r} is outside the contract: {objection} "
            "Correct it in checks.py, or correct validate in inputs.py."
        )
    if not _is_json(check):
        yield (
            f"Check {check.label!r} expects a value that a record's JSON cannot hold. Make "
            "solve return only lists, dictionaries with text keys, text, numbers and None."
        )


def _can_be_typed(check: Check) -> bool:
    try:
        return same(read_args(write_args(check.args or ())), check.args)
    except InputError:
        return False


def _is_json(check: Check) -> bool:
    return same(jsonable(check.expected), check.expected)


def _objection(judge: CaseJudge, check: Check) -> str | None:
    """A learner is spared the exceptions of validate, but its author needs them."""
    args = check.args or ()
    objection = judge.objection(args)
    if objection and len(args) == len(judge.fixtures[0].args or ()):
        with blamed_on(_inputs_file(judge), f"validate({shorten(write_args(args), 200)})"):
            judge.cases.validate(*args)
    return objection


def _labels(judge: CaseJudge) -> Iterator[str]:
    for variant in judge.variants:
        labels = [check.label for check in judge.checks(variant)]
        if len(set(labels)) < len(labels):
            yield f"Variant {variant} uses a label twice. Give each check its own in checks.py."
    if len({repr(judge.checks(variant)) for variant in judge.variants}) == 1:
        yield "All five variants are the same. Vary their inputs in checks.py."
    labels = [check.label for check in judge.checks(1)]
    for key, label in (("example", judge.family.example), ("predict", judge.family.predict)):
        if label and label not in labels:
            yield f"{key} = {label!r} names no check of variant 1. Use a label from checks.py."
    if judge.family.example == judge.family.predict:
        yield "The report gives away the prediction. Name another check as `predict`."


def _reference(judge: CaseJudge) -> Iterator[str]:
    failures = [result for result in judge.known_results("fixed") if not result.passed]
    for result in failures[:_MOST_EXAMPLES]:
        fault = result.outcome.fault
        if fault and fault.kind != "error":
            yield (
                f"On check {result.check.label!r} the reference {fault.message} Fix reference.py."
            )
            break
        yield (
            f"The reference fails {result.check.label!r}: {explain_failure(result)} "
            "Fix reference.py, or the expected value in checks.py."
        )


def _faulty_programs_and_search(judge: CaseJudge, sibling: CaseJudge | None) -> Iterator[str]:
    if not judge.family.origin:  # A library may name packages that it can do without.
        yield from _imports(judge.family)
    if unfit := list(_unfit_programs(judge)):
        yield from unfit
        return
    yield from _exposure(judge)
    if not sibling:
        yield from _generated_inputs(judge)
    yield from _witnesses(judge.family, sibling or judge)
    yield from library_complaints(judge.family)
    yield from suite_complaints(judge)
    _try_helpers(judge, judge.fixtures + (sibling or judge).generated[::_GENERATED_SAMPLE_STEP])


def _steps(judge: Judge) -> Iterator[str]:
    for name in judge.family.steps:
        yield from STEPS[name](judge).complaints()


def _imports(family: Family) -> Iterator[str]:
    names = set()
    for role in ROLES:
        for source in family.versions[role].code.values():
            tree = parsed(source)  # If it has a syntax error, running it tells of that.
            for node in ast.walk(tree) if tree else ():
                if isinstance(node, ast.Import):
                    names |= {alias.name for alias in node.names}
                elif isinstance(node, ast.ImportFrom) and not node.level:
                    names.add(node.module or "")
    own = {name.removesuffix(".py").partition("/")[0] for name in family.starter.code}
    at_hand = {*sys.stdlib_module_names, *family.contract.needs, *own}
    for name in sorted({name.partition(".")[0] for name in names} - at_hand):
        yield (
            f"A program imports {name}, which a learner may not have. Use only the standard "
            "library, or list it under `needs` in contract.toml."
        )


def _unfit_programs(judge: CaseJudge) -> Iterator[str]:
    for role in ("broken", "attempt"):
        for result in judge.known_results(role):
            fault = result.outcome.fault
            if fault and (fault.kind != "error" or fault.error == "NameError"):
                yield (
                    f"The {role} program {fault.message} It must run, and give a wrong value or "
                    f"raise. Change [[{role}]] in family.toml."
                )
                break


def _exposure(judge: CaseJudge) -> Iterator[str]:
    family = judge.family
    for role in ("broken", "attempt"):
        failing = {repr(result.check) for result in judge.known_results(role) if not result.passed}
        blind = [v for v in judge.variants if failing.isdisjoint(map(repr, judge.checks(v)))]
        if not failing:
            yield (
                f"The {role} program passes every check. Change [[{role}]] in family.toml, "
                "or add a check that it fails to each variant in checks.py. Each check gets a "
                "fresh program, so a fault of state needs a check that makes several calls."
            )
        elif blind:
            yield (
                f"The {role} program passes all of variant {' and '.join(map(str, blind))}. "
                "Add a check that it fails there in checks.py."
            )
    pairs = zip(judge.known_results("broken"), judge.known_results("attempt"), strict=True)
    if all(broken.outcome.behaves_like(attempt.outcome) for broken, attempt in pairs):
        yield (
            "The attempt behaves like the broken program on every check. Change [[attempt]] in "
            "family.toml, or add a check that tells them apart."
        )
    for result in judge.run_checks(family.starter, 1):
        if result.check.label == family.example and result.passed:
            yield "The broken program passes the `example` check. Name one that it fails."


def _generated_inputs(judge: CaseJudge) -> Iterator[str]:
    _try_generate(judge)
    checks = judge.generated
    if len(checks) < (fewest := judge.family.contract.inputs // 2):
        yield (
            f"generate makes only {len(checks):,} different inputs. "
            f"Widen it in inputs.py to make at least {fewest:,}."
        )
    inputs = [check.args or () for check in checks]
    # No learner of a package has to read the generator's bounds.
    stated = None if judge.family.snippet else judge.family.contract.text
    yield from bound_complaints(judge.cases.bounds, inputs, stated)
    if in_sweeps(judge.cases.generated()) != inputs:
        yield "generate differs from run to run. Take all chance from the rng it is given."
    for check in checks:
        if objection := _objection(judge, check):
            yield (
                f"generate made {shorten(check.call, 200)}, which validate refuses: {objection} "
                "Make the two agree in inputs.py."
            )
            break
    if odd := next((check for check in checks if not _is_json(check)), None):
        yield (
            f"On {shorten(odd.call, 200)} the reference returns a value that a record's JSON "
            "cannot hold. Return only lists, dictionaries with text keys, text, numbers and None."
        )
    if failure := judge.verdict(judge.family.versions["fixed"], judge.own_limits).counterexample:
        yield (
            f"The reference fails its own judge: {explain_failure(failure)} Fix reference.py, so "
            "that it gives one answer every time, and honours `keeps_input` in contract.toml."
        )


def _try_generate(judge: CaseJudge) -> None:
    """Building the corpus would meet the same faults, but could not say where they are."""
    rng = Random(0)
    with blamed_on(_inputs_file(judge), "generate"):
        made = [judge.cases.generate(rng) for _ in range(judge.family.contract.inputs)]
    for args in made[::_GENERATED_SAMPLE_STEP]:
        try:
            pack_args(args)
        except InputError as error:
            raise InputError(
                f"generate made {shorten(repr(args), 200)}. {error} Fix it in inputs.py."
            ) from None


def _inputs_file(judge: CaseJudge) -> Path:
    assert judge.family.contract.folder
    return judge.family.contract.folder / "inputs.py"


def _witnesses(family: Family, judge: CaseJudge) -> Iterator[str]:
    for role in ("broken", "attempt"):
        results = judge.search.results(family.versions[role], judge.own_limits, fresh=True)
        faults = [result.outcome.fault for result in results if result.outcome.fault]
        if any(fault.kind == "timeout" for fault in faults):
            yield f"The {role} program hangs on a generated input. Give its loop a bound."
        elif (found := sum(not result.passed for result in results)) < FEWEST_WITNESSES:
            yield (
                f"Only {found} generated inputs expose the {role} program. "
                f"Aim generate in inputs.py at its fault, so that at least {FEWEST_WITNESSES} do."
            )


def _try_helpers(judge: CaseJudge, checks: Iterable[Check]) -> None:
    """The spec raises InputError if `draw`, `chart` or `simpler` misbehaves."""
    for check in checks:
        args = check.args or ()
        if judge.cases.chart:
            judge.cases.chart(check.expected)
        judge.cases.picture(*args)
        if not judge.objection(args):
            list(islice(judge.cases.simpler(*args), 100))


def _prose(family: Family) -> Iterator[str]:
    parts = [family.symptom, family.principle, family.elsewhere]
    parts += [family.primer] * bool(family.hints)  # Without them, it is a bare report.
    parts += [family.temptation] * ("attempt" in family.versions)
    if not all(parts) or len(" ".join(parts).split()) < FEWEST_WORDS:
        yield f"Write something in every section of lesson.md, {FEWEST_WORDS} words or more in all."
    if not family.contract.text:
        yield "contract.md is empty. Say there what solve must do, and which inputs are valid."
    if family.kind not in KINDS and (
        close := get_close_matches(family.kind.lower(), KINDS, n=1, cutoff=0.85)
    ):
        yield f"kind = {family.kind!r} is nearly the course's {close[0]!r}. Write it the same way."
    if len(set(family.hints)) < len(family.hints):
        yield "Two hints are the same. Make each narrow the search further."
    if not family.spoilers:
        yield "List under `spoilers` in family.toml a phrase or two that would give the cause away."
    early = {
        "the title": family.title,
        "the folder's name": family.id.replace("-", " "),
        "the Report section": family.symptom,
        "the Primer section": family.primer,
        "the snippet": family.snippet,
        "the first hint": "".join(family.hints[:1]),
        "the broken program": "" if family.origin else family.programs["broken"],
        "the label of the `example` check": family.example,
    }
    broken = {line.strip() for line in lines_of(family.programs["broken"])}
    fix = {line.strip() for line in lines_of(family.versions["fixed"].shown.text)} - broken
    telling = [*family.spoilers, family.cause, *sorted(line for line in fix if len(line) > 15)]
    for place, text in early.items():
        for phrase in telling:
            is_own_code = place == "the broken program" and phrase in fix
            if not is_own_code and re.search(rf"(?<!\w){re.escape(phrase)}(?!\w)", text, re.I):
                yield f"{phrase!r} in {place} gives the cause away. Give only the symptom there."
