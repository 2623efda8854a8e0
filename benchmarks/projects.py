"""A passing verdict on each package, beside plain pytest on the same tests.

python benchmarks/projects.py [LESSON...]
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from lessons import seconds

from failuremap.core.files import write_whole
from failuremap.course.index import course
from failuremap.model import Family
from failuremap.workbook.folder import judge_for

ROUNDS = 3


def measure(family: Family, folder: Path) -> list[float]:
    fixed, used = family.versions["fixed"], judge_for(family)
    for name, text in used.suite.with_tests(fixed).files.items():
        write_whole(folder / name, text)
    # The plugins that happen to be installed would slow pytest's start, and flatter the ratio.
    environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}

    def plain() -> None:
        command = [sys.executable, "-m", "pytest", "-q", "--tb=no", *used.suite.tests]
        command += [f"--deselect={name}" for name in used.suite.ignored]
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True)
        assert b" passed" in done.stdout, done.stdout

    def tests() -> None:
        assert not used.suite.judge(fixed, family.contract.limits).failure

    def first() -> None:
        assert judge_for(family).verdict(fixed).passed

    def later() -> None:
        assert used.verdict(fixed).passed

    plain(), later()
    rounds = [[seconds(action) for action in (plain, tests, first, later)] for _ in range(ROUNDS)]
    return [median(times) for times in zip(*rounds, strict=True)]


def main() -> None:
    print("Medians, as multiples of plain pytest. The goal for the verdict's tests is at most 1.\n")
    print("| lesson | pytest | the verdict's tests | first pass | later pass |")
    for family in course():
        if family.files and family.id in (sys.argv[1:] or [family.id]):
            with tempfile.TemporaryDirectory() as folder:
                plain, *ours = measure(family, Path(folder))
            cells = [family.id, f"{plain * 1000:.0f} ms", *(f"{one / plain:.2f}" for one in ours)]
            print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
