import runpy

import pytest

from failuremap.authoring.bounds import bound_complaints
from failuremap.catalog.course import CONTENT
from tests.support import answered_inputs

CONTRACTS = sorted(file.parent.name for file in CONTENT.glob("*/contract.toml"))


@pytest.mark.parametrize("contract", CONTRACTS)
def test_a_contract_states_its_bounds_and_its_inputs_reach_them(contract):
    bounds = runpy.run_path(str(CONTENT / contract / "inputs.py")).get("BOUNDS")
    assert bounds, "List BOUNDS in inputs.py."
    inputs = [args for args, _ in answered_inputs(contract)]
    text = (CONTENT / contract / "contract.md").read_text(encoding="utf-8")
    assert list(bound_complaints(bounds, inputs, text)) == []
