from collections import Counter

import pytest

from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value

LESSON = "summary-under-bank"
STAND_IN = """
def summarise(claims):
    keys, blank = ["department", "project"], {!r}
    kept = claims.query("status == 'approved'").copy()
    kept[keys] = kept[keys].where(kept[keys].notna(), blank)
    lines = kept.groupby(keys, as_index=False, sort=False)["pence"].sum()
    totals = lines.groupby("department")["pence"].sum()
    lines["department_pence"] = lines["department"].map(totals).astype(float)
    lines[keys] = lines[keys].mask(lines[keys] == blank)
    return lines
"""


def test_reference_agrees_with_running_totals():
    for (claims,), answer in answered_inputs("expense_summary"):
        pairs, departments = Counter(), Counter()
        for department, project, status, pence in claims["rows"]:
            if status == "approved":
                pairs[department, project] += pence
                departments[department] += pence
        expected = [(*pair, pence, departments[pair[0]]) for pair, pence in pairs.items()]
        assert Counter(map(tuple, answer["rows"])) == Counter(expected)


def test_a_stand_in_that_no_label_can_be_passes():
    assert_accepted(LESSON, STAND_IN.format("\n"))


@pytest.mark.slow
@pytest.mark.parametrize("word", ["", "__missing__"])
def test_other_usual_stand_ins_fail(word):
    assert_gives_a_wrong_value(LESSON, STAND_IN.format(word))


def test_a_stand_in_that_a_label_can_be_fails():
    assert_gives_a_wrong_value(LESSON, STAND_IN.format("Unknown"))
