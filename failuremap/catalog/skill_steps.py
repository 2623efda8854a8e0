"""Read the tables of family.toml that declare a skill's step."""

import ast
from collections.abc import Callable
from pathlib import Path
from typing import Any

from failuremap.catalog import schema
from failuremap.errors import InputError
from failuremap.files import read_text
from failuremap.model import Markdown, Program
from failuremap.model import skill_steps as steps

Apply = Callable[[list[schema.Edit], Program, str], Program]


def load_skill_steps(
    table: schema.FamilyFile, path: Path, broken: Program, apply: Apply
) -> steps.SkillSteps:
    for step in steps.SKILL_STEPS:
        if getattr(table, step) and step not in (table.steps or ()):
            raise InputError(f"{path}: has a table for {step!r}. Name that step in `steps`.")
    profile, invariant = table.profile, table.invariant
    return steps.SkillSteps(
        _reduce(table.reduce, path) if table.reduce else None,
        _hypothesis(table.hypothesis, path) if table.hypothesis else None,
        _bisect(table.bisect, path, broken, apply) if table.bisect else None,
        steps.Profile(profile.code, profile.size, tuple(profile.culprits), Markdown(profile.why))
        if profile
        else None,
        steps.Invariant(invariant.starter, invariant.answer) if invariant else None,
        tuple(
            steps.Patch(
                Markdown(patch.note),
                apply(patch.edits, broken, f"{path}: patch {number}"),
                patch.right,
                Markdown(patch.why),
            )
            for number, patch in enumerate(table.patches, 1)
        ),
    )


def _reduce(table: schema.ReduceTable, path: Path) -> steps.Reduce:
    source = read_text(path.with_name("reduce.py"))
    return steps.Reduce(table.file, table.header, tuple(sorted(set(table.smallest))), source)


def _hypothesis(table: schema.HypothesisTable, path: Path) -> steps.Hypothesis:
    count = len(table.explanations)
    if sum(entry.right for entry in table.explanations) != 1:
        raise InputError(f"{path}: hypothesis: give exactly one explanation `right = true`.")
    probes = []
    for number, probe in enumerate(table.probes, 1):
        where = f"{path}: hypothesis: probe {number}"
        if len(probe.predicts) != count:
            raise InputError(f"{where}: `predicts` needs {count} entries, one per explanation.")
        predicts = tuple(_literal(text, where) for text in probe.predicts)
        probes.append(steps.Probe(probe.question, probe.code, predicts))
    explanations = (steps.Explanation(entry.text, entry.right) for entry in table.explanations)
    return steps.Hypothesis(tuple(explanations), tuple(probes))


def _literal(text: str, where: str) -> Any:
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError):
        raise InputError(
            f"{where}: {text!r} is not a Python literal. Text needs quotes of its own."
        ) from None


def _bisect(table: schema.BisectTable, path: Path, program: Program, apply: Apply) -> steps.Bisect:
    if program.is_cell:
        raise InputError(f"{path}: bisect: only a lesson on a package can have a history.")
    if sum(commit.culprit for commit in table.commits) != 1:
        raise InputError(f"{path}: bisect: give exactly one commit `culprit = true`.")
    changes = []
    for number, commit in enumerate(table.commits, 1):
        program = apply(commit.undo, program, f"{path}: bisect: commit {number}")
        before = {edit.file: program.files[edit.file] for edit in commit.undo}
        changes.append(steps.Change(commit.message, before, commit.culprit))
    return steps.Bisect(tuple(changes), table.starter + "\n", table.answer + "\n")
