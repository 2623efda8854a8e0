"""Everything that can be checked about a lesson without a reader. Complaints name their remedy."""

import json
import re
from collections.abc import Iterator

from failuremap.authoring.mutation import Measure
from failuremap.diffs import lines_of
from failuremap.judging.authored import AuthoredBench
from failuremap.judging.bench import explain_failure
from failuremap.judging.corpus import build_corpus
from failuremap.model import Family
from failuremap.values import jsonable, same, shorten

FEWEST_GENERATED = 1_000
FEWEST_WORDS = 150
# A fault that only a handful of inputs reach would escape after any change to the generator.
FEWEST_WITNESSES = 5


def complaints(bench: AuthoredBench) -> list[str]:
    return [*_fixtures(bench), *_programs(bench), *_search(bench), *_prose(bench.family)]


def mutation_complaints(family: Family, measure: Measure) -> list[str]:
    listed = family.contract.survivors
    return [
        f"This mutant survives: {json.dumps(name)}. Make inputs.py generate an input that exposes "
        "it or, if no valid input can, list it under [[survivors]] in contract.toml with why."
        for name in measure.survivors
        if name not in listed
    ] + [
        f"{json.dumps(name)} is listed as a survivor but is not one. Remove it from contract.toml."
        for name in listed
        if name not in measure.survivors
    ]


def _fixtures(bench: AuthoredBench) -> Iterator[str]:
    for check in bench.fixtures:
        if objection := bench.objection(check.args or ()):
            yield (
                f"Check {check.label!r} is outside the contract: {objection} "
                "Correct it in checks.py, or correct validate in inputs.py."
            )
        if not same(jsonable(check.expected), check.expected):
            yield (
                f"Check {check.label!r} expects a value that a record's JSON cannot hold. Make "
                "solve return only lists, dictionaries with text keys, text, numbers and None."
            )
        try:
            bench.picture(check.args or ())
        except Exception as error:
            yield f"Drawing check {check.label!r} raised {error!r}. Mend picture.py."
    for variant in bench.variants:
        labels = [check.label for check in bench.checks(variant)]
        if len(set(labels)) < len(labels):
            yield f"Variant {variant} uses a label twice. Give each check its own in checks.py."
    if len({repr(bench.checks(variant)) for variant in bench.variants}) == 1:
        yield "All five variants are the same. Vary their inputs in checks.py."
    labels = [check.label for check in bench.checks(1)]
    for key, label in (("example", bench.family.example), ("predict", bench.family.predict)):
        if label not in labels:
            yield f"{key} = {label!r} names no check of variant 1. Use a label from checks.py."
    if bench.family.example == bench.family.predict:
        yield "The report gives away the prediction. Name another check as `predict`."


def _programs(bench: AuthoredBench) -> Iterator[str]:
    family = bench.family
    for result in bench.known_results("fixed"):
        if not result.passed:
            yield (
                f"The reference fails {result.check.label!r}: {explain_failure(result)} "
                "Mend reference.py, or the expected value in checks.py."
            )
    for role in ("broken", "attempt"):
        results = bench.known_results(role)
        faults = [result.outcome.fault for result in results if result.outcome.fault]
        if unfit := [
            fault for fault in faults if fault.kind != "error" or fault.error == "NameError"
        ]:
            yield (
                f"The {role} program {unfit[0].message} It must run, and give a wrong value or "
                f"raise. Change [[{role}]] in family.toml."
            )
            continue
        failing = {repr(result.check) for result in results if not result.passed}
        for variant in bench.variants:
            if failing.isdisjoint(map(repr, bench.checks(variant))):
                yield (
                    f"The {role} program passes all of variant {variant}. "
                    "Add a check that it fails to that variant in checks.py."
                )
    pairs = zip(bench.known_results("broken"), bench.known_results("attempt"), strict=True)
    if all(broken.outcome.behaves_like(attempt.outcome) for broken, attempt in pairs):
        yield (
            "The attempt behaves like the broken program on every check. Change [[attempt]] in "
            "family.toml, or add a check that tells them apart."
        )
    for result in bench.run_checks(family.programs["broken"], 1):
        if result.check.label == family.example and result.passed:
            yield "The broken program passes the `example` check. Name one that it fails."


def _search(bench: AuthoredBench) -> Iterator[str]:
    checks = bench.corpus.checks
    if len(checks) < FEWEST_GENERATED:
        yield (
            f"generate makes only {len(checks):,} different inputs. "
            f"Widen it in inputs.py to make at least {FEWEST_GENERATED:,}."
        )
    if build_corpus(bench.family, bench.spec).checks != checks:
        yield "generate differs from run to run. Take all chance from the rng it is given."
    for check in checks:
        if objection := bench.objection(check.args or ()):
            yield (
                f"generate made {shorten(check.call, 200)}, which validate refuses: {objection} "
                "Make the two agree in inputs.py."
            )
            break
    for role in ("broken", "attempt"):
        results = bench.known_results(role, generated=True)
        faults = [result.outcome.fault for result in results if result.outcome.fault]
        if any(fault.kind == "timeout" for fault in faults):
            yield f"The {role} program hangs on a generated input. Give its loop a bound."
        elif (found := sum(not result.passed for result in results)) < FEWEST_WITNESSES:
            yield (
                f"Only {found} generated inputs expose the {role} program. "
                f"Aim generate in inputs.py at its fault, so that at least {FEWEST_WITNESSES} do."
            )


def _prose(family: Family) -> Iterator[str]:
    parts = (family.symptom, family.primer, family.temptation, family.principle, family.elsewhere)
    if not all(parts) or len(" ".join(parts).split()) < FEWEST_WORDS:
        yield f"Write something in every section of lesson.md, {FEWEST_WORDS} words or more in all."
    if len(set(family.hints)) < len(family.hints):
        yield "Two hints are the same. Make each narrow the search further."
    if not family.spoilers:
        yield "List under `spoilers` in family.toml a phrase or two that would give the cause away."
    early = {
        "the title": family.title,
        "the folder's name": family.id.replace("-", " "),
        "the Report section": family.symptom,
        "the Primer section": family.primer,
        "the first hint": family.hints[0],
        "the broken program": family.programs["broken"],
        "the label of the `example` check": family.example,
    }
    broken = {line.strip() for line in lines_of(family.programs["broken"])}
    fix = {line.strip() for line in lines_of(family.programs["fixed"])} - broken
    telling = [*family.spoilers, family.cause, *sorted(line for line in fix if len(line) > 15)]
    for place, text in early.items():
        for phrase in telling:
            is_own_code = place == "the broken program" and phrase in fix
            if not is_own_code and re.search(rf"(?<!\w){re.escape(phrase)}(?!\w)", text, re.I):
                yield f"{phrase!r} in {place} gives the cause away. Give only the symptom there."
