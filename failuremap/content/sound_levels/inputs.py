"""Recordings that swell and fade, from silence to both channels at their limits together."""

from random import Random

from failuremap.awkward import Bound, magnitudes, pick, sizes
from failuremap.frames import Table, table_objection

MOST_SAMPLES, LOWEST, HIGHEST = 600, -32_768, 32_767
PEAKS = (1, 2, 90, 182, 16_384, 23_171, *magnitudes(HIGHEST))
BOUNDS = [
    Bound("samples", lambda recording, _: len(recording["rows"]), most=MOST_SAMPLES, least=1),
    Bound("a block", lambda _, block: block, most=MOST_SAMPLES, least=1),
    Bound("a sample", lambda recording, _: max(map(max, recording["rows"])), most=HIGHEST),
]


def generate(rng: Random) -> tuple[Table, int]:
    is_long = rng.random() < 0.08
    count = pick(rng, sizes(MOST_SAMPLES)[-2:]) if is_long else rng.randint(1, 9)
    block = pick(rng, (100, 256, MOST_SAMPLES) if is_long else (1, 2, 3, 4, 10))
    rows, peak = [], _peak(rng)
    for moment in range(count):
        if moment % block == 0 and rng.random() < 0.4:
            peak = _peak(rng)
        left = pick(rng, (peak, -peak - 1, 0, rng.randint(-peak, peak)))
        rows.append([left, pick(rng, (left, left, -left - 1, 0, rng.randint(-peak, peak)))])
    return {"columns": ["left", "right"], "rows": rows}, block


def _peak(rng: Random) -> int:
    return pick(rng, (1, HIGHEST, pick(rng, PEAKS), pick(rng, PEAKS)))


def validate(recording: object, block: object) -> str | None:
    if type(block) is not int or not 1 <= block <= MOST_SAMPLES:
        return f"A block is a whole number from 1 to {MOST_SAMPLES}."
    sample = range(LOWEST, HIGHEST + 1)
    return table_objection(recording, MOST_SAMPLES, left=sample, right=sample)
