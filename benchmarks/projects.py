"""A passing verdict on each project, beside one run of its own pytest suite.

python benchmarks/projects.py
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
    for name, text in fixed.files.items():
        write_whole(folder / name, text)
    # The plugins that happen to be installed would slow pytest's start, and flatter the ratio.
    environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}

    def suite() -> None:
        command = [sys.executable, "-m", "pytest", "-q"]
        subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)

    def first() -> None:
        assert judge_for(family).verdict(fixed).passed

    def later() -> None:
        assert used.verdict(fixed).passed

    suite(), later()
    rounds = [[seconds(action) for action in (suite, first, later)] for _ in range(ROUNDS)]
    return [median(times) for times in zip(*rounds, strict=True)]


def main() -> None:
    print("Medians. Verdicts as a multiple of the suite (goal: at most 3).\n")
    print("| lesson | pytest | first pass | later pass |")
    for family in course():
        if family.track == "projects":
            with tempfile.TemporaryDirectory() as folder:
                suite, first, later = measure(family, Path(folder))
            cells = [family.id, f"{suite * 1000:.0f} ms", f"{first / suite:.2f}"]
            print("|", " | ".join([*cells, f"{later / suite:.2f}"]), "|", flush=True)


if __name__ == "__main__":
    main()
