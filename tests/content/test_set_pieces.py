"""Set pieces are tried outright, in place of drawn inputs."""

from dataclasses import replace

import pytest

from tests.support import judge_of


@pytest.mark.parametrize(
    "lesson", ["total-falls-short", "night-ends-early", "eighteen-short", "open-until-five"]
)
def test_a_project_meets_each_of_its_set_pieces_and_no_more_inputs_for_that(lesson):
    judge = judge_of(lesson)
    pieces, inputs = judge.cases.set_pieces(), judge.cases.generated()
    assert pieces
    assert [inputs.count(piece) for piece in pieces] == [1] * len(pieces)
    assert len(inputs) == judge.family.contract.inputs


def test_none_is_dropped_where_they_outnumber_the_inputs():
    judge = judge_of("total-falls-short")
    family = replace(judge.family, contract=replace(judge.family.contract, inputs=2))
    assert sorted(replace(judge.cases, family=family).generated()) == sorted(
        judge.cases.set_pieces()
    )
