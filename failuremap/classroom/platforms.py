"""What a learning platform writes into the name of a file or folder that it delivers."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from os.path import commonprefix

from failuremap.classroom.tree import MB, Node, Unreadable

CANVAS, MOODLE, BLACKBOARD, BRIGHTSPACE = "Canvas", "Moodle", "Blackboard", "Brightspace"

# The first that fits decides, so the loosest comes last.
_NAMES = {
    MOODLE: r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z0-9]+(?:_(?P<file>.*)|\.zip)?",
    BLACKBOARD: r"(?P<id>.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)",
    BRIGHTSPACE: (
        r"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- (?P<time>[^-]*\d{4}[^-]*?)(?: ?- (?P<file>.+)|\.zip)?"
    ),
    # A date, as in notes_2026_12_25_a.zip, is not a pair of ids.
    CANVAS: (
        r"(?:(?P<name>[\w-]+?)(?<!_20\d\d)_)??(?P<late>LATE_|late_)?(?!20\d\d_\d\d?_)"
        r"(?P<id>[1-9]\d*|anon_[^\W_]+)_(?:[1-9]\d*_(?P<file>.+)|text\.html|link\.html)"
    ),
}
_RECEIPT = re.compile(r"[^:\n]+: *(?P<name>.+) \((?P<id>[^()\n]+)\)\s*$", re.MULTILINE)


@dataclass(frozen=True)
class Tag:
    """`file` is the name that the learner gave. `late` is None if the platform does not say."""

    platform: str
    id: str
    name: str
    file: str = ""
    late: bool | None = None
    time: str = ""


def tags_of(nodes: Iterable[Node]) -> dict[Node, Tag]:
    tags = {node: tag for node in nodes if (tag := _tag(node))}
    people = {(tag.id, tag.name) for tag in tags.values() if tag.platform == CANVAS}
    if len(dict(people)) < len(people):  # Then these numbers are no ids.
        tags = {node: tag for node, tag in tags.items() if tag.platform != CANVAS}
    return tags | _with_usernames({n: t for n, t in tags.items() if t.platform == BLACKBOARD})


def _tag(node: Node) -> Tag | None:
    for platform, pattern in _NAMES.items():
        if platform == CANVAS and node.is_folder and not node.is_zip:
            continue
        if found := re.fullmatch(pattern, node.name):
            parts = found.groupdict("")
            late = bool(parts["late"]) if "late" in parts else None
            name, time = parts.get("name") or parts["id"], parts.get("time", "")
            return Tag(platform, parts["id"], name, parts["file"], late, time)
    return None


def _with_usernames(tags: dict[Node, Tag]) -> dict[Node, Tag]:
    """Blackboard joins a title and a username with an underscore, and both may hold more."""
    prefixes = sorted({tag.id for tag in tags.values()})
    title = commonprefix(prefixes).rpartition("_")[0]
    people = {prefix: (prefix.removeprefix(f"{title}_"),) * 2 for prefix in prefixes}
    for node, tag in tags.items():
        with suppress(Unreadable):
            receipt = "" if tag.file else node.read(MB).decode("utf-8-sig", "replace")
            if (found := _RECEIPT.match(receipt)) and tag.id.endswith(f"_{found['id']}"):
                people[tag.id] = found["id"], found["name"]
    return {n: replace(t, id=people[t.id][0], name=people[t.id][1]) for n, t in tags.items()}
