"""Recording a program in a child, and passing each step on before it runs."""

from collections.abc import Mapping
from contextlib import AbstractContextManager

from failuremap.runner.child.wire import Channel


def tracing(channel: Channel, files: Mapping[str, str]) -> AbstractContextManager[None]:
    """All that runs inside it, however often it is entered, makes one recording."""
    from failuremap.debugger.recording.recorder import Recorder  # Few jobs need it.

    code = {name: text for name, text in files.items() if name.endswith(".py") and text.strip()}
    return Recorder(code, lambda events: channel.send("Stepped", events))
