"""One value as text, made as safely as a recording is."""

from typing import Any

from failuremap.debugger.recording.events import Event
from failuremap.debugger.recording.heap import Heap
from failuremap.debugger.recording.replay import Replay


def text_of(value: Any, limit: int) -> str:
    events: list[Event] = []
    heap = Heap(events.append)
    recorded = heap.value_of(value)
    heap.update()
    replay = Replay(events)
    list(replay)
    return replay.text(recorded, limit)
