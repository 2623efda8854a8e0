"""Whose files are whose, in whatever form a class arrives. Two people are never merged."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from os.path import commonprefix, realpath
from pathlib import Path

from failuremap.classroom.hand_ins.collecting import FEEDBACK_MARK, NOT_WORK, is_skipped, kind_of
from failuremap.classroom.hand_ins.owners import numbered_twins, owners_of, title_of
from failuremap.classroom.hand_ins.reading import read_hand_in
from failuremap.classroom.hand_ins.work import Learner
from failuremap.classroom.platforms import Tag, tags_of
from failuremap.classroom.syllabus import Syllabus
from failuremap.classroom.tree import Node, OnDisk
from failuremap.core.errors import InputError
from failuremap.core.zips import Unreadable
from failuremap.workbook.download import LABEL
from failuremap.workbook.folder import SETTINGS_FILE, START_PAGE
from failuremap.workbook.journal import PROGRESS_FILE

_SIGNS_OF_ONE_PERSON = {START_PAGE, PROGRESS_FILE, SETTINGS_FILE, "pyproject.toml", "pytest.ini"}
_SIGNS_OF_ONE_PERSON |= {"__init__.py", LABEL, *NOT_WORK}
_SIGNS_OF_NBGRADER = {"source", "release", "autograded", "gradebook.db", "nbgrader_config.py"}
_SUBMITTED, _OF_CLONES = "submitted", "-submissions"
_CLASS_NAME = re.compile(
    r"(?i)^(submissions|submitted|hand.?ins|students|class|section|late)\b|-submissions$"
)
_DEEPEST = 6
_SORT_THEM = "Give each learner a sub-folder or a zip."


@dataclass(frozen=True)
class Submission:
    learner: Learner
    nodes: tuple[Node, ...]
    tag: Tag


@dataclass(frozen=True)
class _Part:
    """`source` is the path of the folder or zip that it came in."""

    node: Node
    tag: Tag
    source: str

    @property
    def person(self) -> tuple[str, str]:
        """Without a platform's id, a name means one person only within one folder."""
        tag = self.tag
        return (tag.platform.name, tag.id) if tag.platform else (f"in {self.source}", tag.name)


def submissions_in(path: Path, syllabus: Syllabus) -> list[Submission]:
    root = OnDisk(path.absolute())
    root.name, root.label = path.resolve().name, ""
    try:
        if not root.is_folder:
            raise Unreadable("is neither a folder nor a zip.")
        if LABEL in root.children():
            return [Submission(Learner(root.stem), (root,), Tag(root.stem))]
        parts = list(_Sorter(syllabus, path).parts_of(root, ()))
    except Unreadable as error:
        raise InputError(f"{path} {error}") from None
    people = defaultdict(list)
    for part in parts:
        people[part.person].append(part)
    if not people:
        raise InputError(f"{path} holds no hand-ins. {_SORT_THEM}")
    _refuse_doubts(list(people.values()))
    return _with_distinct_names(list(people.values()))


