"""Each variant has the three complaints, a case beside each, and an ordinary night."""

from typing import Any


def in_turn(stem: str, count: int, takes: int) -> list[list[Any]]:
    return [[f"{stem}{n + 1}", "db", 1, n * takes, (n + 1) * takes, "done"] for n in range(count)]


def waiting_mail(count: int, rounds: int, step: int = 1) -> list[list[Any]]:
    """The pool has no worker while the queue is reordered, and then two letters are sent."""
    return [
        [0, "resize", "web", 0],
        [0, "add", f"mail*{count}", "web", 5],
        *([turn, "prioritise", f"mail*{count}", 5 - turn * step] for turn in range(1, rounds + 1)),
        [30, "resize", "web", 1],
        [35, "resize", "web", 0],
    ]


TWO_LETTERS = [["mail1", "web", 1, 30, 35, "done"], ["mail2", "web", 1, 35, 40, "done"]]


def variant(n: int) -> list[tuple[Any, ...]]:
    loads = [[0, "resize", "db", 1], [0, "add", f"load*{11 + n}", "db", 5, {"limit": 240}]]
    long_jobs = [
        [0, "resize", "db", 3],
        [0, "add", "dump", "db", 40],
        [0, "add", "index", "db", 30 + n],
        [0, "add", "vacuum", "db", 50],
        [2, "add", "report", "db", 10],
        [5, "resize", "db", 2],
        [8, "prioritise", "report", 1],
        [10, "resize", "db", 1],
    ]
    their_runs = [
        ["dump", "db", 1, 0, 40, "done"],
        ["index", "db", 2, 0, 30 + n, "done"],
        ["vacuum", "db", 3, 0, 50, "done"],
    ]
    return [
        (
            "an ordinary night",
            [
                [0, "resize", "db", 2],
                [0, "add", "dump", "db", 9 + n, {"tries": 2, "fails": 1}],
                [0, "add", "upload", "db", 4, {"after": ["dump"]}],
                [3, "add", "vacuum", "db", 45, {"limit": 5}],
            ],
            [
                ["dump", "db", 1, 0, 9 + n, "failed"],
                ["vacuum", "db", 2, 3, 8, "timed out"],
                ["dump", "db", 1, 10 + n, 19 + 2 * n, "done"],
                ["upload", "db", 1, 19 + 2 * n, 23 + 2 * n, "done"],
            ],
        ),
        ("the nightly loads", loads, in_turn("load", 11 + n, 5)),
        (
            "the loads, and a morning report",
            [*loads, [200, "add", "report", "db", 10, {"priority": 1}]],
            [*in_turn("load", 11 + n, 5), ["report", "db", 1, 200, 210, "done"]],
        ),
        ("a newsletter on hold", waiting_mail(100 - n, 3), TWO_LETTERS),
        ("a newsletter long on hold", waiting_mail(20 + n, 26), TWO_LETTERS),
        ("a newsletter that keeps its priority", waiting_mail(30 + n, 12, step=0), TWO_LETTERS),
        (
            "the night of the spoilt report",
            [*long_jobs, [20, "resize", "db", 3]],
            [*their_runs, ["report", "db", 2, 30 + n, 40 + n, "done"]],
        ),
        (
            "a quiet end to the night",
            [*long_jobs, [12, "add", "backup", "db", 30, {"priority": 0}]],
            [*their_runs, ["backup", "db", 1, 40, 70, "done"], ["report", "db", 1, 70, 80, "done"]],
        ),
    ]


VARIANTS = [variant(n) for n in range(1, 6)]
