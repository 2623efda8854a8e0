"""Flashes far apart, close together and at the very end, on traces that do not rest at zero."""

from random import Random

from failuremap.awkward import Bound, magnitudes, pick, sizes

MOST_SAMPLES, WIDEST, MOST_MICROVOLTS = 400, 50, 10_000
BOUNDS = [
    Bound("samples", lambda samples, *_: len(samples), most=MOST_SAMPLES, least=1),
    Bound("the width", lambda _samples, _flashes, width: width, most=WIDEST, least=1),
    Bound("a sample", lambda samples, *_: max(map(abs, samples)), most=MOST_MICROVOLTS),
]


def generate(rng: Random) -> tuple[list[int], list[int], int]:
    is_long = rng.random() < 0.08
    count = pick(rng, sizes(MOST_SAMPLES)[-2:]) if is_long else rng.randint(1, 12)
    peak = pick(rng, (3, 50, pick(rng, magnitudes(MOST_MICROVOLTS)), MOST_MICROVOLTS))
    samples = [
        pick(rng, (peak, -peak)) if rng.random() < 0.1 else rng.randint(-peak, peak)
        for _ in range(count)
    ]
    often = pick(rng, (0.1, 0.3, 0.6, 1))
    flashes = [at for at in range(count) if rng.random() < often]
    return samples, flashes, pick(rng, sizes(WIDEST)[-2:] if is_long else (1, 2, 3, 3, 4, 5))


def validate(samples: object, flashes: object, width: object) -> str | None:
    if type(samples) is not list or not 1 <= len(samples) <= MOST_SAMPLES:
        return f"The trace is a list of 1 to {MOST_SAMPLES} samples."
    if not all(type(sample) is int and abs(sample) <= MOST_MICROVOLTS for sample in samples):
        return f"A sample is a whole number from -{MOST_MICROVOLTS:,} to {MOST_MICROVOLTS:,}."
    if type(flashes) is not list or not all(
        type(at) is int and 0 <= at < len(samples) for at in flashes
    ):
        return "The flashes are a list of positions in the trace, counted from 0."
    if flashes != sorted(set(flashes)):
        return "List each flash once, in rising order."
    if type(width) is not int or not 1 <= width <= WIDEST:
        return f"The width is a whole number from 1 to {WIDEST}."
    return None
