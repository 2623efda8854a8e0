"""The generated inputs of a contract, with the reference's answer to each."""

from dataclasses import dataclass
from random import Random

from failuremap.catalog.cases import Cases
from failuremap.errors import InputError
from failuremap.model import Check, Family, Limits
from failuremap.runners.cases import pack_args, run_cases
from failuremap.values import Args, shorten

_DRAWS_PER_INPUT = 10
_SWEEPS = 16


@dataclass(frozen=True)
class Corpus:
    """Distinct inputs, in several sweeps from short to long.

    So the first to hang a program is a small one, and a slow program still meets every size.
    """

    checks: tuple[Check, ...]
    packed: tuple[bytes, ...]


def generate_inputs(family: Family, cases: Cases) -> list[Args]:
    rng, wanted = Random(0), family.contract.inputs
    distinct: dict[str, Args] = {}
    for _ in range(_DRAWS_PER_INPUT * wanted):
        try:
            args = cases.generate(rng)
        except Exception as error:
            raise InputError(f"{family.id}: generate in inputs.py raised {error!r}.") from error
        if type(args) is not tuple:
            raise InputError(
                f"{family.id}: generate in inputs.py must return a tuple of arguments."
            )
        distinct[repr(args)] = args
        if len(distinct) == wanted:
            break
    texts = sorted(distinct, key=len)
    # The first sweep ends with the very longest.
    sweeps = (texts[::-1][start::_SWEEPS][::-1] for start in range(_SWEEPS))
    return [distinct[text] for sweep in sweeps for text in sweep]


def build_corpus(family: Family, cases: Cases, limits: Limits) -> Corpus:
    inputs, contract = generate_inputs(family, cases), family.contract
    packed = tuple(map(pack_args, inputs))
    fixed, fresh = family.versions["fixed"], bool(contract.driver)
    outcomes = run_cases(fixed, packed, contract, limits, quiet=True, fresh=fresh).outcomes
    checks = []
    for args, outcome in zip(inputs, outcomes, strict=True):
        checks.append(cases.check("generated input", args, outcome.value))
        if outcome.fault:
            raise InputError(
                f"{family.id}: on {shorten(checks[-1].call, 300)} the reference "
                f"{outcome.fault.message} Mend reference{'/' if contract.package else '.py'}, "
                "or keep inputs.py from making that input."
            )
    return Corpus(tuple(checks), packed)
