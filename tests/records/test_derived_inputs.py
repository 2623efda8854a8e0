import os
import re
import subprocess
import sys
from datetime import date

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from failuremap.records import derived_inputs
from failuremap.records.derived_inputs import DerivedInputs
from failuremap.records.families import family_in_file, family_of
from failuremap.records.judge import RecordJudge
from tests.records.making import DOUBLE, bench_from, judge, record, record_from, script
from tests.support import PUBLISHED, ROOT, needs_published_records

TABLE = "def solve(x):\n    return {2: 4, 3: 6, 4: 8, 5: 10, 6: 12, 7: 14}.get(x)\n"
TOTAL = record_from(
    script(
        "def solve(xs):\n    return @@",
        "for xs in ([2, 1], [5], [3, 9, 4], [7, 7, 0]):\n    check(str(xs), solve(xs), sum(xs))",
    ),
    ("0", "xs[0]", "sum(xs)"),
)


def derived(*fixtures, contract="Do the sum."):
    return DerivedInputs(family_of([record(contract=contract)]), fixtures).generated()


def test_a_lookup_table_differs_and_is_not_called_wrong():
    verdict = judge("table").verdict(TABLE).as_json()
    assert (verdict["status"], verdict["passed"], verdict["fixtures"]) == ("differs", False, True)
    assert verdict["counterexample"]["expected"] == 2 * verdict["counterexample"]["input"]


def test_a_failed_fixture_is_a_failure():
    verdict = judge("table").verdict("def solve(x): return 4").as_json()
    assert (verdict["status"], verdict["fixtures"]) == ("failed", False)


def test_a_difference_is_shrunk_inside_the_shape_of_the_fixtures():
    verdict = bench_from(TOTAL).verdict("def solve(xs): return sum(xs[:3])")
    assert sorted(verdict.counterexample.check.args[0]) == [0, 0, 0, 1]


@pytest.mark.parametrize(
    "fixed",
    [
        "x * 2 if x < 4 else 1 // 0",
        "x * 2 if x < 4 else object()",
        "x * 2 if x < 4 else hash(str(x))",
        "x * 2 if x < 4 else vars(solve).setdefault('first', x)",
    ],
)
def test_only_what_the_fixed_code_answers_reliably_is_compared(fixed):
    template = script(DOUBLE, "for x in (2, 3):\n    check(str(x), solve(x), 2 * x)")
    one = bench_from(record_from(template, ("0", "1", fixed)))
    assert one.verdict(one.family.programs["fixed"] + "{1}  # A set brings other seeds.").passed
    assert one.verdict("def solve(x): return x * 2 if x > 1 else 0").status == "differs"


def test_inputs_that_hang_the_fixed_code_cost_no_others():
    template = script(DOUBLE, "for x in (2, 30):\n    check(str(x), solve(x), 2 * x)")
    one = bench_from(record_from(template, ("0", "1", "x * 2 if x < 200 else any(iter(int, 1))")))
    assert max(check.args[0] for check in one.generated) > 150


def test_rounding_is_no_difference():
    assert judge("registry-tolerance").verdict("def solve(name, x): return x * (1 / 3)").passed


def test_what_holds_for_all_fixtures_holds_for_derived_inputs():
    inputs = derived(
        *(([n, n + n % 3], {"a": 1, f"k{n}": n}, "a", f"2024-0{n}-28") for n in range(1, 10))
    )
    assert len(inputs) == derived_inputs.COUNT
    for (start, end), table, key, day in inputs:
        assert 0 < start <= end
        assert key in table
        date.fromisoformat(day)
    assert any(day.endswith("02-29") for *_, day in inputs)
    assert any(len(table) > 3 for _, table, *_ in inputs)


def test_the_contract_widens_what_the_fixtures_show():
    fixtures = [("ash", 1), ("elder", 20), ("oak", 3)]
    narrow = derived(*fixtures)
    wide = derived(*fixtures, contract="A name is any text, and a size from 1 to `2**63 - 1`.")
    assert all(name.isalpha() and size < 1000 for name, size in narrow)
    assert any("\n" in name for name, _ in wide)
    assert max(size for _, size in wide) == 2**63 - 1


