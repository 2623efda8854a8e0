"""The files of a lesson on a commit, or on two releases."""

import glob
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path, PurePosixPath
from typing import Any

from failuremap.authoring.drafts import as_drafts
from failuremap.authoring.real_fix import prose
from failuremap.authoring.real_fix.changes import Change, changes_between
from failuremap.authoring.real_fix.fix import Fix, find_fix
from failuremap.authoring.real_fix.index import Releases
from failuremap.authoring.real_fix.repository import Repository
from failuremap.authoring.toml_text import edit_tables, table
from failuremap.core.errors import InputError
from failuremap.course.load import ASSETS, HIDDEN_TESTS
from failuremap.course.releases import RELEASES_FILE
from failuremap.judge.suite import HIDDEN
from failuremap.model import Program
from failuremap.model.origin import OWN_COPY, Wheel
from failuremap.model.program import is_test_module

Files = dict[str, str | bytes]


@dataclass(frozen=True)
class Request:
    """`versions` names each role's commit or release. `hidden_tests` are the author's own."""

    versions: Mapping[str, str]
    test: str
    hidden_tests: Mapping[str, str]
    tell: Callable[[str], None]

    @property
    def hidden_tree(self) -> dict[str, bytes]:
        files = {"__init__.py": "", **self.hidden_tests} if self.hidden_tests else {}
        return {HIDDEN + name: text.encode() for name, text in files.items()}

    @property
    def hidden_files(self) -> Files:
        return {f"{HIDDEN_TESTS}/{name}": text for name, text in self.hidden_tests.items()}


def of_commit(path: Path, request: Request, lesson: str) -> Files:
    repository = Repository(path)
    commits = {role: repository.commit(revision) for role, revision in request.versions.items()}
    commits = {"broken": commits.get("broken") or repository.parent(commits["fixed"])} | commits
    sources = repository.sources(commits, request.hidden_tree)
    fix = find_fix(sources, request.test, request.tell, of_releases=False)
    cause = f"The fix's commit says: “{repository.message(commits['fixed'])}”"
    versions = {role: Program(code, fix.package) for role, code in sources.code.items()}
    fixed = versions.pop("fixed")
    files = _common(fix, lesson, cause, {"faulty": _lines(fix), "explore": f"import {fix.package}"})
    edits = (text for role, one in versions.items() for text in edit_tables(role, fixed, one))
    files[f"{lesson}/family.toml"] = "\n".join([str(files[f"{lesson}/family.toml"]), *edits])
    texts = {n: t for n, t in {**sources.shared, **fixed.files}.items() if not n.startswith(HIDDEN)}
    assets = sources.assets | repository.licences(commits["fixed"])
    return {
        **files,
        **request.hidden_files,
        **{f"reference/{name}": text for name, text in texts.items()},
        **{f"{ASSETS}/{name}": data for name, data in assets.items() if name not in texts},
    }


def of_releases(request: Request, lesson: str) -> Files:
    """None of the library's code is written: only hashes, names and line numbers."""
    releases = Releases.named(request.versions)
    sources, wheels = releases.sources(request.hidden_tree), releases.wheels
    fix = find_fix(sources, request.test, request.tell, of_releases=True)
    relevant = {"fixed": fix.changes}
    if "attempt" in wheels:
        relevant["attempt"] = _near_the_fix(fix)
    # A wheel goes to learners whole, with any tests in it.
    in_wheels = {name for role in wheels for name in releases.files(role)}
    fix.ignored_tests.extend(sorted(filter(is_test_module, in_wheels - sources.shared.keys())))
    about = {"format": 2, "project": releases.source.project, **releases.credit()}
    tables = [table(about | {"start": _start(fix), "faulty": _spans_at_fault(fix)})]
    for role, wheel in wheels.items():
        lines = {"relevant": list(map(_span, relevant[role]))} if role in relevant else {}
        tables.append(table(_pin(wheel) | lines, role))
    for wheel in releases.dependencies:
        tables.append(table({"project": wheel.project, **_pin(wheel)}, "[dependencies]"))
    if used := releases.tests.keys() & {*sources.shared, *sources.code["fixed"]}:
        tests = sorted(set(map(_pattern, used)))
        tables.append(table({"fixed_sha256": releases.source.sha256, "files": tests}, "tests"))
    if fix.generated:
        tables.append(table({json.dumps(n): sources.shared[n] for n in fix.generated}, "generated"))
    cause = f"The fault was in {wheels['broken']}, and is gone in {wheels['fixed']}."
    explore = {"explore": f"import {OWN_COPY}{fix.package} as {fix.package}"}
    files = _common(fix, lesson, cause, explore) | request.hidden_files
    return files | {f"{lesson}/{RELEASES_FILE}": "\n".join(tables)}


def _pattern(name: str) -> str:
    """Data files go by the folder, since there may be hundreds."""
    folder, suffix = name.rpartition("/")[0], PurePosixPath(name).suffix
    is_data = folder and suffix not in ("", ".py")
    return f"{glob.escape(folder)}/*{glob.escape(suffix)}" if is_data else glob.escape(name)


def _pin(wheel: Wheel) -> dict[str, Any]:
    return {"version": wheel.version, "sha256": wheel.sha256}


def _common(fix: Fix, lesson: str, cause: str, more: dict[str, Any]) -> Files:
    contract = {
        "format": 3,
        "title": fix.package,
        "category": fix.package,
        "limitations": "Only tests judge a repair, so it can pass with a fault that they miss.",
        "package": fix.package,
        "needs": fix.needs,
        "ignore_tests": fix.ignored_tests,
    }
    texts = prose.family_texts(fix, cause)
    pages = {
        "contract.md": prose.contract_page(fix),
        f"{lesson}/lesson.md": prose.lesson_page(fix, lesson.replace("_", "-")),
    }
    family = {"format": 3, "kind": "wrong logic", "difficulty": 3, "minutes": 30, **texts}
    family |= {"spoilers": [], "failing_tests": fix.failing_tests, **more}
    family["drafts"] = as_drafts(texts, pages.values())
    return {"contract.toml": table(contract), f"{lesson}/family.toml": table(family), **pages}


def _near_the_fix(fix: Fix) -> list[Change]:
    """The attempt's changes within some lines of the fix's, or else in the same files."""
    code = fix.sources.code
    distances = {
        change: min(found)
        for change in changes_between(code["broken"], code["attempt"])
        if (
            found := [
                abs(one.start - change.start) for one in fix.changes if one.file == change.file
            ]
        )
    }
    if not distances:
        raise InputError("The attempt changes none of the files that the fix does. Leave it out.")
    return [change for change in distances if distances[change] <= min(distances.values()) + 30]


def _start(fix: Fix) -> str:
    code = fix.sources.code["broken"]
    return next(n for n in (f"{fix.package}/__init__.py", fix.faulty[0].file) if n in code)


def _lines(fix: Fix) -> list[str]:
    return [f"{place.file}:{place.line}" for place in fix.faulty]


def _spans_at_fault(fix: Fix) -> list[str]:
    runs = groupby(enumerate(fix.faulty), key=lambda one: (one[1].file, one[1].line - one[0]))
    lines = ((file, [place.line for _, place in run]) for (file, _), run in runs)
    return [f"{file}:{run[0]}-{run[-1]}" for file, run in lines]


def _span(change: Change) -> str:
    return f"{change.file}:{change.new_start + 1}-{max(change.new_end, change.new_start + 1)}"
