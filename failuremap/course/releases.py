"""Read `releases.toml`, which makes a lesson one on a real library. Nothing is fetched here."""

import re
from collections import ChainMap
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from shlex import quote
from typing import Annotated, Any, ClassVar, NamedTuple

from pydantic import AfterValidator, Field

from failuremap.core.errors import InputError
from failuremap.core.tables import Table, Text, read_table
from failuremap.course.schema import WebAddress
from failuremap.course.wheel_files import (
    LICENCES,
    Excerpted,
    SourceTests,
    Span,
    Splice,
    Spliced,
    Unpacked,
    moved,
)
from failuremap.model import Contract, Place, Program
from failuremap.model.origin import UPSTREAM, UPSTREAM_FIX, Origin, Wheel
from failuremap.model.program import STAYS_INSIDE, TESTS

RELEASES_FILE = "releases.toml"

_SPAN = r"([^:]+)(?::([1-9]\d{0,5})(?:-([1-9]\d{0,5}))?)?"

_OUR_FILES = {
    "README.md": """\
# {project} {version}

This folder holds {project} {version} as it was published, apart from its line ends, which are
plain. Its home is {home}, and its licence is {licence}.
The notices that came with it are in `{licences}/`, or at the top of its files.

It is here for one lesson, and is not installed. Its tests are its maintainers', except
`tests/test_regression.py`. `pytest.ini` and this page are not part of it. To run the tests,
run `pytest` in this folder.
""",
    "pytest.ini": "[pytest]\npythonpath = .\ntestpaths = tests\n",
    "tests/conftest.py": '''\
"""Makes the tests use the copy in this folder, even if pytest has loaded an installed one."""

import sys
from pathlib import Path

OURS = {{path.stem for path in Path(__file__).parents[1].iterdir()}} - {{"tests"}}
for name in [name for name in sys.modules if name.partition(".")[0] in OURS]:
    del sys.modules[name]
''',
    "tests/test_regression.py": (
        '"""Your regression tests go here. `import {package}` gives the copy in this folder."""\n'
    ),
}


def _like(pattern: str, advice: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text, re.ASCII):
            raise ValueError(advice)
        return text

    return AfterValidator(check)


_Project = Annotated[str, _like(r"[A-Za-z0-9][\w.-]*", "give the name that pip knows it by")]
_Lines = Annotated[str, _like(_SPAN, "write it as file.py:12, file.py:12-30 or file.py")]


_Hash = Annotated[str, _like("[0-9a-f]{64}", "give the 64 characters that `pip hash` prints")]


class _Pin(Table):
    version: Annotated[str, _like(r"\d[\w.!+]*", "give one exact version, such as 1.2.0")]
    sha256: _Hash


class _Later(_Pin):
    relevant: Annotated[list[_Lines], Field(min_length=1)]


class _Dependency(_Pin):
    project: _Project


class _Edit(Table):
    file: Text
    line: Annotated[int, Field(ge=1)]
    remove: Annotated[int, Field(ge=0)] = 0
    new: str = ""


class _Tests(Table):
    broken_sha256: _Hash | None = None
    files: Annotated[list[Text], Field(min_length=1)]
    ignore: list[Text] = []
    fixed_sha256: _Hash | None = None
    fix: list[Text] = []
    helpers: dict[Annotated[str, _like(r"\w+\.py", "name a Python file")], str] = {}


class _ReleasesFile(Table):
    newest_format: ClassVar[int] = 2

    format: int
    project: _Project
    home: WebAddress = ""
    licence: Text
    start: Text
    faulty: Annotated[list[_Lines], Field(min_length=1)]
    broken: _Pin
    attempt: _Later | None = None
    edits: list[_Edit] = []
    fixed: _Later
    dependencies: list[_Dependency] = []
    tests: _Tests | None = None
    generated: dict[Annotated[str, _like(STAYS_INSIDE.pattern, "give a relative path")], str] = {}


class Releases(NamedTuple):
    origin: Origin
    versions: dict[str, Program]
    faulty: tuple[Place, ...]
    credit: str


