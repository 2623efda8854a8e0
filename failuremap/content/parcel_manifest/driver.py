from typing import Any

from failuremap.frames import Table, picked


def observe(program: Any, parcels: Table) -> Table:
    export = "".join(
        ",".join("" if cell is None else str(cell) for cell in line) + "\n"
        for line in (parcels["columns"], *parcels["rows"])
    )
    return picked(program.manifest(export), "country", "postcode", "grams")
