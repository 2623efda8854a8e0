from collections.abc import Callable
from functools import partial

Sample = dict[str, int]
Rule = tuple[str, str, int]
Alarm = tuple[str, Callable[[Sample], bool]]


def crosses(metric: str, side: str, limit: int, sample: Sample) -> bool:
    if metric not in sample:
        return False
    if side == "above":
        return sample[metric] > limit
    return sample[metric] < limit


def build_alarms(rules: list[Rule]) -> list[Alarm]:
    alarms: list[Alarm] = []
    for metric, side, limit in rules:
        message = f"{metric} {side} {limit}"
        fires = partial(crosses, metric, side, limit)
        alarms.append((message, fires))
    return alarms


def alerts(alarms: list[Alarm], sample: Sample) -> list[str]:
    return [message for message, fires in alarms if fires(sample)]


def solve(rules: list[Rule], samples: list[Sample]) -> list[list[str]]:
    alarms = build_alarms(rules)
    return [alerts(alarms, sample) for sample in samples]
