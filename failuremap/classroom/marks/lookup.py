"""A roster's rows by id, name and group, however each was spelt."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations, product
from unicodedata import category, normalize

from failuremap.classroom.hand_ins.owners import NOT_A_PERSON
from failuremap.classroom.marks.roster import OF_OTHERS, Member, Roster
from failuremap.core.errors import InputError

_MOST_NAME_COLUMNS, _MOST_WORDS = 6, 20

_Index = dict[str, list[Member]]


def as_key(text: str) -> str:
    """An id, whatever a spreadsheet has done to its zeros, its case and its look."""
    text = normalize("NFKC", text).strip().strip("#'\"=@").casefold()
    text = re.sub(r"^https?://.*/(?=.)", "", text)  # The address of a profile, for its username.
    number = re.fullmatch(r"(\d+|\d{1,3}(?:[ ,.']\d{3})+)(?:[.,]0{1,2})?", text)
    return (re.sub(r"\D", "", number[1]).lstrip("0") or "0") if number else text


def words_in(name: str) -> list[str]:
    """Accents go, since people leave them out. The marks of other scripts are part of a word."""
    plain = re.sub("[\u0300-\u036f]", "", normalize("NFKD", name.casefold())).replace("ı", "i")
    return "".join(c if category(c)[0] in "LMN" else " " for c in plain).split()


def name_key(name: str) -> str:
    return "".join(words_in(name))


class Lookup:
    """`values` has the rows that hold a key, by column. `serials` is by the platform's own id."""

    def __init__(self, roster: Roster, names_handed_in: Sequence[str]) -> None:
        self._roster, self._sheet = roster, roster.sheet
        self.serials: _Index = defaultdict(list)
        self.values: dict[str, dict[int, list[Member]]] = defaultdict(dict)
        self._groups: dict[str, _Index] = defaultdict(dict)
        # Marks are no ids, and nor is a name under its heading.
        skipped = {*roster.name_columns} if self._sheet.header >= 0 else set()
        skipped |= {column.index for column in roster.columns if roster.platform}
        self.of_others = self._sheet.columns(OF_OTHERS)
        self._columns = [
            column
            for column in range(self._sheet.width)
            if self._sheet.is_varied(column) or column in roster.id_columns
        ]
        for member in roster.members:
            if roster.serial_column is not None:
                self.serials[as_key(member.id)].append(member)
            for column in self._columns:
                text = "" if column in skipped else self._sheet.cell(member.row, column)
                for key in {as_key(text), as_key(text.partition("@")[0])} - {""}:
                    self.values[key].setdefault(column, []).append(member)
            for column in roster.group_columns:
                group = self._sheet.cell(member.row, column).casefold()
                names = [f"{self._sheet.heading(column)} {group}"]
                names += [group] * (not group.isdigit() or bool(self.serials))
                for name in names if group else ():
                    self._groups[name_key(name)].setdefault(group, []).append(member)
        self.number_columns = set(filter(self._may_number_people, self._columns))
        self._names = self._best_names(names_handed_in)
        uses = Counter(word for name in names_handed_in for word in set(words_in(name)))
        self._titles = {word for word in uses if 2 * uses[word] > max(len(names_handed_in), 2)}

    def called(self, name: str) -> list[Member]:
        return list(_named_in(name, self._names))

    def is_only(self, member: Member, name: str) -> bool:
        """Whether its other words are about the work. Ann Lee may not be Mary Ann Lee."""
        return all(
            word in self._titles or NOT_A_PERSON.fullmatch(word) or re.fullmatch(r"\d{1,4}", word)
            for word in _named_in(name, self._names)[member]
        )

    def group(self, name: str) -> list[Member]:
        """Punctuation counts only where it alone tells groups apart, as in 1.1 and 11."""
        alike = self._groups.get(name_key(name), {})
        return next(iter(alike.values())) if len(alike) == 1 else alike.get(name.casefold(), [])

    def anywhere(self, text: str) -> list[Member]:
        """The rows that an instructor may mean."""
        key = as_key(text)
        found = [member for member in self._roster.members if key == f"line {member.line}"]
        found += [member for members in self.values.get(key, {}).values() for member in members]
        return list(dict.fromkeys([*found, *self.serials.get(key, ()), *self.called(text)]))

    def column_called(self, title: str) -> int:
        headings = {column: self._sheet.heading(column) for column in self._columns}
        found = [c for c in headings if headings[c].casefold() == title.strip().casefold()]
        if len(found) != 1:
            raise InputError(f"Give --id-column one of: {'; '.join(headings.values())}.")
        return found[0]

    def _may_number_people(self, column: int) -> bool:
        """Scores, a count of the rows and a platform's own ids fit other numbers by chance."""
        keys = [as_key(self._sheet.cell(member.row, column)) for member in self._roster.members]
        is_count = keys == [str(number) for number in range(1, len(keys) + 1)]
        is_id = column in self._roster.id_columns or all(len(key) > 2 for key in keys if key)
        return is_id and not is_count and column != self._roster.serial_column

    def _best_names(self, wanted: Sequence[str]) -> _Index:
        """The columns that seem to hold names, and a pair, or each alone, if more hand-ins fit."""
        usual = self._roster.name_columns
        words = [c for c in self._columns if not (self._sheet.holds_ids(c) or c in self.of_others)]
        words = list(dict.fromkeys([*usual, *words]))[:_MOST_NAME_COLUMNS]
        pairs = [[list(pair)] for pair in combinations(words, 2)]
        others = [[], *pairs, [[one] for one in words]]
        choices = (self._names_in(usual, *ways) for ways in others)
        return max(choices, key=lambda names: sum(bool(_named_in(one, names)) for one in wanted))

    def _names_in(self, *ways: Sequence[int]) -> _Index:
        """Family names may come first or last, and initials and spaces may be left out."""
        names = defaultdict(list)
        for member, columns in product(self._roster.members, ways):
            words = words_in(" ".join(self._sheet.cell(member.row, column) for column in columns))
            short = [word for word in words if not re.fullmatch("[a-z]", word)]
            forms = words, short if len(short) > 1 else words
            for key in {"".join(w[at:] + w[:at]) for w in forms for at in range(len(w))}:
                names[key].append(member)
        return names


def _named_in(label: str, names: _Index) -> dict[Member, list[str]]:
    """Whoever has that name or, failing that, a full name among its words, with those left over."""
    words = words_in(label)[:_MOST_WORDS]
    runs = [(a, b) for a, b in combinations(range(len(words) + 1), 2) if b > a + 1]
    return {
        member: words[:start] + words[end:]
        for start, end in ([(0, len(words))] if "".join(words) in names else runs)
        for member in names.get("".join(words[start:end]), ())
    }
