from typing import Any

import numpy as np

from failuremap.frames import Table


def observe(program: Any, recording: Table, block: int) -> Table:
    left, right = np.array(recording["rows"], dtype=np.int16).T.copy()
    levels = program.levels(left, right, block)
    # The last digits of a logarithm differ between machines.
    rows = [[number, round(float(level), 6)] for number, level in enumerate(levels, start=1)]
    return {"columns": ["block", "decibels"], "rows": rows}
