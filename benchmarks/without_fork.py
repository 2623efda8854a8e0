"""A failing check where there is no `fork`, as on Windows, beside the same check with it.

python benchmarks/without_fork.py [LESSON...]
"""

import os
import sys
import time
from statistics import median

import psutil
from lessons import seconds

from failuremap.course.index import course
from failuremap.model import Family, Verdict
from failuremap.runner.job import runner
from failuremap.runner.process import backend
from failuremap.workbook.folder import judge_for

LESSONS = (
    "undeliverable-mail", "busy-room-looks-free", "we-had-no-pie", "summary-under-bank",
    "total-falls-short", "switch-never-syncs",
)  # fmt: skip
ROUNDS = 3
LEGEND = """\
The lesson's attempt is judged. Medians, and the multiple of the forked time (goal: at most 3).

first    A new judge, and no process running: nothing is warm, on either side.
later    The same judge again, once the runner has come to rest, as while a learner edits. The
         forking helpers are warm, and so are the three spare interpreters.
at once  The same judge again, with no pause in which to start spares.
"""


def wait_for_rest() -> None:
    def work_done() -> float:
        return sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children())

    before = None
    while before != (before := work_done()):
        time.sleep(0.15)


def measure(family: Family, fork: bool, verdicts: list[Verdict]) -> list[float]:
    backend.USE_FORK = fork
    runner().close()
    judge = judge_for(family)

    def check() -> None:
        verdicts.append(judge.verdict(family.versions["attempt"]))

    first = seconds(check)
    wait_for_rest()
    return [first, seconds(check), seconds(check)]


def main() -> None:
    if not hasattr(os, "fork"):
        sys.exit("This system has no fork to compare with.")
    families = {family.id: family for family in course()}
    print(LEGEND)
    print("| lesson | track | first | without | later | without | at once | without | identical |")
    for family in (families[name] for name in sys.argv[1:] or LESSONS):
        verdicts: list[Verdict] = []
        rounds = [
            [*measure(family, True, verdicts), *measure(family, False, verdicts)]
            for _ in range(ROUNDS)
        ]
        assert {(one.status, one.behaviour) for one in verdicts} == {
            ("failed", verdicts[0].behaviour)
        }
        times = [median(column) for column in zip(*rounds, strict=True)]
        cells = [family.id, family.track]
        for forked, without in zip(times[:3], times[3:], strict=True):
            cells += [f"{forked * 1000:.0f} ms", f"{without / forked:.1f}×"]
        # Shrinking has a time limit, so on a busy machine it may stop at different inputs.
        cells.append("yes" if all(one == verdicts[0] for one in verdicts) else "no")
        print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