def test_rows_of_several_kinds_keep_their_fields():
    inputs = derived(*(([["set", key, 1], ["get", key]],) for key in "abcd"), ([["get", "e"]],))
    kinds = {(row[0], *map(type, row[1:])) for (rows,) in inputs for row in rows}
    assert kinds == {("set", str, int), ("get", str)}


def test_items_repeat_past_the_usual_caps_only_where_the_contract_is_as_large():
    fixtures = [([1],), ([4, 2],), ([3, 9, 4],)]
    assert 33 <= max(len(xs) for (xs,) in derived(*fixtures)) < 100
    assert max(len(xs) for (xs,) in derived(*fixtures, contract="Up to 5,000 items.")) > 1_000


def test_links_make_a_chain_as_deep_as_is_stated():
    def depth(links, name):
        path = [name]
        while path[-1] in links and links[path[-1]] not in path:
            path.append(links[path[-1]])
        return len(path)

    fixtures = [({"oak": "elder"}, "oak"), ({"lime": "ash"}, "lime"), ({}, "fir")]
    inputs = derived(*fixtures, contract="Up to 900 trees, at most 150 trees deep.")
    assert 150 in {depth(*args) for args in inputs}
    assert max(depth(*args) for args in inputs) < 200


def test_a_stretch_of_text_repeats_however_it_is_spelled():
    inputs = derived(*((f"{a}/{b}", f"{a}+{b}") for a, b in (("oak", "elder"), ("lime", "fir"))))
    assert any(left.count("/") == right.count("+") > 16 for left, right in inputs)


def test_free_texts_collide_when_they_are_joined_or_folded():
    fixtures = [([["oak", "elder"]],), ([["lime", "ash"], ["fir", "oak"]],), ([],)]
    inputs = derived(*fixtures, contract="A name is printable text.")
    for key in ("|".join, ",".join, lambda pair: tuple(map(str.strip, pair))):
        assert any(len(set(map(key, rows))) < len(set(map(tuple, rows))) for (rows,) in inputs)
    assert all(re.fullmatch("[ -~]*", "".join(row)) for (rows,) in inputs for row in rows)


def test_a_key_that_nothing_names_is_data():
    fixtures = [({"oak": 1}, "oak"), ({"oak": [2]}, "elder"), ({"oak": 3}, "lime")]
    inputs = derived(*fixtures, contract="A key is any text.")
    assert any(key.endswith("\\") and key in table for table, key in inputs)
    assert all("oak" in table for table, _ in derived(*fixtures, contract="`oak` is any text."))


def test_other_digits_appear_unless_the_contract_rules_them_out():
    def has_other_digits(contract):
        inputs = derived(("oak lane 1",), ("elder way",), ("fir 22",), contract=contract)
        return any(c.isdigit() and not c.isascii() for (text,) in inputs for c in text)

    assert has_other_digits("Any text.")
    assert not has_other_digits("Any text, with ASCII digits.")


def test_free_text_keeps_its_first_mark_and_its_escapes_whole():
    fixtures = [(f"#{word}^{n}F{word}",) for word in ("oak", "lily") for n in range(4)]
    inputs = derived(*fixtures, contract="Any text after `#`, in which `^` begins an escape.")
    assert any("\n" in text for (text,) in inputs)
    assert all(re.fullmatch(r"|#([^^]|\^[0-3][0-9A-Fa-f])*", text) for (text,) in inputs)


def test_numbers_move_together_to_either_side_of_a_power():
    inputs = derived((1, 2), (5, 30), (7, 9), contract="From 1 to `2**63 - 1`.")
    assert any(low < 10**18 <= high < low + 100 for low, high in inputs)


def test_numbers_in_text_fill_their_stated_widths():
    contract = "Up to 20 digits, a point and up to 9 more."
    inputs = derived(("1.5",), ("20.25",), ("19.125",), contract=contract)
    assert any(re.fullmatch(r"\d{20}\.49{8}", text) for (text,) in inputs)
    assert any(text.startswith(f"{10**19}.") for (text,) in inputs)


def test_a_place_for_json_gets_values_of_other_places_and_types():
    fixtures = [({"oak": 1}, "oak", 0), ({"elder": {"ash": 2}}, "fir", "lime"), ({}, "ash", 3)]
    inputs = derived(*fixtures, contract="The values and the default are JSON.")
    assert any(type(default) is dict and key in default for _, key, default in inputs)
    assert any([["ash", 2]] in table.values() for table, *_ in inputs)
    assert all(type(default) in (int, str) for *_, default in derived(*fixtures))


