from typing import Any

from failuremap.driving import replay


def observe(program: Any, lists: dict[str, list[str]], messages: list[list[str]]) -> list[Any]:
    return replay(program.MailRoom(lists), [["send", *message] for message in messages])
