import numpy as np


def sweep_at(trace: np.ndarray, flash: int, width: int) -> np.ndarray:
    return trace[flash : flash + width]


def levelled(sweep: np.ndarray) -> np.ndarray:
    return sweep - sweep[0]


def response(
    trace: np.ndarray,
    flashes: list[int],
    width: int,
) -> np.ndarray:
    total, count = np.zeros(width), 0
    for flash in flashes:
        sweep = sweep_at(trace, flash, width)
        if len(sweep) == width:
            total += levelled(sweep)
            count += 1
    return total / max(count, 1)
