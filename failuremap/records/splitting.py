"""A train and a test set that never part a family or an evaluation group. Nothing is run."""

import hashlib
import os
import sys
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, NamedTuple

from failuremap.core.errors import InputError
from failuremap.records.format import Record, as_line

SIDES = ("train", "test")
_OPEN_FILES = "/proc/self/fd"


@dataclass(frozen=True)
class Side:
    path: Path
    records: int
    families: int
    groups: int


class _Spooled(NamedTuple):
    """Sorts by content, so that the files do not depend on the order of the input."""

    id: str
    digest: bytes
    offset: int
    family: str
    group: str


def split_paths(folder: Path) -> list[Path]:
    return [folder / f"{side}.jsonl" for side in SIDES]


def write_split(records: Iterable[Record], fraction: float, seed: int, folder: Path) -> list[Side]:
    folder.mkdir(parents=True, exist_ok=True)
    paths = split_paths(folder)
    _remove_drafts(paths)  # An earlier run's, which must not be read as records.
    with ExitStack() as stack:
        stack.callback(_remove_drafts, paths)
        # The system itself removes this file, however the process ends.
        spool = stack.enter_context(tempfile.TemporaryFile(dir=folder))
        entries = [_spool(record, spool) for record in records]
        if not entries:
            raise InputError("There are no readable records to split.")
        sides = _deal(_clusters(entries), fraction * len(entries), seed)
        drafts = [stack.enter_context(_open_draft(path)) for path in paths]
        for draft, side in zip(drafts, sides, strict=True):
            for entry in sorted(side):
                spool.seek(entry.offset)
                draft.write(spool.readline())
            draft.flush()
            os.fsync(draft.fileno())
        for draft, path in zip(drafts, paths, strict=True):
            _close_draft(draft, path)
        for path in paths:
            _draft_path(path).replace(path)
    return [
        Side(path, len(side), len({e.family for e in side}), len({e.group for e in side}))
        for path, side in zip(paths, sides, strict=True)
    ]


def _draft_path(path: Path) -> Path:
    return path.with_name(f"{path.name}.unfinished")


def _open_draft(path: Path) -> IO[bytes]:
    """Linux can name a file after it is written, so that a kill leaves nothing behind.

    Elsewhere the draft stands in plain sight, and the next run removes it.
    """
    if sys.platform == "linux" and os.path.isdir(_OPEN_FILES):
        with suppress(OSError):  # Not every file system can.
            return open(os.open(path.parent, os.O_TMPFILE | os.O_WRONLY, 0o666), "wb")
    return _draft_path(path).open("xb")


def _close_draft(draft: IO[bytes], path: Path) -> None:
    if isinstance(draft.name, int):  # A descriptor: the file has no name yet.
        # Unless it is given some `src_dir_fd`, Python links the /proc entry and not the file.
        os.link(f"{_OPEN_FILES}/{draft.name}", _draft_path(path), src_dir_fd=draft.name)
    draft.close()


def _remove_drafts(paths: list[Path]) -> None:
    for path in paths:
        _draft_path(path).unlink(missing_ok=True)


def _spool(record: Record, spool: IO[bytes]) -> _Spooled:
    line, offset = as_line(record).encode("utf-8"), spool.tell()
    spool.write(line)
    group = record.get("evaluation_group") or record["family"]
    return _Spooled(record["id"], hashlib.sha256(line).digest(), offset, record["family"], group)


def _clusters(entries: list[_Spooled]) -> list[list[_Spooled]]:
    """What must stay together: a family that is listed under two groups ties the groups."""
    leaders: dict[str, str] = {}

    def leader(group: str) -> str:
        while (above := leaders.setdefault(group, group)) != group:
            leaders[group] = leaders[above]
            group = above
        return group

    first_group: dict[str, str] = {}
    for entry in entries:
        leaders[leader(entry.group)] = leader(first_group.setdefault(entry.family, entry.group))
    clusters: dict[str, list[_Spooled]] = {}
    for entry in entries:
        clusters.setdefault(leader(entry.group), []).append(entry)
    return list(clusters.values())


def _deal(clusters: list[list[_Spooled]], wanted: float, seed: int) -> list[list[_Spooled]]:
    """In an order set by the seed, a cluster joins the test set if that nears the wanted size."""

    def lot(cluster: list[_Spooled]) -> bytes:
        name = min(entry.group for entry in cluster)
        return hashlib.sha256(f"{seed}:{name}".encode()).digest()

    train: list[list[_Spooled]] = []
    test: list[list[_Spooled]] = []
    size = 0
    for cluster in sorted(clusters, key=lot):
        if size + len(cluster) / 2 <= wanted:
            test.append(cluster)
            size += len(cluster)
        else:
            train.append(cluster)
    for empty, full in ((train, test), (test, train)):
        if not empty and len(full) > 1:
            empty.append(full.pop(full.index(min(full, key=len))))
    return [[entry for cluster in side for entry in cluster] for side in (train, test)]
