"""For repairs that only a large input exposes, which the judge would take long to shrink."""

from copy import deepcopy

from failuremap.values import same
from tests.support import answered_inputs


def assert_only_a_large_input_exposes(contract, source):
    names = {}
    exec(source, names)
    first = next(
        (
            args
            for args, answer in answered_inputs(contract)
            if not same(names["solve"](*deepcopy(args)), answer)
        ),
        None,
    )
    assert first is not None, "No input exposes it."
    assert len(repr(first)) > 200, first
