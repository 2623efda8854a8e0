from typing import Any

from failuremap.driving import replay


def observe(program: Any, steps: list[list[Any]]) -> list[Any]:
    results = replay(program.Till(), steps)
    return [result for step, result in zip(steps, results, strict=True) if step[0] == "bill"]
