from dataclasses import replace

from failuremap.course.index import course
from failuremap.judge.cases import load_cases
from tests.support import judge_of


def test_every_contract_lists_its_bounds_for_the_audit():
    families = {family.contract.folder: family for family in course() if not family.failing_tests}
    assert [folder.name for folder, one in families.items() if not load_cases(one).bounds] == []


def test_listed_inputs_are_always_tried_in_place_of_random_ones():
    cases = judge_of("total-falls-short").cases
    listed, inputs, family = cases.set_pieces(), cases.generated(), cases.family
    assert listed and [inputs.count(args) for args in listed] == [1] * len(listed)
    assert len(inputs) == family.contract.inputs
    few = replace(family, contract=replace(family.contract, inputs=2))
    assert replace(cases, family=few).generated() == listed
