"""Whose files are whose."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from failuremap.classroom.collecting import is_skipped, kind_of
from failuremap.classroom.tree import Node, OnDisk
from failuremap.errors import InputError


@dataclass(frozen=True)
class Submission:
    learner: str
    nodes: tuple[Node, ...]


def submissions_in(folder: Path) -> list[Submission]:
    """Each learner's folder or zip. One who has both is still one learner."""
    found = defaultdict(list)
    for node in map(OnDisk, sorted(folder.iterdir())):
        if is_skipped(node.name):
            continue
        if node.is_folder:
            found[node.stem].append(node)
        elif kind_of(node.name) in ("notebook", "other"):
            found[PurePosixPath(node.name).stem].append(node)
    if not any(node.is_folder for nodes in found.values() for node in nodes):
        raise InputError(f"{folder} holds no hand-ins. Give each learner a sub-folder or a zip.")
    return [Submission(name, tuple(found[name])) for name in sorted(found, key=str.casefold)]
