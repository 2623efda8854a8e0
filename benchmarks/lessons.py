"""How long a learner waits, beside the records' own method: a fresh interpreter for each script.

python benchmarks/lessons.py [--all] [--records FOLDER]
"""

import argparse
import json
import re
import subprocess
import tempfile
import time
from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from statistics import median
from typing import Any

from baseline import bare_python

from failuremap.course.index import course
from failuremap.judge.case_judge import CaseJudge
from failuremap.model import ROLES, Family
from failuremap.records.exporting import records_of
from failuremap.records.standalone import obstacle
from failuremap.views.form import Form
from failuremap.views.notebook import NotebookLesson

ROUNDS = 7
HEADINGS = (
    "3 scripts", "switch variant", "own input",
    "15 scripts", "first pass", "later pass", "first counterexample",
)  # fmt: skip


def scripts_of(family: Family, published: Path | None) -> list[str]:
    if published and family.record:
        record = json.loads((published / f"{family.record}.json").read_bytes())
        sources = [record["implementations"][role]["source"] for role in ROLES]
        return [re.sub(r"(?m)^N = 1$", f"N = {n}", s) for n in range(1, 6) for s in sources]
    records = records_of(family)
    return [record["implementations"][role]["source"] for record in records for role in ROLES]


def seconds(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def measure(family: Family, published: Path | None, folder: Path) -> list[float]:
    python = bare_python(folder)
    paths = [folder / f"script_{number}.py" for number in range(15)]
    for path, source in zip(paths, scripts_of(family, published), strict=True):
        path.write_text(source, encoding="utf-8")

    def run_scripts(count: int) -> None:
        for path in paths[:count]:
            ran = subprocess.run([python, "-I", path], capture_output=True)
            assert b"observations" in ran.stdout

    lesson = NotebookLesson(family, folder)
    forms = (widget for widget in lesson.show.compare().children if isinstance(widget, Form))
    form = next(form for form in forms if "variant" in form.values)
    variants = cycle([2, 3, 4, 5, 1])

    def use(name: str, **values: object) -> None:
        form._handle_custom_msg({"name": name, "values": values}, [])

    def switch_variant() -> None:
        number = next(variants)
        use("variant", variant=[number - 1, f"Variant {number}"])
        assert form.values["variant"] == number

    def check(role: str, judge: Any = None) -> None:
        verdict = (judge or CaseJudge(family)).verdict(family.programs[role])
        assert verdict.passed == (role == "fixed")

    check("fixed", lesson.judge)
    actions: list[Callable[[], object]] = [
        lambda: run_scripts(3),
        switch_variant,
        lambda: use("run"),
        lambda: run_scripts(15),
        lambda: check("fixed"),
        lambda: check("fixed", lesson.judge),
        lambda: check("attempt"),
    ]
    rounds = [[seconds(action) for action in actions] for _ in range(ROUNDS)]
    return [median(times) for times in zip(*rounds, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true", help="every lesson that can be a script")
    parser.add_argument("--records", type=Path, help="time these published records, not exports")
    options = parser.parse_args()
    print("Medians. Views: times as fast as 3 scripts (goal: 3 or more). Verdicts: cost as a")
    print("multiple of 15 scripts (goals: at most 1 for a pass, at most 3 for a counterexample).\n")
    print("| lesson |", " | ".join(HEADINGS), "|")
    for family in course():
        if family.record or (options.all and not obstacle(family)):
            with tempfile.TemporaryDirectory() as folder:
                three, *views, fifteen, first, later, wrong = measure(
                    family, options.records, Path(folder)
                )
            cells = [f"{three * 1000:.0f} ms", *(f"{three / view:.1f}×" for view in views)]
            cells += [
                f"{fifteen * 1000:.0f} ms",
                *(f"{t / fifteen:.2f}" for t in (first, later, wrong)),
            ]
            print(f"| {family.id} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
