"""The import pipeline: its reference against a naive model, and its lessons against repairs."""

import csv
import re
import runpy
from dataclasses import replace

import pytest

from tests.content.project_lesson import (
    Refused,
    answer_of,
    assert_agrees_with_model,
    repaired,
    reproduced,
    run_python,
)
from tests.support import assert_accepted, assert_gives_a_wrong_value, judge_of

SHORT, NIGHT, HINGES = "eighteen-short", "refused-overnight", "hinges-from-nowhere"


def cells(line):
    return [re.sub(r"\s+", " ", cell).strip() for row in csv.reader([line]) for cell in row]


def reason_against(row):
    digits = row["quantity"].removeprefix("-")
    if not (row["code"].isascii() and row["code"].replace("-", "x").isalnum()):
        return "code"
    if not row["title"]:
        return "title"
    return None if digits.isascii() and digits.isdigit() and len(digits) < 7 else "quantity"


class Model:
    """contract.md, read literally."""

    def __init__(self):
        self.new()

    def new(self):
        self.loaded, self.parts = {}, {}

    def load(self, name, text):
        if name in self.loaded:
            raise Refused("AlreadyLoaded")
        header, *lines = map(cells, text.removeprefix("\ufeff").split("\n"))
        header = [cell.lower() for cell in header]
        if [header.count(column) for column in ("code", "title", "quantity")] != [1, 1, 1]:
            raise Refused("BadHeader")
        rows, rejects = [], []
        for number, line in enumerate(lines, 2):
            row = dict(zip(header, line, strict=False))
            reason = reason_against(row) if len(line) == len(header) else "cells"
            if not reason:
                rows.append(row)
            elif any(line):
                rejects.append([number, reason])
        if len(rejects) > len(rows):
            raise Refused("TooManyRejects")
        self.loaded[name] = [(row["code"].lower(), int(row["quantity"])) for row in rows], rejects
        for row in rows:
            self.parts.setdefault(row["code"].lower(), [row["code"]]).append(row["title"])

    def moves(self, key):
        files = self.loaded.items()
        return [(name, n) for name, (rows, _) in files for part, n in rows if part == key]

    def withdraw(self, name):
        self.rejects(name)
        del self.loaded[name]
        self.parts = {key: part for key, part in self.parts.items() if self.moves(key)}

    def stock(self):
        return [
            [part[0], part[-1], sum(n for _, n in self.moves(key)), self.moves(key)[-1][0]]
            for key, part in sorted(self.parts.items())
        ]

    def files(self):
        return [[name, sum(n for _, n in rows)] for name, (rows, _) in self.loaded.items()]

    def rejects(self, name):
        if name not in self.loaded:
            raise Refused("UnknownFile")
        return self.loaded[name][1]

    def former_titles(self, code):
        titles = self.parts.get(code.lower(), [])[1:] if code.isascii() else []
        return sorted(set(titles) - set(titles[-1:]))


def answers(calls):
    model = Model()
    for name, *arguments in calls:
        if (answer := answer_of(getattr(model, name), *arguments)) is not None:
            yield answer


def test_the_reference_agrees_with_the_model():
    assert_agrees_with_model("stock_import", answers)