@dataclass(frozen=True)
class _Sorter:
    syllabus: Syllabus
    given: Path

    def parts_of(self, folder: Node, trail: tuple[str, ...]) -> Iterator[_Part]:
        """`folder` is known to hold a class. `trail` names the folders that lead to it."""
        children = folder.children()
        if _is_nbgrader_course(children):
            yield from self.parts_of(children[_SUBMITTED], (*trail, _SUBMITTED))
            return
        if START_PAGE in children and children.keys() & {PROGRESS_FILE, SETTINGS_FILE}:
            where = folder.label or self.given
            raise InputError(f"{where} is one workbook, not a class. {_SORT_THEM}")
        nodes = self._visible(children)
        tags = tags_of(nodes)
        for node, tag in tags.items():
            node.name = tag.file or node.name
        folders = [node for node in nodes if node.is_folder and node not in tags]
        loose = [node for node in nodes if node not in tags and self._is_loose_work(node)]
        alone = len({node.stem for node in folders}) == 1 and not (loose or tags)
        # A single notebook, given on its own, is more likely a mistake than a class.
        if trail or folders or tags or len(loose) > 1 or any(" - " in n.name for n in loose):
            tags |= self._loose_tags(loose, alone=not (folders or tags))
        for node in folders:
            depth = int(alone and folder.is_zip)  # To zip a class's folder wraps it.
            may_be_class = len(trail) < _DEEPEST and folder.stem != _SUBMITTED
            if may_be_class and self._is_class(node, alone, depth):
                yield from self.parts_of(node, (*trail, node.stem))
            else:
                tags[node] = self._plain_tag(folder, node)
        # Unpacking a zip may or may not repeat its name.
        source = "/".join(dict.fromkeys(trail))
        yield from (_Part(node, tag, source) for node, tag in tags.items())

    def _visible(self, children: dict[str, Node]) -> list[Node]:
        """Without what the instructor may keep beside the hand-ins."""

        def is_ours(node: Node) -> bool:
            is_workshop = node.path and Path(realpath(node.path)) in self.syllabus.workshops
            return bool(is_workshop) or (not node.is_zip and FEEDBACK_MARK in node.peek())

        return [node for name, node in children.items() if not (is_skipped(name) or is_ours(node))]

    def _plain_tag(self, folder: Node, node: Node) -> Tag:
        slug = folder.stem.removesuffix(_OF_CLONES)
        if slug != folder.stem and node.stem.startswith(f"{slug}-"):
            return Tag(node.stem, node.stem.removeprefix(f"{slug}-"))
        if folder.stem == _SUBMITTED:
            return Tag(node.stem, node.stem)
        owner = owners_of([node], self.syllabus)[node] if " - " in node.stem else ""
        is_titled = owner and self.syllabus.lesson_in_name(node.stem)
        return Tag(owner if is_titled else node.stem)

    def _is_loose_work(self, node: Node) -> bool:
        kind = None if node.is_folder or node.name == START_PAGE else kind_of(node.name)
        is_named = kind == "script" and self.syllabus.lesson_in_name(node.name)
        return kind in ("notebook", "other") or bool(is_named)

    def _loose_tags(self, files: list[Node], alone: bool) -> dict[Node, Tag]:
        owners = owners_of(files, self.syllabus)
        if twins := numbered_twins(files):
            raise InputError(
                f"{twins[0].label} and {twins[1].label} may be one learner's or two: their names "
                f"differ only by a number. {_SORT_THEM}"
            )
        nameless = [node for node in files if not owners[node] and self._is_attempt(node)]
        if len(nameless) > 1 and alone:
            raise InputError(
                f"Nothing says whose {nameless[0].label} and {nameless[1].label} are. {_SORT_THEM}"
            )
        # A nameless file that is untouched is the copy that was handed out.
        kept = (node for node in files if owners[node] or node in nameless)
        return {node: Tag(owners[node] or title_of(node)) for node in kept}

    def _is_class(self, folder: Node, alone: bool, depth: int = 0) -> bool:
        """Whether this holds several learners. It is `alone` if no other hand-in is beside it."""
        children = folder.peek()
        if _is_nbgrader_course(children):
            return True
        if children.keys() & _SIGNS_OF_ONE_PERSON or depth > _DEEPEST:
            return False
        nodes = self._visible(children)
        files = [node for node in nodes if self._is_loose_work(node)]
        folders = [n for n in nodes if n.is_folder and not (n.path and n.path.is_symlink())]
        named_so = bool(_CLASS_NAME.search(folder.stem)) and (alone or depth == 0)
        expected = alone or named_so
        if _is_download(list(tags_of(nodes).values()), expected):
            return True
        if named_so and any(owners_of(folders, self.syllabus).values()):
            return True
        if expected and numbered_twins(files):
            return True
        is_wrapper = len({node.stem for node in folders}) == 1 and not files
        if any(self._is_class(node, expected and is_wrapper, depth + 1) for node in folders):
            return True
        # In a learner's own folder, notebooks are copies, unless named as Google names them.
        takes_files = named_so or (alone and (folder.is_zip or depth > 0))
        pair = self._two_people([*folders, *(n for n in files if takes_files or " - " in n.name)])
        is_clear = expected or _CLASS_NAME.search(folder.stem)
        if pair and not is_clear and any(node.is_folder for node in pair):
            raise InputError(
                f"{pair[0].label} and {pair[1].label} hold work on the same lesson, and may be "
                "two people's. If so, move them up beside the other hand-ins; if not, keep one."
            )
        return bool(pair)

    def _two_people(self, nodes: Sequence[Node]) -> tuple[Node, Node] | None:
        owners = {node: owner for node, owner in owners_of(nodes, self.syllabus).items() if owner}
        if len(set(owners.values())) < 2:
            return None
        lessons = {node: self._lessons_in(node) for node in owners}
        pairs = combinations(owners, 2)
        return next(
            (p for p in pairs if owners[p[0]] != owners[p[1]] and lessons[p[0]] & lessons[p[1]]),
            None,
        )

    def _lessons_in(self, node: Node) -> set[str]:
        return set(read_hand_in(Learner(""), [node], self.syllabus).work)

    def _is_attempt(self, node: Node) -> bool:
        found = read_hand_in(Learner(""), [node], self.syllabus)
        return not found.work or any(found.attempts(name, self.syllabus) for name in found.work)


