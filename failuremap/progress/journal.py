"""The progress file: one JSON object a line, only ever appended to.

A crash can tear at most the line being written, and no database lock can get stuck on a network
home folder.
"""

import os
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from json import dumps, loads
from pathlib import Path
from threading import Lock
from typing import Any, Literal, Self, get_args

from filelock import FileLock, Timeout
from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, model_validator

FORMAT = 2
# Only these are written as format 2, so a release that reads format 1 still gets all the others.
SkillEvent = Literal["reduce", "probe", "rule_out", "bisect", "profile", "invariant", "patches"]
PROGRESS_FILE = "progress.jsonl"
LOCK_FILE = ".progress.lock"
_LOCK_SECONDS = 2
_LINES_NAMED = 5

# Kept by file, because running a notebook's first cell again makes a new Journal.
_UNSAVED: defaultdict[Path, list[dict[str, Any]]] = defaultdict(list)
_GUARD = Lock()


class Event(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True)

    format: int = Field(ge=1)
    # The bounds leave room to add a review interval, and to convert to local time anywhere.
    time: AwareDatetime = Field(
        strict=False, gt=datetime(1971, 1, 1, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC)
    )
    lesson: str
    event: (
        Literal[
            "predict", "break", "trace", "review", "hint", "verdict", "guard", "reveal", "debrief"
        ]
        | SkillEvent
    )
    passed: bool = False
    number: int = 0
    source: str = ""
    files: dict[str, str | None] = {}
    fingerprint: str = ""
    answer: str = ""
    expected: str = ""
    approve: Any = None
    repeat: bool = False
    presenter: bool = False

    @model_validator(mode="after")
    def _verdict_has_a_result(self) -> Self:
        if self.event == "verdict" and "passed" not in self.model_fields_set:
            raise ValueError("a verdict must say whether it passed")
        return self


@dataclass(frozen=True)
class History:
    """`problem` tells the learner about anything that could not be read."""

    events: tuple[Event, ...] = ()
    problem: str = ""


def parse_history(lines: Iterable[bytes]) -> History:
    events, damaged, newer = [], [], 0
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            data = loads(line)
            if isinstance(data["format"], int) and data["format"] > FORMAT:
                newer += 1
            else:
                events.append(Event.model_validate(data))
        except (ValueError, TypeError, KeyError, RecursionError):
            damaged.append(str(number))
    problems = []
    if damaged:
        named = ", ".join(damaged[:_LINES_NAMED]) + (", …" if damaged[_LINES_NAMED:] else "")
        problems.append(
            f"{len(damaged)} damaged line(s) of {PROGRESS_FILE} were passed over: line {named}."
        )
    if newer:
        problems.append(f"{newer} line(s) of {PROGRESS_FILE} need a newer failuremap.")
    return History(tuple(events), " ".join(problems))


class Journal:
    def __init__(self, folder: Path) -> None:
        self.path = folder / PROGRESS_FILE

    def read(self) -> History:
        try:
            return parse_history(self.path.read_bytes().splitlines())
        except FileNotFoundError:
            return History()
        except OSError as error:
            return History(problem=f"{self.path} could not be read: {error.strerror}.")

    def record(self, lesson: str, event: str, **details: Any) -> str:
        """Save an event. Never raises: the answer is empty, or says what was not saved."""
        time = datetime.now(UTC).isoformat(timespec="seconds")
        format_ = FORMAT if event in get_args(SkillEvent) else 1
        entry = {"format": format_, "time": time, "lesson": lesson, "event": event, **details}
        with _GUARD:
            waiting = _UNSAVED[self.path]
            waiting.append(entry)
            try:
                self._append("".join(dumps(unsaved, default=repr) + "\n" for unsaved in waiting))
            except (OSError, NotImplementedError) as error:
                cause = (
                    "another program is holding the file"
                    if isinstance(error, Timeout)
                    else getattr(error, "strerror", None) or error
                )
                names = ", ".join(dict.fromkeys(unsaved["event"] for unsaved in waiting))
                return (
                    f"Progress not saved ({names}): {self.path}: {cause}. Earlier progress is "
                    "safe, and this is tried again with your next action in this notebook."
                )
            waiting.clear()
            return ""

    def _append(self, text: str) -> None:
        # Appends are not atomic on Windows or over NFS, hence the lock.
        lock = FileLock(self.path.with_name(LOCK_FILE), timeout=_LOCK_SECONDS)
        with lock, self.path.open("a+b", buffering=0) as file:
            if size := file.seek(0, os.SEEK_END):
                file.seek(-1, os.SEEK_END)
                if file.read(1) != b"\n":  # Keep a torn line from spoiling this one.
                    text = "\n" + text
            left = text.encode("ascii")
            try:
                while left:
                    left = left[file.write(left) :]
                os.fsync(file.fileno())
            except BaseException:
                # All of it will be written again, so no part may stay and count twice.
                with suppress(OSError):
                    file.truncate(size)
                raise
