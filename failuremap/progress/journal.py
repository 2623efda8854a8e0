"""The progress file: one JSON object a line, only ever appended to.

A crash can tear at most the line being written, and no database lock can get stuck on a network
home folder.
"""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from json import dumps, loads
from pathlib import Path
from threading import Lock
from typing import Any

from filelock import FileLock, Timeout
from pydantic import AwareDatetime, BaseModel, ConfigDict, ValidationError

FORMAT = 1
PROGRESS_FILE = "progress.jsonl"
LOCK_FILE = ".progress.lock"
_LOCK_SECONDS = 2


class Event(BaseModel):
    model_config = ConfigDict(frozen=True)

    format: int
    time: AwareDatetime
    lesson: str
    event: str
    passed: bool = False
    number: int = 0
    source: str = ""
    fingerprint: str = ""


@dataclass(frozen=True)
class History:
    """`problem` tells the learner about anything that could not be read."""

    events: tuple[Event, ...] = ()
    problem: str = ""


def parse_history(lines: Iterable[bytes]) -> History:
    events, damaged, newer = [], 0, 0
    for line in filter(bytes.strip, lines):
        try:
            data = loads(line)
            if isinstance(data["format"], int) and data["format"] > FORMAT:
                newer += 1
            else:
                events.append(Event.model_validate(data))
        except (ValueError, ValidationError, TypeError, KeyError, RecursionError):
            damaged += 1
    problems = []
    if damaged:
        problems.append(f"{damaged} damaged line(s) of {PROGRESS_FILE} were passed over.")
    if newer:
        problems.append(f"{newer} line(s) of {PROGRESS_FILE} need a newer failuremap.")
    return History(tuple(events), " ".join(problems))


class Journal:
    def __init__(self, folder: Path) -> None:
        self.path = folder / PROGRESS_FILE
        self._unsaved: list[dict[str, Any]] = []
        self._guard = Lock()

    def read(self) -> History:
        try:
            with self.path.open("rb") as file:
                return parse_history(file)
        except FileNotFoundError:
            return History()
        except OSError as error:
            return History(problem=f"{self.path} could not be read: {error.strerror}.")

    def record(self, lesson: str, event: str, **details: Any) -> str:
        """Save an event. Never raises: the answer is empty, or says what was not saved."""
        time = datetime.now(UTC).isoformat(timespec="seconds")
        entry = {"format": FORMAT, "time": time, "lesson": lesson, "event": event, **details}
        with self._guard:
            self._unsaved.append(entry)
            try:
                self._append("".join(dumps(unsaved) + "\n" for unsaved in self._unsaved))
            except (OSError, NotImplementedError) as error:
                cause = (
                    "another program is holding the file"
                    if isinstance(error, Timeout)
                    else getattr(error, "strerror", None) or error
                )
                names = ", ".join(dict.fromkeys(unsaved["event"] for unsaved in self._unsaved))
                return (
                    f"Progress not saved ({names}): {self.path}: {cause}. Earlier progress is "
                    "safe, and this is tried again with your next action in this notebook."
                )
            self._unsaved.clear()
            return ""

    def _append(self, text: str) -> None:
        # Appends are not atomic on Windows or over NFS, hence the lock.
        lock = FileLock(self.path.with_name(LOCK_FILE), timeout=_LOCK_SECONDS)
        with lock, self.path.open("a+b") as file:
            if file.seek(0, os.SEEK_END):
                file.seek(-1, os.SEEK_END)
                if file.read(1) != b"\n":  # Keep a torn line from spoiling this one.
                    text = "\n" + text
            file.write(text.encode("ascii"))
            file.flush()
            os.fsync(file.fileno())
