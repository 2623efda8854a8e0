from typing import Any

from failuremap.frames import Table, frame, picked


def observe(program: Any, sheet: Table) -> Table:
    return picked(program.results(frame(sheet)), "bib", "seconds", "place")
