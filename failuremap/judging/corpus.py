"""The generated inputs of a contract, with the reference's answer to each."""

from dataclasses import dataclass
from random import Random

from failuremap.catalog.spec import Spec
from failuremap.errors import InputError
from failuremap.model import Check, Family
from failuremap.running.calls import call_each, pack_args
from failuremap.running.limits import Limits
from failuremap.values import Args, write_call

GENERATED = 2_000
_MOST_DRAWS = 10 * GENERATED

# A busy machine must not turn the lesson's own programs into failures.
PATIENT = Limits(seconds=10.0)


@dataclass(frozen=True)
class Corpus:
    """Distinct inputs, shortest first, so that the first to hang a program is a small one."""

    checks: tuple[Check, ...]
    packed: tuple[bytes, ...]


def build_corpus(family: Family, spec: Spec) -> Corpus:
    rng = Random(0)
    distinct: dict[str, Args] = {}
    for _ in range(_MOST_DRAWS):
        try:
            args = spec.generate(rng)
        except Exception as error:
            raise InputError(f"{family.id}: generate in inputs.py raised {error!r}.") from error
        if type(args) is not tuple:
            raise InputError(
                f"{family.id}: generate in inputs.py must return a tuple of arguments."
            )
        distinct[repr(args)] = args
        if len(distinct) == GENERATED:
            break
    inputs = [distinct[text] for text in sorted(distinct, key=len)]
    packed = tuple(map(pack_args, inputs))
    outcomes = call_each(family.programs["fixed"], packed, PATIENT, quiet=True).outcomes
    checks = []
    for args, outcome in zip(inputs, outcomes, strict=True):
        if outcome.fault:
            raise InputError(
                f"{family.id}: on {write_call(args)} the reference {outcome.fault.message} "
                "Mend reference.py, or keep inputs.py from making that input."
            )
        checks.append(Check("generated input", args, outcome.value))
    return Corpus(tuple(checks), packed)
