import pytest

from failuremap.authoring.bounds import bound_complaints
from failuremap.course.index import CONTENT
from tests.support import judge_of

CONTRACTS = sorted(file.parent.name for file in CONTENT.glob("*/contract.toml"))


@pytest.mark.parametrize("contract", CONTRACTS)
def test_a_contract_states_its_bounds_and_its_inputs_reach_them(contract):
    lesson = next((CONTENT / contract).glob("*/family.toml")).parent.name
    judge = judge_of(lesson.replace("_", "-"))
    bounds, inputs = judge.cases.bounds, judge.cases.generated()
    assert bounds, "List BOUNDS in inputs.py."
    text = (CONTENT / contract / "contract.md").read_text(encoding="utf-8")
    assert list(bound_complaints(bounds, inputs, text)) == []
