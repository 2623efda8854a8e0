"""The generated inputs of a contract, with the reference's answer to each."""

from collections.abc import Iterator
from random import Random
from threading import Lock

from failuremap.core.errors import InputError
from failuremap.core.text import shorten
from failuremap.core.values import Args
from failuremap.judge.cases import Cases
from failuremap.model import Check, Family, Limits
from failuremap.runner.cases import pack_args, run_cases

_DRAWS_PER_INPUT = 10
_SWEEPS = 16


class Corpus:
    """Distinct inputs, in several sweeps from short to long.

    So the first to hang a program is a small one, and a slow program still meets every size.
    """

    def __init__(self, family: Family, cases: Cases, limits: Limits) -> None:
        self._family, self._cases, self._limits = family, cases, limits
        self._inputs = generate_inputs(family, cases)
        self.packed = tuple(map(pack_args, self._inputs))
        self._lock = Lock()
        self._checks: tuple[Check, ...] = ()

    @property
    def is_answered(self) -> bool:
        return bool(self._checks)

    @property
    def checks(self) -> tuple[Check, ...]:
        """The reference is run when these are first asked for."""
        with self._lock:
            self._checks = self._checks or tuple(self._answered())
            return self._checks

    def _answered(self) -> Iterator[Check]:
        family, contract = self._family, self._family.contract
        fixed, fresh = family.versions["fixed"], bool(contract.driver)
        run = run_cases(fixed, self.packed, contract, self._limits, quiet=True, fresh=fresh)
        for args, outcome in zip(self._inputs, run.outcomes, strict=True):
            check = self._cases.check("generated input", args, outcome.value)
            if outcome.fault:
                raise InputError(
                    f"{family.id}: on {shorten(check.call, 300)} the reference "
                    f"{outcome.fault.message} Fix reference{'/' if contract.package else '.py'}, "
                    "or keep inputs.py from making that input."
                )
            yield check


def generate_inputs(family: Family, cases: Cases) -> list[Args]:
    """Every set piece, and drawn inputs to make up the contract's number."""
    rng, wanted = Random(0), family.contract.inputs
    distinct = {repr(args): args for args in cases.set_pieces()}
    for _ in range(_DRAWS_PER_INPUT * wanted):
        if len(distinct) >= wanted:
            break
        try:
            args = cases.generate(rng)
        except Exception as error:
            raise InputError(f"{family.id}: generate in inputs.py raised {error!r}.") from error
        if type(args) is not tuple:
            raise InputError(
                f"{family.id}: generate in inputs.py must return a tuple of arguments."
            )
        distinct[repr(args)] = args
    texts = sorted(distinct, key=len)
    # The first sweep ends with the very longest.
    sweeps = (texts[::-1][start::_SWEEPS][::-1] for start in range(_SWEEPS))
    return [distinct[text] for sweep in sweeps for text in sweep]
