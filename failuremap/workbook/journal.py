"""The progress files: one JSON object a line, only ever appended to.

A crash can tear at most the line being written, and no database lock can get stuck on a network
home folder. A browser has no locks at all, so there each kernel has a file of its own; so has
one that cannot get the lock.
"""

import os
import uuid
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from json import dumps, loads
from pathlib import Path, PurePath
from threading import Lock
from typing import Any, Self

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, model_validator

from failuremap.core.backend import backend
from failuremap.core.files import locked
from failuremap.core.text import counted
from failuremap.steps import STEP_OF_EVENT

FORMAT = 3
RESET = "reset"
PROGRESS_FILE = "progress.jsonl"
PROGRESS_FOLDER = "progress"
LOCK_FILE = ".progress.lock"
_LOCK_SECONDS = 2
_LINES_NAMED = 5

# Kept by file, because running a notebook's first cell again makes a new Journal.
_UNSAVED: defaultdict[Path, list[dict[str, Any]]] = defaultdict(list)
_GUARD = Lock()


class Event(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, defer_build=not backend().has_threads)

    format: int = Field(ge=1)
    # The bounds leave room to add a review interval, and to convert to local time anywhere.
    time: AwareDatetime = Field(
        strict=False, gt=datetime(1971, 1, 1, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC)
    )
    lesson: str
    event: str
    passed: bool = False
    reason: str = ""
    number: int = 0
    source: str = ""
    files: dict[str, str | None] = {}
    checks_hash: str = Field("", alias="fingerprint")
    fault_hash: str = Field("", alias="puzzle")
    answer: str = ""
    expected: str = ""
    approve: Any = None
    repeat: bool = False
    presenter: bool = False

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if self.event != RESET and self.event not in STEP_OF_EVENT:
            raise ValueError("no step has this event")
        if self.event == "verdict" and "passed" not in self.model_fields_set:
            raise ValueError("a verdict must say whether it passed")
        return self


@dataclass(frozen=True)
class History:
    """`problem` tells the learner about anything that could not be read."""

    events: tuple[Event, ...] = ()
    problem: str = ""


def parse_history(lines: Iterable[bytes], name: str = PROGRESS_FILE) -> History:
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
            f"Passed over {counted(len(damaged), 'damaged line')} of {name}: line {named}."
        )
    if newer:
        problems.append(f"A newer failuremap is needed for {counted(newer, 'line')} of {name}.")
    return History(tuple(events), " ".join(problems))


def merged(histories: Iterable[History]) -> History:
    """Events go by time, and then by the order of their files and lines.

    Files may be copies of each other, so an event counts as often as any one file has it.
    """
    events, problems, counted = [], [], Counter[str]()
    for history in histories:
        in_this_file = Counter[str]()
        for event in history.events:
            in_this_file[key := repr(event)] += 1
            if in_this_file[key] > counted[key]:
                events.append(event)
        counted |= in_this_file
        problems.append(history.problem)
    events.sort(key=lambda event: event.time)
    return History(tuple(events), " ".join(dict.fromkeys(filter(None, problems))))


def is_progress_file(path: PurePath) -> bool:
    """`path` counts from the top of the workbook."""
    is_further = path.parent.parts == (PROGRESS_FOLDER,) and path.match("progress*.jsonl")
    return is_further or path.parts == (PROGRESS_FILE,)


def further_file(folder: Path, mark: str) -> Path:
    return folder / PROGRESS_FOLDER / f"progress-{mark}.jsonl"


class Journal:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.path = folder / PROGRESS_FILE

    def files(self) -> list[Path]:
        """The first may not exist."""
        try:
            names = sorted(os.listdir(self._folder / PROGRESS_FOLDER))
        except (FileNotFoundError, NotADirectoryError):
            names = []
        further = filter(is_progress_file, (PurePath(PROGRESS_FOLDER, name) for name in names))
        return [self.path, *(self._folder / path for path in further)]

    def read(self) -> History:
        try:
            return merged(map(self._read, self.files()))
        except OSError as error:
            return merged([self._read(self.path), _unreadable(error)])

    def _read(self, path: Path) -> History:
        name = path.relative_to(self._folder).as_posix()
        try:
            return parse_history(backend().read_journal(path).splitlines(), name)
        except FileNotFoundError:
            return History()
        except OSError as error:
            return _unreadable(error)

    def record(self, lesson: str, event: str, **details: Any) -> str:
        """Save an event. Never raises: the answer is empty, or says what was not saved."""
        time = datetime.now(UTC).isoformat(timespec="milliseconds")
        entry = {"format": FORMAT, "time": time, "lesson": lesson, "event": event, **details}
        with _GUARD:
            waiting = _UNSAVED[self.path]
            waiting.append(entry)
            try:
                self._append("".join(dumps(unsaved, default=repr) + "\n" for unsaved in waiting))
            except (OSError, NotImplementedError) as error:
                cause = getattr(error, "strerror", None) or error
                names = ", ".join(dict.fromkeys(unsaved["event"] for unsaved in waiting))
                return (
                    f"Progress not saved ({names}): {self.path}: {cause}. Earlier progress is "
                    "safe, and this is tried again with your next action in this notebook."
                )
            waiting.clear()
            return ""

    def _append(self, text: str) -> None:
        if backend().has_file_locks:
            with ExitStack() as held:
                try:  # Appends are not atomic on Windows or over NFS, hence the lock.
                    held.enter_context(locked(self._folder / LOCK_FILE, _LOCK_SECONDS))
                except TimeoutError:
                    pass
                else:
                    return _append_to(self.path, text)
        own = further_file(self._folder, _kernel_mark())
        own.parent.mkdir(exist_ok=True)
        _append_to(own, text)


def _append_to(path: Path, text: str) -> None:
    with path.open("a+b", buffering=0) as file:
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


@cache
def _kernel_mark() -> str:
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{uuid.uuid4().hex[:8]}"


def _unreadable(error: OSError) -> History:
    return History(problem=f"{error.filename} could not be read: {error.strerror}.")
