"""First drafts of a lesson's texts, from its failing test and its fix."""

import re
from collections.abc import Iterable
from typing import Any

from failuremap.authoring.real_fix.changes import definitions_around
from failuremap.authoring.real_fix.fix import Fix
from failuremap.authoring.real_fix.needs import projects_of
from failuremap.course.load import SECTIONS
from failuremap.judge.suite import HIDDEN
from failuremap.model import Place


def family_texts(fix: Fix, cause: str) -> dict[str, Any]:
    functions = _joined(_around(fix, place) for place in fix.faulty)
    texts = {
        "title": f"A failing test in {fix.package}",
        "cause": cause,
        "repair": f"The fix changes {functions}.",
        "hints": [
            _from_traceback(fix),
            f"The fault is in {_joined(_code(place.file) for place in fix.faulty)}.",
            f"Read {functions}, and begin at line {fix.faulty[0].line}.",
        ],
    }
    if "attempt" in fix.sources.code:
        texts["patch_note"] = "This should take care of the reported failure."
        texts["attempt_fault"] = (
            "It is only a part of the fix, so some of the tests still fail."
            if fix.is_partial_attempt
            else "It fails a test that the fix passes."
        )
    return texts


def lesson_page(fix: Fix, lesson: str) -> str:
    test = fix.failing_tests[0].partition("[")[0]
    report = f"A test of {_code(fix.package)} fails, and its output is below." + (
        f" To run it yourself, open a terminal in the folder `{lesson}` and enter "
        f"{_code(f'pytest {test}')}."
    ) * (not test.startswith(HIDDEN))
    return f"## Report\n\n{report}\n" + "".join(f"\n## {name}\n" for name in SECTIONS[1:])


def contract_page(fix: Fix) -> str:
    text = (
        f"Make the failing tests pass by changing {_code(fix.package)}, and break nothing else "
        "that it does. The check uses its own copy of the tests, so editing yours changes nothing."
    )
    needs = f"\n\nIt needs other packages: `pip install {' '.join(projects_of(fix.needs))}`"
    return text + needs * bool(fix.needs) + "\n"


def _from_traceback(fix: Fix) -> str:
    frames = re.findall(r"(?m)^(\S+\.py):(\d+): ", fix.report.explanation)
    places = [Place(file, int(line)) for file, line in frames if file in fix.sources.code["broken"]]
    if fix.report.stopped_by:
        return "The test never ends. Step through it, and look for what fails to change in a loop."
    if places:
        return (
            f"The traceback ends in {_around(fix, places[-1])}. Look at the values there, and ask "
            "where the first wrong one came from."
        )
    return (
        f"The traceback never enters {_code(fix.package)}, so it will not lead you there. Step "
        "into the last call before the failing line, and find the first wrong value."
    )


def _around(fix: Fix, place: Place) -> str:
    """The innermost function or class that holds the line."""
    names = definitions_around(fix.sources.code["broken"][place.file], place.line)
    return _code(".".join(names)) if names else f"the top level of {_code(place.file)}"


def _joined(names: Iterable[str]) -> str:
    return " and ".join(list(dict.fromkeys(names))[:2])


def _code(text: str) -> str:
    return "`" + re.sub(r"[`\n]", " ", text) + "`"
