"""The speed of `failuremap grade` against merely starting a kernel for each hand-in.

python benchmarks/grading.py            the ratio for 30 synthetic hand-ins
python benchmarks/grading.py --scaling  also up to 300 learners with 10 lessons (takes minutes)
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import click
import nbformat
from jupyter_client.manager import start_new_kernel

from failuremap.catalog.course import course
from failuremap.lesson.cells import REPAIR_TAG
from failuremap.model import Family
from failuremap.workbook.folder import update_folder

LEARNERS = 30
ROLES = ("fixed", "fixed", "fixed", "attempt", "broken")
ENDLESS = "def solve(*arguments):\n    while True:\n        pass\n"


def write_class(folder: Path, learners: int, families: Sequence[Family]) -> int:
    """Write hand-ins in which no two programs are alike, and say how many should pass."""
    workbook, passing = folder / ".workbook", 0
    update_folder(workbook)
    for index, family in enumerate(families):
        notebook = nbformat.read(workbook / family.notebook, as_version=4)
        (repair,) = (c for c in notebook.cells if REPAIR_TAG in c.metadata.get("tags", ()))
        for number in range(learners):
            role = ROLES[number % len(ROLES)]
            repair.source = f"{family.programs[role]}\nLEARNER = {number}\n"
            if (index, number) == (0, learners // 2):
                role, repair.source = "endless", ENDLESS
            passing += role == "fixed"
            path = folder / f"synthetic-{number:03}" / family.notebook
            path.parent.mkdir(exist_ok=True)
            path.write_text(json.dumps(notebook), encoding="utf-8")
    return passing


def seconds_to_grade(learners: int, lessons: int) -> float:
    """The whole command, from the start of its interpreter."""
    with tempfile.TemporaryDirectory() as folder:
        passing = write_class(Path(folder), learners, course()[:lessons])
        command = [sys.executable, "-m", "failuremap", "grade", folder, "--json"]
        start = time.perf_counter()
        run = subprocess.run(command, stdout=subprocess.PIPE, check=False)
        seconds = time.perf_counter() - start
    lines = [json.loads(line) for line in run.stdout.splitlines()]
    found = (
        len(lines),
        sum(x["passed"] for x in lines),
        sum("timed out" in x["reason"] for x in lines),
    )
    if found != (learners * lessons, passing, 1):
        raise click.ClickException(f"Wrong results: (lines, passed, timed out) is {found}.")
    return seconds


def seconds_to_start_kernels(count: int) -> float:
    """One after another, each until it answers. Ending them is not counted."""
    seconds = 0.0
    for _ in range(count):
        start = time.perf_counter()
        manager, client = start_new_kernel(kernel_name="python3", stderr=subprocess.DEVNULL)
        seconds += time.perf_counter() - start
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    return seconds


@click.command(help=__doc__)
@click.option("--scaling", is_flag=True)
def main(scaling: bool) -> None:
    grading, kernels = seconds_to_grade(LEARNERS, 1), seconds_to_start_kernels(LEARNERS)
    click.echo(f"Grading {LEARNERS} distinct hand-ins, one an endless loop: {grading:.2f} s")
    click.echo(f"Starting {LEARNERS} kernels: {kernels:.2f} s")
    click.echo(f"Ratio: {kernels / grading:.1f} (the goal is at least 5)")
    for learners in (30, 100, 300) if scaling else ():
        seconds = seconds_to_grade(learners, 10)
        each = 1000 * seconds / (learners * 10)
        click.echo(
            f"{learners:>3} learners, 10 lessons: {seconds:6.1f} s, {each:.0f} ms a notebook"
        )


if __name__ == "__main__":
    main()