def _is_nbgrader_course(children: dict[str, Node]) -> bool:
    return _SUBMITTED in children and bool(children.keys() & _SIGNS_OF_NBGRADER)


def _is_download(tags: list[Tag], expected: bool) -> bool:
    """A learner's own `notes_2025_11_a.ipynb` may fit a loose pattern, so that needs more."""
    if any(expected or tag.late or (tag.platform and not tag.platform.is_loose) for tag in tags):
        return True
    ids = {tag.id for tag in tags}
    return len(ids) > 1 and (len({tag.name for tag in tags}) > 1 or min(map(len, ids)) > 4)


def _refuse_doubts(people: list[list[_Part]]) -> None:
    by_name: dict[str, _Part] = {}
    for first, *others in people:
        if not (platform := first.tag.platform):
            continue
        for other in others:
            if platform.has_serial_ids and other.tag.name != first.tag.name:
                raise InputError(
                    f"{first.node.label} and {other.node.label} have the same id and different "
                    "names. Grade one download at a time."
                )
        if platform.has_new_ids_each_time:
            twin = by_name.setdefault(first.tag.name, first)
            if twin.source != first.source:
                raise InputError(
                    f"{twin.node.label} and {first.node.label} may be one learner or two, since "
                    f"{platform.name} gives new ids in each assignment. Grade one at a time."
                )


def _with_distinct_names(people: list[list[_Part]]) -> list[Submission]:
    sources = defaultdict(list)
    for parts in people:
        sources[parts[0].tag.name].append(parts[0].source)
    found = []
    for parts in people:
        tags = [part.tag for part in parts]
        first, times = tags[0], dict.fromkeys(tag.time for tag in tags if tag.time)
        late = None if first.late is None else any(tag.late for tag in tags)
        learner = Learner(first.name, first.id, late, "; ".join(times))
        if len(sources[first.name]) > 1:
            learner = replace(
                learner, apart=first.id or _last_unlike(parts[0].source, sources[first.name])
            )
        found.append(Submission(learner, tuple(part.node for part in parts), first))
    if twice := [n for n, c in Counter(one.learner.label for one in found).items() if c > 1]:
        raise InputError(f"Two hand-ins are both called {twice[0]}. Grade one download at a time.")
    return sorted(found, key=lambda one: one.learner.label.casefold())


def _last_unlike(source: str, sources: list[str]) -> str:
    """The end of a path, from where it differs from the others."""
    shared = commonprefix([f"{one}/" for one in sources]).rpartition("/")[0]
    return source.removeprefix(shared).strip("/")
