"""Which hand-in is whose, by a roster. A doubtful match is no match."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from unicodedata import combining, normalize

from failuremap.classroom.hand_ins.layouts import Submission
from failuremap.classroom.hand_ins.work import Learner
from failuremap.classroom.marks.roster import Member, Roster, as_key
from failuremap.core.errors import InputError


@dataclass(frozen=True)
class Matching:
    """`submissions` has an empty one for each member who handed in nothing.

    `members` is by learner. `strangers` matched no one, and `by_name` had no id to go by.
    """

    submissions: list[Submission]
    members: dict[str, Member]
    strangers: list[str]
    by_name: list[str]


def match(roster: Roster, submissions: Sequence[Submission]) -> Matching:
    found: dict[Member, Submission] = {}
    named = defaultdict(list)
    for submission in submissions:
        learner = submission.learner
        members = _by_id(roster, learner)
        if len(members) == 1 and (twin := found.setdefault(members[0], submission)) != submission:
            raise InputError(
                f"{twin.learner.label} and {learner.label} both match {members[0].name} in "
                f"{roster.sheet.path}. Put them in one folder, or move one away."
            )
        # Within one platform, an id that is not listed means another class or assignment.
        if not members and not (learner.platform and learner.platform.name == roster.platform):
            namesakes = [m for m in roster.members if _is_called(m.name, learner.name)]
            for member in namesakes if len(namesakes) == 1 else ():
                named[member].append(submission)
    by_name = {m: ones[0] for m, ones in named.items() if len(ones) == 1 and m not in found}
    found |= by_name
    strangers = [one for one in submissions if one not in found.values()]
    listed = [m for m in roster.members if m in found or m.is_learner]
    names = Counter([*(m.name for m in listed), *(one.learner.label for one in strangers)])
    everyone = {member: _as_listed(member, found.get(member), names) for member in listed}
    return Matching(
        sorted([*everyone.values(), *strangers], key=lambda one: one.learner.label.casefold()),
        {one.learner.label: member for member, one in everyone.items()},
        [one.learner.label for one in strangers],
        [everyone[member].learner.label for member in by_name],
    )


def _by_id(roster: Roster, learner: Learner) -> list[Member]:
    key = as_key(learner.id or learner.name)
    if learner.platform and learner.platform.name == roster.platform:
        members = [member for member in roster.members if as_key(member.id) == key]
    elif learner.platform and learner.platform.has_serial_ids and roster.platform:
        return []  # Each platform counts from 1.
    else:
        members = [member for member in roster.members if key in member.keys]
    if learner.platform and learner.platform.has_new_ids_each_time:  # It may be a group's number.
        rows = roster.sheet.rows
        own = set(_words(learner.name))
        return [m for m in members if own & set(_words(" ".join(rows[m.row])))]
    return members


def _is_called(listed: str, given: str) -> bool:
    """Family names may come first or last, and Canvas leaves the spaces out."""
    words, squeezed = _words(listed), "".join(_words(given))
    return any("".join(words[at:] + words[:at]) == squeezed for at in range(len(words)))


def _words(name: str) -> list[str]:
    plain = "".join(letter for letter in normalize("NFKD", name) if not combining(letter))
    return re.findall(r"[^\W_]+", plain.casefold())


def _as_listed(member: Member, submission: Submission | None, names: Counter[str]) -> Submission:
    submission = submission or Submission(Learner("", absent=True), ())
    learner = submission.learner
    learner = replace(
        learner,
        name=member.name,
        id=member.id or learner.id,
        late=member.late if learner.late is None and not learner.absent else learner.late,
        apart=(member.id or "on the roster") if names[member.name] > 1 else "",
    )
    return replace(submission, learner=learner)
