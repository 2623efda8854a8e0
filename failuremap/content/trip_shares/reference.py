import numpy as np


def without_joyrides(trips: np.ndarray) -> np.ndarray:
    counted = trips.astype(np.float64)
    np.fill_diagonal(counted, 0)
    return counted


def departures(trips: np.ndarray) -> np.ndarray:
    totals = trips.sum(axis=1, keepdims=True)
    return np.maximum(totals, 1)  # An idle dock must not divide by zero.


def shares(trips: np.ndarray) -> np.ndarray:
    counted = without_joyrides(trips)
    return 100 * counted / departures(counted)
