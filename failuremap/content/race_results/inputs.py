"""Sheets in any order, with ties, late starts and runners who gave up."""

from random import Random
from typing import Any

from failuremap.awkward import Bound, pick, sizes
from failuremap.frames import Table, table_objection

MOST_RUNNERS, LATEST = 300, 86_400
BOUNDS = [
    Bound("runners", lambda sheet: len(sheet["rows"]), most=MOST_RUNNERS, least=1),
    Bound("a finish", lambda sheet: max(row[2] or 0 for row in sheet["rows"]), most=LATEST),
]


def generate(rng: Random) -> tuple[Table]:
    count = pick(rng, sizes(MOST_RUNNERS)[-2:] if rng.random() < 0.1 else (1, 2, 3, 4, 6, 9, 20))
    giving_up = pick(rng, (0, 0.2, 0.5))
    rows = []
    for bib in rng.sample(range(1, pick(rng, (count + 1, 10_000))), count):
        start = pick(rng, (0, 0, 60, 600))
        seconds = pick(rng, (1, 999, 1200, 1200, 1201, rng.randint(900, 4000), LATEST - start))
        rows.append([bib, start, None if rng.random() < giving_up else start + seconds])
    return ({"columns": ["bib", "start", "finish"], "rows": rows},)


def validate(sheet: Any) -> str | None:
    if objection := table_objection(
        sheet, MOST_RUNNERS, bib=range(1, 10_000), start=range(LATEST), finish="anything"
    ):
        return objection
    for _, start, finish in sheet["rows"]:
        if finish is not None and not (type(finish) is int and start < finish <= LATEST):
            return f"A finish is None, or a whole number after its start and up to {LATEST:,}."
    bibs = [row[0] for row in sheet["rows"]]
    return None if len(set(bibs)) == len(bibs) else "Give each runner a bib of their own."
