from typing import Any

import numpy as np

from failuremap.frames import Table


def observe(program: Any, trips: Table) -> Table:
    docks = trips["columns"][1:]
    counts = np.array([row[1:] for row in trips["rows"]], dtype=np.int64)
    shares = np.asarray(program.shares(counts), dtype=np.float64).tolist()
    rows = [[dock, *row] for dock, row in zip(docks, shares, strict=True)]
    return {"columns": ["from", *docks], "rows": rows}
