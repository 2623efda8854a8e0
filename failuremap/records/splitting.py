"""A train and a test set that keep each family and evaluation group whole. Nothing is run."""

import hashlib
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import IO, NamedTuple

from failuremap.core.errors import InputError
from failuremap.core.files import atomic_write
from failuremap.core.outputs import check_outputs, record_output
from failuremap.records.format import Record, as_line, group_of

SIDES = ("train", "test")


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
    check_outputs(paths)
    with ExitStack() as stack:
        # The system itself removes this file, however the process ends.
        spool = stack.enter_context(tempfile.TemporaryFile(dir=folder))
        entries = [_spool(record, spool) for record in records]
        if not entries:
            raise InputError("There are no readable records to split.")
        sides = _assign(_clusters(entries), fraction * len(entries), seed)
        # Both files are written out before either replaces an earlier one.
        for path, side in zip(paths, sides, strict=True):
            file = stack.enter_context(atomic_write(path.resolve()))
            for entry in sorted(side):
                spool.seek(entry.offset)
                file.write(spool.readline())
            file.flush()
    for path in paths:
        record_output(path)
    return [
        Side(path, len(side), len({e.family for e in side}), len({e.group for e in side}))
        for path, side in zip(paths, sides, strict=True)
    ]


def _spool(record: Record, spool: IO[bytes]) -> _Spooled:
    line, offset = as_line(record).encode("utf-8"), spool.tell()
    spool.write(line)
    group = group_of(record)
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


def _assign(clusters: list[list[_Spooled]], wanted: float, seed: int) -> list[list[_Spooled]]:
    """In an order set by the seed, a cluster joins the test set if that nears the wanted size."""

    def rank(cluster: list[_Spooled]) -> bytes:
        name = min(entry.group for entry in cluster)
        return hashlib.sha256(f"{seed}:{name}".encode()).digest()

    train: list[list[_Spooled]] = []
    test: list[list[_Spooled]] = []
    size = 0
    for cluster in sorted(clusters, key=rank):
        if size + len(cluster) / 2 <= wanted:
            test.append(cluster)
            size += len(cluster)
        else:
            train.append(cluster)
    for empty, full in ((train, test), (test, train)):
        if not empty and len(full) > 1:
            empty.append(full.pop(full.index(min(full, key=len))))
    return [[entry for cluster in side for entry in cluster] for side in (train, test)]
