"""The speed of `failuremap grade` against a kernel for each hand-in.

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

from failuremap.core.files import write_whole
from failuremap.course.index import course
from failuremap.model import Family, Program
from failuremap.model.repair_cell import REPAIR_TAG
from failuremap.notebook.install import update_folder
from failuremap.workbook.folder import Workbook, judge_for

LEARNERS = 30
ROLES = ("fixed", "fixed", "fixed", "attempt", "broken")
ENDLESS = "def solve(*arguments):\n    while True:\n        pass\n"
# pytest exits with 0 or 1 if it ran the tests. Other plugins here would only slow the baseline.
RUN_TESTS = """
import os, pytest
os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
assert pytest.main(["-q", "--exitfirst"]) in (0, 1)
"""


def write_class(folder: Path, learners: int, families: Sequence[Family], loop: bool) -> int:
    """Write hand-ins in which no two programs are alike, and say how many should pass."""
    workbook, passing = folder / ".workbook", 0
    Workbook(workbook).write_settings(lessons=[family.id for family in families], presenter=False)
    update_folder(workbook)
    for number in range(learners):
        hand_in = shutil.copytree(workbook, folder / f"synthetic-{number:03}")
        for index, family in enumerate(families):
            role = ROLES[number % len(ROLES)]
            is_endless = loop and (index, number) == (0, learners // 2)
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


def seconds_to_grade(learners: int, families: Sequence[Family], loop: bool = True) -> float:
    """The whole command, from the start of its interpreter."""
    with tempfile.TemporaryDirectory() as folder:
        passing = write_class(Path(folder), learners, families, loop)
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
    if found != (learners * len(families), passing, loop):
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


def seconds_to_test_in_kernels(family: Family) -> float:
    """For each hand-in, start a kernel and run the verdict's pytest tests in it.

    That is less than `grade` does, which also tries the generated inputs.
    """
    seconds, limit = 0.0, family.contract.limits.seconds
    tests = judge_for(family).suite.with_tests(family.starter).tests
    with tempfile.TemporaryDirectory() as folder:
        write_class(Path(folder), LEARNERS, [family], loop=True)
        for number, project in enumerate(sorted(Path(folder).glob(f"synthetic-*/{family.id}"))):
            for name, text in tests.items():
                write_whole(project / name, text)
            start = time.perf_counter()
            manager, client = start_new_kernel(
                kernel_name="python3", cwd=project, stderr=subprocess.DEVNULL
            )
            try:
                if number == LEARNERS // 2:  # The endless loop would be stopped at the limit.
                    seconds += limit
                elif client.execute(RUN_TESTS, reply=True)["content"]["status"] != "ok":
                    raise click.ClickException(f"pytest could not run the tests in {project}.")
                seconds += time.perf_counter() - start
            finally:
                client.stop_channels()
                manager.shutdown_kernel(now=True)
    return seconds


def compare(what: str, seconds: float, baseline: float) -> None:
    click.echo(f"  {what}: {seconds:.2f} s, {baseline / seconds:.1f} times as fast")


@click.command(help=__doc__)
@click.option("--scaling", is_flag=True)
def main(scaling: bool) -> None:
    functions, projects = ([f for f in course() if f.track == t] for t in ("functions", "projects"))
    kernels = seconds_to_start_kernels(LEARNERS)
    click.echo(f"Starting {LEARNERS} kernels: {kernels:.2f} s")
    click.echo(f"Grading {LEARNERS} distinct hand-ins of {functions[0].id} (the goal is 10 times):")
    compare("one an endless loop", seconds_to_grade(LEARNERS, functions[:1]), kernels)
    compare("none an endless loop", seconds_to_grade(LEARNERS, functions[:1], False), kernels)
    tests = seconds_to_test_in_kernels(projects[0])
    click.echo(f"Starting {LEARNERS} kernels and running a project's tests in each: {tests:.2f} s")
    click.echo(f"Grading {LEARNERS} distinct hand-ins of {projects[0].id} (the goal is 3 times):")
    compare("one an endless loop", seconds_to_grade(LEARNERS, projects[:1]), tests)
    for learners in (30, 100, 300) if scaling else ():
        seconds = seconds_to_grade(learners, functions[:10])
        each = 1000 * seconds / (learners * 10)
        click.echo(
            f"{learners:>3} learners, 10 lessons: {seconds:6.1f} s, {each:.0f} ms a notebook"
        )


if __name__ == "__main__":
    main()