def load_releases(path: Path, contract: Contract) -> Releases:
    table, package = read_table(path, _ReleasesFile), contract.package
    if not package:
        raise InputError(f"{path}: needs `package` in contract.toml: the name that is imported.")
    if table.attempt and table.edits:
        raise InputError(f"{path}: give the attempt either as [attempt] or as [[edits]].")
    needed = tuple(Wheel(one.project, one.version, one.sha256) for one in table.dependencies)
    pins = filter(None, (table.broken, table.attempt, table.fixed))
    wheels = (*(Wheel(table.project, pin.version, pin.sha256) for pin in pins), *needed)
    facts = {**dict(table), "version": table.broken.version, "licences": LICENCES}
    facts["home"] = f"<{table.home}>" if table.home else "not known"
    ours = {name: text.format(package=package, **facts) for name, text in _OUR_FILES.items()}
    origin = Origin(table.project, table.home, table.licence, table.start, wheels)
    added: Mapping[str, str] = ours
    if contract.has_only_tests:
        del ours["tests/conftest.py"]
        tests: Any = {}
        if table.tests:
            if not table.tests.fixed_sha256:
                raise InputError(f"{path}: tests: without a driver, give `fixed_sha256`.")
            source = Wheel(table.project, table.fixed.version, table.tests.fixed_sha256, True)
            origin = replace(origin, sources=(source,))
            tests = SourceTests(source, (*wheels, source), tuple(table.tests.files), "")
        added = ChainMap(pytest_settings(contract) | table.generated, tests, ours)
    elif table.tests:
        if not table.tests.broken_sha256 or bool(table.tests.fix) != bool(table.tests.fixed_sha256):
            raise InputError(
                f"{path}: tests: give `broken_sha256`, and both or neither of `fix` and "
                "`fixed_sha256`."
            )
        origin, added = _with_tests(table, table.tests, origin, ours)

    def release(pin: _Pin, excerpt: Program | None = None) -> Program:
        wheel = Wheel(table.project, pin.version, pin.sha256)
        files = Unpacked((wheel, *needed), (*wheels, *origin.sources), added)
        return Program(files, package, str(wheel), excerpt)

    def later(pin: _Later) -> Program:
        files = Excerpted(broken.files, release(pin).files, tuple(map(_span, pin.relevant)))
        return release(pin, Program(files, package))

    broken = release(table.broken)
    edited = Spliced(broken.files, tuple(Splice(**dict(edit)) for edit in table.edits))
    attempt = later(table.attempt) if table.attempt else Program(edited, package)
    versions = {"broken": broken, "attempt": attempt, "fixed": later(table.fixed)}
    if not (table.attempt or table.edits):
        del versions["attempt"]
    return Releases(origin, versions, _places(table.faulty, path), _credit(table))


def pytest_settings(contract: Contract) -> dict[str, str]:
    """For a learner's folder with a project's own tests, where only those that count may run."""
    settings = "[pytest]\npythonpath = .\npython_files = test_*.py *_test.py test.py tests.py\n"
    return {"pytest.ini": settings + _leaving_out(contract.ignored_tests)}


def _leaving_out(tests: Sequence[str]) -> str:
    flags = [
        f"    {'--deselect' if '::' in test else '--ignore'}={quote(test)}\n" for test in tests
    ]
    return "".join(["addopts =\n", *flags]) * bool(flags)


def _with_tests(
    table: _ReleasesFile, tests: _Tests, origin: Origin, ours: dict[str, str]
) -> tuple[Origin, Mapping[str, str]]:
    """The origin with its tests, and all the files that go beside the library's code."""
    pins = ((table.broken, tests.broken_sha256), (table.fixed, tests.fixed_sha256))
    sources = tuple(Wheel(table.project, pin.version, sha, True) for pin, sha in pins if sha)
    lesson, patterns = (*origin.wheels, *sources), tuple(tests.files)
    ignored = [moved(test, UPSTREAM) for test in tests.ignore]
    ours["pytest.ini"] += _leaving_out(ignored)
    for name, text in tests.helpers.items():
        ours[TESTS + name] = "\n\n".join(filter(None, [ours.get(TESTS + name), text]))
    origin = replace(
        origin,
        sources=sources,
        fix_tests=tuple(moved(test, UPSTREAM_FIX) for test in tests.fix),
        fix_files=SourceTests(sources[-1], lesson, patterns, UPSTREAM_FIX) if tests.fix else {},
        ignored_tests=(*ignored, *(moved(test, UPSTREAM_FIX) for test in tests.ignore)),
    )
    given: Any = SourceTests(sources[0], lesson, patterns, UPSTREAM)
    return origin, ChainMap(ours, given)


def _span(text: str) -> Span:
    file, _, lines = text.partition(":")
    first, _, last = lines.partition("-")
    return Span(file, int(first), int(last or first)) if lines else Span(file)


def _places(spans: list[str], path: Path) -> tuple[Place, ...]:
    places = []
    for file, first, last in map(_span, spans):
        if last is None or last < first:
            raise InputError(f"{path}: faulty: name lines of {file}, as in {file}:12-14.")
        places += [Place(file, line) for line in range(first, last + 1)]
    return tuple(sorted(places))


def _credit(table: _ReleasesFile) -> str:
    attempt = (
        f"the patch is from {table.attempt.version}; "
        if table.attempt
        else "the failed patch is ours and was never in a release; " * bool(table.edits)
    )
    return (
        f"The code is the work of the maintainers and contributors of {table.project}, who share "
        f"it under {table.licence}. You began with {table.broken.version}; {attempt}the fix is "
        f"from {table.fixed.version}. We can learn from it because they work in the open. The "
        "report and the checks are ours, and the project has no part in this lesson."
    )
