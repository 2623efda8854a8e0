from typing import Any

from failuremap.driving import replay


def observe(program: Any, picture: list[str], steps: list[list[Any]]) -> Any:
    return replay(program.Sprite(picture), [*steps, ["show"]])[-1]
