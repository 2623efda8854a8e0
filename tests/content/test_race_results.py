from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value

LESSON = "nobody-came-second"
RANK = """
def results(sheet):
    board = sheet.dropna().assign(seconds=lambda rows: rows["finish"] - rows["start"])
    board["place"] = board["seconds"].rank(method="min")
    return board.sort_values(["place", "bib"])
"""


def test_reference_agrees_with_counting_the_faster_runners():
    for (sheet,), answer in answered_inputs("race_results"):
        times = sorted((end - start, bib) for bib, start, end in sheet["rows"] if end is not None)
        expected = [[bib, own, 1 + sum(other < own for other, _ in times)] for own, bib in times]
        assert answer["rows"] == expected


def test_ranking_passes():
    assert_accepted(LESSON, RANK)


def test_leaving_ties_in_the_order_of_the_sheet_fails():
    assert_gives_a_wrong_value(LESSON, RANK.replace('["place", "bib"]', '"place", kind="stable"'))
