from typing import Any

import numpy as np


def observe(program: Any, samples: list[int], flashes: list[int], width: int) -> Any:
    trace = np.array(samples, dtype=np.float64)
    response = program.response(trace, flashes, width)
    return {"response": [float(mean) for mean in response], "trace": trace.tolist()}
