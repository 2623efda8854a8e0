import numpy as np

QUIETEST = 1.0


def mix(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    return np.add(left, right, dtype=np.float64)


def power(sound: np.ndarray) -> float:
    return float(np.mean(sound**2))


def decibels(mean_square: float) -> float:
    return float(10 * np.log10(max(mean_square, QUIETEST)))


def levels(left: np.ndarray, right: np.ndarray, block: int) -> list[float]:
    sound = mix(left, right)
    starts = range(0, len(sound), block)
    return [decibels(power(sound[at : at + block])) for at in starts]