SCHEMA, MERGING, LOADING, READING = (
    f"intake/{name}.py" for name in ("schema", "merging", "loading", "reading")
)
HAVING = "HAVING total <> 0"
CUT = "title != part.title"
KEEP = "INSERT OR IGNORE INTO former_titles VALUES (old.id, old.title);"
FORGET = "DELETE FROM former_titles WHERE part = old.id"
RECOUNT = '"SELECT part, total FROM balances"'
SUMS = '"SELECT part, sum(total) FROM movements GROUP BY part"'
DROP_FILE = '    database.run("DELETE FROM files WHERE id = ?", file)\n'
HAND_BACK = """\
    database.run("DELETE FROM movements WHERE file = ?", file)
    before = "SELECT max(id) FROM files WHERE id < closings.file"
    database.run(f"UPDATE closings SET file = ({before}) WHERE file = ?", file)
"""
NO_FILTER = (MERGING, HAVING, "")
RIGHT = {
    "movements of nothing are kept": (SHORT, NO_FILTER),
    "recount from the first day": (HINGES, (MERGING, RECOUNT, SUMS)),
}
WRONG = {
    "only single rows are safe": (SHORT, (MERGING, HAVING, f"{HAVING} OR count(*) = 1")),
    "stores share their parts": (
        SHORT,
        NO_FILTER,
        (LOADING, "self._recent: dict[str, Part] = {}", "self._recent = SHARED"),
        (LOADING, "BATCH = ", "SHARED = {}\nBATCH = "),
    ),
    "older parts outlive a withdrawal": (
        SHORT,
        NO_FILTER,
        (LOADING, "self._older.pop(key, None)\n", "pass\n"),
    ),
    "quotes are never doubled": (SHORT, NO_FILTER, (READING, "len(rest) == 2", "len(rest) >= 2")),
    "titles are cut without case": (
        NIGHT,
        (LOADING, CUT, "title.lower() != batch[part.code][-1].title.lower()"),
    ),
    "longer weeks": (HINGES, (MERGING, "WEEK = 5", "WEEK = 30")),
    "a part with no stock is forgotten": (
        HINGES,
        (MERGING, RECOUNT, SUMS),
        (MERGING, "part FROM listings) RET", "part FROM movements) RET"),
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("repair", RIGHT)
def test_a_right_repair_in_another_style_passes(repair):
    lesson, *edits = RIGHT[repair]
    assert_accepted(lesson, repaired(lesson, *edits))


@pytest.mark.slow
@pytest.mark.parametrize("mistake", WRONG)
def test_a_repair_that_is_nearly_right_fails(mistake):
    lesson, *edits = WRONG[mistake]
    assert_gives_a_wrong_value(lesson, repaired(lesson, *edits))


@pytest.mark.slow
def test_the_reported_totals_are_the_real_ones_and_each_half_is_right():
    judge = judge_of(SHORT)
    header, *rows = runpy.run_path(judge.family.folder / "reduce.py")["make"]().splitlines()

    def total(role, part):
        calls = [["load", "quarter", "\n".join([header, *part])], ["files"]]
        check = replace(judge.checks(1)[0], args=(calls,))
        (result,) = judge.run(judge.family.versions[role], [check], judge.own_limits)
        return result.outcome.value[0][0][1]

    assert total("attempt", rows) == total("fixed", rows) == total("broken", rows) + 18
    assert f"for {total('fixed', rows):,} items" in judge.family.symptom
    assert f"says {total('broken', rows):,}." in judge.family.symptom
    assert total("broken", rows[:2_500]) + total("broken", rows[2_500:]) == total("fixed", rows)


@pytest.mark.slow
def test_a_closing_cannot_always_be_handed_to_the_file_before():
    repair = repaired(HINGES, (MERGING, DROP_FILE, HAND_BACK + DROP_FILE))
    verdict = judge_of(HINGES).verdict(repair)
    assert "Every written check passes" in verdict.reason and "DatabaseError" in verdict.reason


@pytest.mark.slow
def test_a_new_trigger_does_not_reach_the_store_that_is_in_use():
    repair = repaired(NIGHT, (SCHEMA, KEEP, f"{FORGET} AND title = new.title; {KEEP}"))
    assert "test_kept_stores.py" in judge_of(NIGHT).verdict(repair).counterexample.check.test


def test_the_cell_for_a_reduced_file_runs_and_gives_nothing_away(tmp_path):
    cell = judge_of(SHORT).family.explore
    assert run_python(SHORT, "broken", tmp_path, "-c", cell) == "[('small.csv', 13)]\n"


@pytest.mark.slow
def test_the_reported_counts_are_the_real_ones_and_the_attempt_cures_them():
    right, wrong = re.findall("[0-9]{3}", judge_of(HINGES).family.symptom)
    for role, count in {"broken": wrong, "attempt": right, "fixed": right}.items():
        assert f"'Hinge', {count}," in reproduced(HINGES, role)
