import hashlib
import re
from calendar import isleap
from datetime import date
from random import Random

import pytest

from failuremap import awkward
from failuremap.authoring.bounds import bound_complaints
from failuremap.awkward import Bound

ROWS = Bound("rows", len, most=1_000, least=1)
STATED = "There are 1 to 1,000 rows."


def complaints(bound, lengths, text=STATED):
    return list(bound_complaints([bound], [("x" * length,) for length in lengths], text))


def test_each_kind_of_text_springs_its_trap():
    for piece in awkward.LINE_ENDS + awkward.LINE_SEPARATORS:
        assert f"a{piece}b".splitlines() == ["a", "b"]
    assert not "".join(awkward.SPACES).strip()
    assert all(piece.strip() and not piece.isprintable() for piece in awkward.INVISIBLE)
    for digit in awkward.DIGITS:
        assert re.fullmatch(r"\d", digit)
        assert str(int(digit)) != digit
    assert all(piece.isnumeric() and not piece.isdecimal() for piece in awkward.SUPERSCRIPTS)
    for piece in awkward.NEAR_NUMBERS:
        assert float(piece).is_integer()
        assert not re.fullmatch("0|[1-9][0-9]*", piece)
    for letter in awkward.CASE_TRAPS:
        assert letter not in (letter.upper().lower(), letter.lower().upper())
    assert all(ord(piece) > 0xFFFF for piece in awkward.ASTRAL)


def test_text_gives_every_piece_but_those_left_out():
    rng = Random(0)
    drawn = {awkward.text(rng, without="\n\r'") for _ in range(5_000)}
    assert drawn == {piece for piece in awkward.TEXT if not re.search("[\n\r']", piece)}


def test_spoil_puts_a_piece_in_every_place():
    rng = Random(0)
    spoiled = {awkward.spoil(rng, "@#", without="\r") for _ in range(2_000)}
    assert {"\n@#", "@\n#", "@#\n"} <= spoiled
    assert not any("\r" in text for text in spoiled)
    assert awkward.spoil(rng, "") in awkward.TEXT


def test_a_seed_gives_the_same_text_on_every_version_of_python():
    rng = Random(0)
    drawn = "".join(awkward.spoil(rng, "abc") for _ in range(500))
    assert hashlib.sha256(drawn.encode("utf-8")).hexdigest()[:12] == "d7058c417fa8"


def test_magnitudes_and_sizes_end_at_the_bound():
    assert {257, 2**31, 2**32 - 1, 2**53 + 1, 10**18} < set(awkward.magnitudes(2**63 - 1))
    assert awkward.magnitudes(2**63 - 1)[-1] == 2**63 - 1
    assert awkward.magnitudes(0) == (0,)
    assert {11, 51, 101, 257, 1_001} < set(awkward.sizes(1_200))
    assert awkward.sizes(21) == (11, 17, 21)


def test_dates_stay_in_their_years():
    everything = awkward.dates()
    assert (everything[0], everything[-1]) == (date.min, date.max)
    assert {date(1970, 1, 1), date(2038, 1, 19), date(2400, 2, 29)} < set(everything)
    assert {isleap(day.year) for day in everything if day.year % 100 == 0} == {True, False}
    assert {day.year for day in awkward.dates(2039, 2101)} == {2039, 2069, 2100, 2101}


@pytest.mark.parametrize("figure", ["1,000", "1000.", "`10**3`", "10^3", "`2**10 - 24`"])
def test_a_stated_bound_that_is_reached_draws_no_complaint(figure):
    assert complaints(ROWS, [1, 7, 1_000], f"From 1 to {figure}") == []


@pytest.mark.parametrize(
    "text", ["1 to 10,000", "1 to 1,000,000", "1 to 0.1000", "1 to 1000**2", "1. Up to 1,000."]
)
def test_part_of_another_number_does_not_state_a_bound(text):
    (complaint,) = complaints(ROWS, [1, 1_000], text)
    assert complaint.startswith("contract.md does not state the bound on rows")


def test_a_least_of_zero_need_not_be_stated_but_must_be_reached():
    assert complaints(Bound("rows", len, least=0), [0, 1], "") == []
    assert "at least 0; the nearest is 1" in complaints(Bound("rows", len, least=0), [1], "")[0]


@pytest.mark.parametrize(
    ("lengths", "words"),
    [
        (
            [1, 999],
            "No generated input reaches the bound on rows, at most 1,000; the nearest is 999",
        ),
        ([1, 1_000, 1_001], "measures 1,001 and breaks the bound on rows, at most 1,000"),
        ([0, 1, 1_000], "made '', which measures 0 and breaks the bound on rows, at least 1"),
    ],
)
def test_inputs_that_miss_or_break_a_bound_are_named(lengths, words):
    (complaint,) = complaints(ROWS, lengths)
    assert words in complaint
    assert "in inputs.py" in complaint
    assert len(complaint) < 400


@pytest.mark.parametrize(
    ("bound", "words"),
    [
        (Bound("rows", len), "has no figure"),
        (Bound("rows", lambda: 1, most=1), "raised TypeError"),
        (Bound("rows", str.upper, most=1), "returned 'X'"),
        (Bound("rows", lambda _: None, most=1), "No generated input reaches"),
    ],
)
def test_a_faulty_bound_draws_one_complaint(bound, words):
    (complaint,) = complaints(bound, [1, 1])
    assert words in complaint
