"""What the sandbox adds to a verdict.

python benchmarks/sandbox.py [LESSON...]
"""

import sys
import time
from statistics import median

from without_fork import LESSONS

from failuremap.course.index import course
from failuremap.model import Family
from failuremap.runner.job import runner
from failuremap.runner.process.backend import ProcessRunner
from failuremap.workbook.folder import judge_for

ROUNDS = 7
LEGEND = """\
The lesson's attempt and its fix are judged. Medians without the sandbox, and the multiple with it
(goal: at most 1.1).

first  A new judge, and no process running.
later  The same judge again, as while a learner edits or a class is graded.
"""


def measure(family: Family, confined: bool) -> list[float]:
    runner().close()
    runner().has_sandbox = confined
    judge, times = judge_for(family), []
    for _ in range(2):
        started = time.perf_counter()
        passed = [judge.verdict(family.versions[role]).passed for role in ("attempt", "fixed")]
        times.append(time.perf_counter() - started)
        assert passed == [False, True]
    return times


def main() -> None:
    started = time.perf_counter()
    if problem := ProcessRunner().why_not_confined():
        sys.exit(f"There is nothing to measure: {problem}.")
    print(LEGEND)
    print(f"The probe, once in a process: {(time.perf_counter() - started) * 1000:.0f} ms")
    print("\n| lesson | track | first | confined | later | confined |")
    runner().why_not_confined()
    families = {family.id: family for family in course()}
    for family in (families[name] for name in sys.argv[1:] or LESSONS):
        rounds = [[*measure(family, False), *measure(family, True)] for _ in range(ROUNDS)]
        times = [median(column) for column in zip(*rounds, strict=True)]
        cells = [family.id, family.track]
        for free, confined in zip(times[:2], times[2:], strict=True):
            cells += [f"{free * 1000:.0f} ms", f"{confined / free:.2f}×"]
        print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
