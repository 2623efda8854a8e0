from typing import Any

from failuremap.frames import Table, frame, picked


def observe(program: Any, log: Table) -> Table:
    return picked(program.monthly(frame(log)), "month", "mm", any_order=True)
