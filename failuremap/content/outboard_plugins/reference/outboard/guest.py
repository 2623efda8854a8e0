"""The program that runs in the plug-in's process. It cannot import the rest of the package."""

import json
import os
import sys
from typing import Any


def perform(request: dict[str, Any], names: dict[str, Any]) -> Any:
    if "load" in request:
        exec(compile(request["load"], "<plug-in>", "exec"), names)
        return None
    if request["call"] not in names:
        raise NameError(f"the plug-in has no function {request['call']}")
    return names[request["call"]](*request["args"])


def answer(line: bytes, names: dict[str, Any]) -> str:
    try:
        return json.dumps({"ok": True, "value": perform(json.loads(line), names)})
    except Exception as error:
        return json.dumps({"ok": False, "kind": type(error).__name__, "message": str(error)})


def serve() -> None:
    # Keep the real standard output for replies, where the plug-in cannot garble them.
    replies = os.dup(1)
    os.dup2(2, 1)
    names: dict[str, Any] = {"__name__": "plugin"}
    with open(replies, "wb") as channel:
        channel.write(b'{"ok": true, "value": "ready"}\n')
        channel.flush()
        for line in sys.stdin.buffer:
            channel.write(answer(line, names).encode() + b"\n")
            channel.flush()


if __name__ == "__main__":
    serve()
