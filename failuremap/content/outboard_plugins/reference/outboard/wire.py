"""The application's side of the protocol: one line of JSON out, and one line back."""

import json
from collections.abc import Sequence
from typing import Any

from .errors import PluginError


def load_request(source: str) -> bytes:
    return _line({"load": source})


def call_request(function: str, args: Sequence[Any]) -> bytes:
    return _line({"call": function, "args": list(args)})


def value_of(line: bytes) -> Any:
    reply = json.loads(line)
    if not reply["ok"]:
        raise PluginError(reply["kind"], reply["message"])
    return reply["value"]


def _line(request: dict[str, Any]) -> bytes:
    return json.dumps(request).encode() + b"\n"
