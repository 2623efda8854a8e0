"""Whether contract.md and the generated inputs agree with the BOUNDS of inputs.py."""

from collections.abc import Iterable, Iterator, Sequence

from failuremap.awkward import Bound
from failuremap.core.text import shorten
from failuremap.core.values import Args, write_args
from failuremap.records.clues import figures_in


def bound_complaints(
    bounds: Iterable[Bound], inputs: Sequence[Args], contract_text: str | None
) -> Iterator[str]:
    stated = None if contract_text is None else set(figures_in(contract_text))
    for bound in bounds:
        if bound.most is None and bound.least is None:
            yield f"The bound on {bound.what} has no figure. Set `most` or `least` in inputs.py."
            continue
        measured = []
        for args in inputs:
            try:
                size = bound.measure(*args)
            except Exception as error:
                yield _bad_measure(bound, args, f"raised {error!r}")
                break
            if type(size) is int:
                measured.append((size, args))
            elif size is not None:
                yield _bad_measure(bound, args, f"returned {shorten(repr(size), 40)}")
                break
        else:
            yield from _disagreements(bound, measured, stated)


def _bad_measure(bound: Bound, args: Args, outcome: str) -> str:
    return (
        f"On {shorten(write_args(args), 200)} the measure of {bound.what} {outcome}. Make it take "
        "the arguments of solve and return a whole number or None, in inputs.py."
    )


def _disagreements(
    bound: Bound, measured: list[tuple[int, Args]], stated: set[int] | None
) -> Iterator[str]:
    for word, figure, extreme in (("most", bound.most, max), ("least", bound.least, min)):
        if figure is None:
            continue
        limit = f"the bound on {bound.what}, at {word} {figure:,}"
        # That a count may be 0 goes without saying.
        if figure and stated is not None and abs(figure) not in stated:
            yield f"contract.md does not state {limit}. Write that figure there, in digits."
        size, args = extreme(measured, key=lambda pair: pair[0], default=(None, ()))
        if size == figure:
            continue
        if size is not None and extreme(size, figure) == size:
            yield (
                f"generate made {shorten(write_args(args), 200)}, which measures {size:,} and "
                f"breaks {limit}. Keep generate inside the bound, in inputs.py."
            )
        else:
            nearest = "" if size is None else f"; the nearest is {size:,}"
            yield (
                f"No generated input reaches {limit}{nearest}. "
                "Make generate, in inputs.py, give a few inputs that do."
            )