def test_many_distinct_items_come_with_a_limit_to_match():
    fixtures = [(["oak"], 2), (["elder", "ash"], 1), (["lime", "fir", "oak"], 3)]
    inputs = derived(*fixtures, contract="Up to 400 trees.")
    assert any(len(set(trees)) > limit > 250 for trees, limit in inputs)


def test_numbers_are_negative_where_the_contract_says_so():
    assert min(derived((1,), (5,), contract="It may be negative.")) < (0,)
    assert min(derived((1,), (5,), contract="It is not negative.")) > (0,)
    assert (0,) in derived((-1,), (5,))


def test_a_size_stays_while_other_numbers_move():
    inputs = derived(([30, 20], 2), ([50, 70, 60], 1), contract="Up to `2**63 - 1`.")
    assert any(len(xs) > 1 and min(xs) > 2**53 and size < 3 for xs, size in inputs if xs)


def test_words_of_the_code_and_pieces_of_other_texts_are_data():
    one = record_from(
        script("def solve(x):\n    return @@", "check('', solve(1), 'cycle')"),
        ("0", "1", "'cycle'"),
    )
    fixtures = [("to {oak} now", "elder"), ("by {lime} way", "ash tree")]
    family = family_of([{**one, "contract": "Any text."}])
    assert {"cycle", "{oak}"} <= {name for _, name in DerivedInputs(family, fixtures).generated()}


def test_names_become_parts_of_each_other():
    assert ("a", "aa") in derived(("oak", "elder"), ("lime", "fir"), contract="Any text.")


def test_a_name_from_elsewhere_gets_an_empty_entry():
    inputs = derived(({"oak": [1]}, "elder"), ({"lime": [2, 3]}, "lime"))
    assert any(table.get("elder") == [] for table, _ in inputs)


def test_parts_of_a_structured_text_move_between_its_fields():
    inputs = derived(("1-5/2 3",), ("4 2-6",), ("*/3 1,2",))
    assert any(re.fullmatch(r"\S+ \d-\d/\d", text) for (text,) in inputs)
    assert any(",*" in text for (text,) in inputs)


def test_the_inputs_are_the_same_in_every_process():
    code = (
        "from tests.records.test_derived_inputs import derived\n"
        "for contract in '', 'Any text or JSON, with `/`, `.` and `c`.':\n"
        "    fixtures = ({'ab': 'x 1', 'c': 'Y'}, ['c']), ({'d': 'z 22', 'e': 1}, ['d', 'ab'])\n"
        "    print(ascii(derived(*fixtures, contract=contract)))"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", code], cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    )
    assert first == second
    assert len(first) > 10_000


CONTRACTS = ["", "Any text or JSON, up to 2**70 or 30 digits, in the years 1000 to 9999."]
leaves = st.none() | st.booleans() | st.integers() | st.floats() | st.binary(max_size=2)
texts = st.text("aB1 0-é\n", max_size=6) | st.dates().map(str)
values = st.recursive(
    leaves | texts,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.tuples(inner, inner)
        | st.dictionaries(texts | st.integers(0, 2), inner, max_size=3)
    ),
    max_leaves=8,
)


@settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.lists(values, max_size=2).map(tuple), max_size=9), st.sampled_from(CONTRACTS))
def test_any_fixtures_give_new_inputs_that_fit_them(monkeypatch, fixtures, contract):
    monkeypatch.setattr(derived_inputs, "COUNT", 30)
    inputs = DerivedInputs(family_of([record(contract=contract)]), fixtures)
    for args in inputs.generated():
        assert inputs.objection(args) is None
        assert repr(args) not in map(repr, fixtures)


@needs_published_records
@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("FA-96266", "['RR', t[i][2:]]", "['RR', t[i][-2:]]"),
        ("FA-45211", "in path:", "in path[:2]:"),
    ],
)
def test_wrong_repairs_that_published_fixtures_accept_differ(name, old, new):
    one = RecordJudge(family_in_file(PUBLISHED / f"{name}.json"))
    assert one.verdict(one.family.programs["fixed"].replace(old, new)).status == "differs"
