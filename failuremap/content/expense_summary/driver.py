from typing import Any

from failuremap.frames import Table, frame, picked


def observe(program: Any, claims: Table) -> Table:
    given = frame(claims).astype({"department": object, "project": object})
    summary = program.summarise(given)
    return picked(summary, "department", "project", "pence", "department_pence", any_order=True)
