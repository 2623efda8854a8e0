"""The speed of `failuremap grade` against merely starting a kernel for each hand-in.

python benchmarks/grading.py            the ratios for 30 synthetic notebooks and 30 projects
python benchmarks/grading.py --scaling  also up to 300 learners with 10 lessons (takes minutes)
"""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import click
from jupyter_client.manager import start_new_kernel

from failuremap.course.index import course
from failuremap.model import Family, Program
from failuremap.model.repair_cell import REPAIR_TAG
from failuremap.notebook.install import update_folder
from failuremap.workbook.folder import Workbook

LEARNERS = 30
ROLES = ("fixed", "fixed", "fixed", "attempt", "broken")
ENDLESS = "def solve(*arguments):\n    while True:\n        pass\n"


def write_class(folder: Path, learners: int, families: Sequence[Family]) -> int:
    """Write hand-ins in which no two programs are alike, and say how many should pass."""
    workbook, passing = folder / ".workbook", 0
    Workbook(workbook).write_settings(lessons=[family.id for family in families], presenter=False)
    update_folder(workbook)
    for number in range(learners):
        hand_in = shutil.copytree(workbook, folder / f"synthetic-{number:03}")
        for index, family in enumerate(families):
            role = ROLES[number % len(ROLES)]
            is_endless = (index, number) == (0, learners // 2)
            passing += role == "fixed" and not is_endless
            endless = ENDLESS + "solve()\n" * bool(family.files)
            ending = endless if is_endless else f"LEARNER = {number}\n"
            save_repair(hand_in, family, family.versions[role], ending)
    return passing


def save_repair(hand_in: Path, family: Family, program: Program, ending: str) -> None:
    if family.files:
        edited = family.faulty[0].file
        for name, text in program.code.items():
            text += f"\n{ending}" * (name == edited)
            (hand_in / family.id / name).write_text(text, encoding="utf-8")
        return
    notebook = json.loads((hand_in / family.notebook).read_bytes())
    (repair,) = (c for c in notebook["cells"] if REPAIR_TAG in c["metadata"].get("tags", ()))
    repair["source"] = f"{program.text}\n{ending}"
    (hand_in / family.notebook).write_text(json.dumps(notebook), encoding="utf-8")


def seconds_to_grade(learners: int, families: Sequence[Family]) -> float:
    """The whole command, from the start of its interpreter."""
    with tempfile.TemporaryDirectory() as folder:
        passing = write_class(Path(folder), learners, families)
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
    if found != (learners * len(families), passing, 1):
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
    functions, projects = ([f for f in course() if f.track == t] for t in ("functions", "projects"))
    kernels = seconds_to_start_kernels(LEARNERS)
    click.echo(f"Starting {LEARNERS} kernels: {kernels:.2f} s")
    click.echo(f"Grading {LEARNERS} distinct hand-ins, one an endless loop (the goal is 5 times):")
    for family in (functions[0], projects[0]):
        seconds = seconds_to_grade(LEARNERS, [family])
        click.echo(
            f"  {family.track}, {family.id}: {seconds:.2f} s, {kernels / seconds:.1f} times as fast"
        )
    for learners in (30, 100, 300) if scaling else ():
        seconds = seconds_to_grade(learners, functions[:10])
        each = 1000 * seconds / (learners * 10)
        click.echo(
            f"{learners:>3} learners, 10 lessons: {seconds:6.1f} s, {each:.0f} ms a notebook"
        )


if __name__ == "__main__":
    main()
