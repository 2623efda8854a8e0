"""Which hand-in is whose, by the evidence of a roster. A doubtful match is no match."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from os.path import commonprefix

from failuremap.classroom.hand_ins.layouts import Submission
from failuremap.classroom.hand_ins.work import Learner
from failuremap.classroom.marks.lookup import Lookup, as_key, name_key
from failuremap.classroom.marks.roster import Member, Roster
from failuremap.classroom.platforms import Tag
from failuremap.core.errors import InputError

_LONG_ID = re.compile(r"\b(?=[a-z]*\d)[a-z\d]{5,}", re.ASCII | re.IGNORECASE)


@dataclass(frozen=True)
class Match:
    """`why` is the evidence or, if there are no `members`, the doubt. `column` might settle it."""

    members: tuple[Member, ...]
    why: str
    column: int | None = None


def match(
    roster: Roster, submissions: Sequence[Submission], id_column: str | None, given: Iterable[str]
) -> dict[str, Match]:
    """By each hand-in's label. `given` has the instructor's own pairs, as HAND-IN=WHO."""
    tags = {one.learner.label: one.tag for one in submissions}
    matcher = _Matcher(roster, list(tags.values()), id_column)
    settled = _settled(matcher.lookup, tags, given)
    matches = {label: settled.get(label) or matcher.match(tag) for label, tag in tags.items()}
    claims = defaultdict(list)
    for label, found in matches.items():
        for member in found.members:
            claims[member].append(label)
    for member, labels in claims.items():
        for label in labels:
            if label not in settled and len(labels) > 1:
                rival = labels[label == labels[0]]
                matches[label] = Match((), f"it and {rival} both fit {member.name}")
    return matches


def _settled(lookup: Lookup, tags: dict[str, Tag], given: Iterable[str]) -> dict[str, Match]:
    settled: dict[str, tuple[Member, ...]] = {}
    for pair in given:
        label, _, who = (part.strip() for part in pair.rpartition("="))
        if label not in tags:
            raise InputError(f"--match {pair}: write HAND-IN=WHO, with a hand-in that is there.")
        found = lookup.anywhere(who) if who else []
        if who and len(found) != 1:
            raise InputError(
                f"--match {pair}: {len(found)} rows of the roster fit. Give an id, an email "
                'address, or a line such as "line 7".'
            )
        settled[label] = (*settled.get(label, ()), *found)
    return {label: Match(members, "--match") for label, members in settled.items()}


class _Matcher:
    def __init__(self, roster: Roster, tags: list[Tag], id_column: str | None) -> None:
        self._roster = roster
        self.lookup = lookup = Lookup(roster, [tag.name for tag in tags])
        self._named_column = None if id_column is None else lookup.column_called(id_column)
        # Clones are named after the assignment first, and their owner last.
        shared = commonprefix([tag.id or tag.name for tag in tags]) if tags[1:] else ""
        self._prefix = re.sub(r"[^\W_]*$", "", shared)
        self._tried, self._fits = Counter[str](), Counter[tuple[str, int]]()
        for tag in tags:
            sort, hits = self._hits(tag)
            self._tried[sort] += 1
            namesakes = set(self.lookup.called(tag.name))
            for column, members in hits.items():
                # A platform's number shows what a column holds only beside the right name.
                self._fits[sort, column] += not _is_serial(tag) or bool(namesakes & {*members})

    def match(self, tag: Tag) -> Match:
        is_own = tag.platform and tag.platform.name == self._roster.platform
        found = self._by_serial(tag) if is_own and self.lookup.serials else self._by_value(tag)
        if group := self.lookup.group(tag.name):
            if found.members and list(found.members) != group:
                return Match((), f"it fits a group, and also {found.members[0].name}")
            return Match(tuple(group), "group")
        return found

    def _by_serial(self, tag: Tag) -> Match:
        """The hand-in and the roster come from one platform."""
        what = f"{self._roster.platform} id"
        readings = [one for one in (tag, tag.other_reading) if one]
        listed = [(one, m) for one in readings for m in self.lookup.serials.get(one.id, ())]
        agreed = [(one, member) for one, member in listed if self._agree(one, member)]
        if len(agreed or listed) != 1:
            problem = f"it fits {_listed(m for _, m in listed)}"
            return Match((), problem if listed else f"its {what} is not on the roster")
        ((tag, member),) = agreed or listed
        # Ids that are new each time may be a group's, or another assignment's.
        is_lasting = tag.platform and not tag.platform.has_new_ids_each_time
        if agreed or (is_lasting and not self.lookup.called(tag.name)):
            return Match((member,), what)
        return Match((), f"its {what} is that of {member.name}, but its name is not")

    def _agree(self, tag: Tag, member: Member) -> bool:
        """Whether their names do. In blind marking, both say "Participant"."""
        identifier = self._roster.sheet.cell(member.row, self._roster.serial_column or 0)
        blind = {name_key(re.sub(r"\d", "", text)) for text in (tag.name, identifier)}
        return member in self.lookup.called(tag.name) or (len(blind) == 1 and all(blind))

    def _by_value(self, tag: Tag) -> Match:
        (sort, hits), namesakes = self._hits(tag), self.lookup.called(tag.name)
        trusted = [column for column in hits if self._is_id_column(column, sort)]
        if members := list(dict.fromkeys(m for column in trusted for m in hits[column])):
            if len(members) > 1:
                return Match((), f"it fits {_listed(members)}", trusted[0] if trusted[1:] else None)
            if namesakes and members[0] not in namesakes:
                return Match((), f"its id fits {members[0].name}, and its name someone else")
            return Match((members[0],), self._roster.sheet.heading(trusted[0]))
        is_unlisted = any(s == sort and self._is_id_column(c, s) for s, c in +self._fits)
        if tag.platform and is_unlisted:  # Whoever has that name has another id.
            return Match((), "its id is not on the roster")
        confirmed = [m for m in namesakes if any(m in members for members in hits.values())]
        if len(confirmed) == 1:
            return Match(tuple(confirmed), "name and id")
        if len(namesakes) == 1 and self.lookup.is_only(namesakes[0], tag.name):
            return Match(tuple(namesakes), "name")
        if namesakes:
            return Match((), f"its name may mean {_listed(namesakes)}")
        for column, members in hits.items():
            heading = self._roster.sheet.heading(column)
            told = f"it fits {_listed(members)} in {heading}, perhaps by chance"
            return Match((), told, column)
        return Match((), "it fits no one on the roster")

    def _hits(self, tag: Tag) -> tuple[str, dict[int, list[Member]]]:
        """What sort of id it has, and the rows that hold that id, by column."""
        spellings = [tag.id] if _is_serial(tag) else self._spellings(tag.id or tag.name)
        key = next((key for key in map(as_key, spellings) if key in self.lookup.values), "")
        hits = self.lookup.values.get(key, {})
        if self._named_column is not None:
            hits = {column: hits[column] for column in hits if column == self._named_column}
        if tag.platform and _is_serial(tag):
            return tag.platform.name, hits
        return "number" if (key or as_key(spellings[0])).isdigit() else "word", hits

    def _is_id_column(self, column: int, sort: str) -> bool:
        if column == self._named_column:
            return True
        if column in self.lookup.of_others:
            return False
        fits = self._fits[sort, column]
        fits_most = 2 * fits > self._tried[sort]
        if sort == "word":
            return fits_most or column in self._roster.id_columns
        if sort == "number":
            return fits_most and column in self.lookup.number_columns
        return fits_most and fits > 1

    def _spellings(self, label: str) -> list[str]:
        """A name that someone typed may hold an id among other words."""
        parts = [label.removeprefix(self._prefix), *_LONG_ID.findall(label.replace("_", " "))]
        return [label, *(part for part in parts if not re.fullmatch(r"\d{0,4}", part))]


def _is_serial(tag: Tag) -> bool:
    return bool(tag.platform and tag.platform.has_serial_ids)


def _listed(members: Iterable[Member]) -> str:
    return " or ".join(f"{member.name} (line {member.line})" for member in members)


def as_listed(
    roster: Roster, submissions: Sequence[Submission], matches: dict[str, Match]
) -> dict[Submission, Member | None]:
    """One for each member, under the roster's name, and one for each hand-in that fits no one."""
    own: dict[Member, list[Submission]] = {m: [] for m in roster.members if m.is_learner}
    everyone: dict[Submission, Member | None] = {}
    for one in submissions:
        for member in matches[one.learner.label].members:
            own.setdefault(member, []).append(one)
        if not matches[one.learner.label].members:
            everyone[one] = None
    names = Counter([*(member.name for member in own), *(one.learner.label for one in everyone)])
    ids = Counter(member.id for member in own)
    for member, theirs in own.items():
        learner = theirs[0].learner if theirs else Learner("", absent=True)
        apart = member.id if member.id and ids[member.id] == 1 else f"line {member.line}"
        learner = replace(
            learner,
            name=member.name,
            id=member.id or learner.id,
            late=member.late if theirs and learner.late is None else learner.late,
            apart=apart if names[member.name] > 1 else "",
            is_draft=bool(theirs) and member.is_draft,
            matched_by=matches[learner.label].why if theirs else "",
        )
        nodes = tuple(node for one in theirs for node in one.nodes)
        everyone[Submission(learner, nodes, Tag(member.name))] = member
    return dict(sorted(everyone.items(), key=lambda pair: pair[0].learner.label.casefold()))
