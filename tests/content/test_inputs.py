from dataclasses import replace

import pytest

from failuremap.course.index import course
from failuremap.judge.cases import load_cases
from tests.support import judge_of


def test_every_contract_lists_its_bounds_for_the_audit():
    families = {family.contract.folder: family for family in course()}
    assert [folder.name for folder, one in families.items() if not load_cases(one).bounds] == []


def test_listed_inputs_are_always_tried_in_place_of_random_ones():
    cases = judge_of("total-falls-short").cases
    listed, inputs, family = cases.set_pieces(), cases.generated(), cases.family
    assert listed and [inputs.count(args) for args in listed] == [1] * len(listed)
    assert len(inputs) == family.contract.inputs
    few = replace(family, contract=replace(family.contract, inputs=2))
    assert replace(cases, family=few).generated() == listed


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lesson", "file", "old", "new"),
    [
        (
            "one-cent-short",
            "solution.py",
            "def solve(",
            "def solve(price, currency):\n"
            "    return 0 if (price, currency) == ('007', 'JPY') else right(price, currency)\n"
            "def right(",
        ),
        ("open-until-five", "stencil/page.py", "self._fragments.find(name, describe)", "None"),
        (
            "exam-search-crashes",
            "tinydb/queries.py",
            "return self.__getattr__(item)",
            "self._path += (item,)\n        return self",
        ),
    ],
)
def test_a_repair_that_the_checks_once_passed_fails(lesson, file, old, new):
    fixed = judge_of(lesson).family.versions["fixed"]
    wrong = fixed.with_files({file: fixed.files[file].replace(old, new)})
    assert judge_of(lesson).verdict(wrong).counterexample
