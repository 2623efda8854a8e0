"""One variant of a record: its checks as the fixed program meets them, and an answer's results."""

from dataclasses import replace
from typing import Any

from failuremap.core.text import shorten
from failuremap.core.values import Opaque, jsonable, same
from failuremap.judge.judge import Trial
from failuremap.model import NOT_RUN, Check, Fault, Limits, Outcome, Result
from failuremap.records.watching import Call, Observation, Setup, Watched, watch

_MOST_RERUNS = 25
_CALLS_SHOWN = 3


class Variant:
    def __init__(self, number: int, reference: Watched) -> None:
        assert reference.observations
        self.number = number
        self._calls = reference.calls
        self._observations = reference.observations
        self._by_position = any(call.position for call in self._calls)
        self._own_calls: list[list[int]] = [[] for _ in self._observations]
        for index, call in enumerate(self._calls):
            self._own_calls[self._check_index(index, call)].append(index)
        self.checks = tuple(map(self._check, range(len(self._observations))))

    @property
    def content(self) -> set[tuple[str, str]]:
        """What is checked. A label does not count where there is a call, as it may just hold N."""
        return {(check.call or check.label, repr(check.expected)) for check in self.checks}

    def calls_of(self, index: int) -> list[int]:
        """The numbers of a check's calls; one that makes none looks at the latest result."""
        earlier = (self._own_calls[at][-1:] for at in reversed(range(index)))
        return self._own_calls[index] or next(filter(None, earlier), [])

    def try_answer(self, setup: Setup, limits: Limits) -> Trial:
        """If the answer brings the harness down, the record's own `solve` takes that call next
        time, so that the later checks are reached too."""
        first = run = watch(setup, limits)
        blamed: dict[int, tuple[int, Outcome]] = {}
        while (
            run.observations is None and (number := self._last_deviation(run, blamed)) is not None
        ):
            call = run.calls[number]
            blamed[number] = self._check_index(number, call), _as_failure(call.outcome, run)
            if run.stopped or len(blamed) > _MOST_RERUNS or setup.answer is None:
                break
            run = watch(setup, limits, stand_ins=blamed)
        faults = dict(reversed(blamed.values()))
        if run.observations is not None and len(run.observations) == len(self.checks):
            results = self._results(run, faults, is_own_harness=setup.answer is not None)
            return Trial(results, None, first.printed_on_load)
        general = None if faults else _general_fault(run, len(self.checks))
        return self.cut_short(general, faults, run, first.printed_on_load)

    def cut_short(
        self,
        general: Fault | None,
        faults: dict[int, Outcome] | None = None,
        run: Watched | None = None,
        printed: str = "",
    ) -> Trial:
        """Without a report, a check is known to pass only if its calls gave what they should."""
        results = []
        for index, check in enumerate(self.checks):
            if general or (faults and index in faults):
                outcome = (faults or {}).get(index, Outcome(fault=general))
                results.append(Result(check, outcome, False))
            elif run and index < min(faults or [0]) and self._agrees(run, index):
                results.append(Result(check, self._observations[index].actual, True))
            else:
                results.append(Result(check, NOT_RUN, False))
        return Trial(tuple(results), general, printed)

    def _agrees(self, run: Watched, index: int) -> bool:
        numbers = self.calls_of(index)
        return bool(numbers) and all(self._is_as_reference(run, number) for number in numbers)

    def _is_as_reference(self, run: Watched, number: int) -> bool:
        return number < min(len(run.calls), len(self._calls)) and run.calls[
            number
        ].outcome.behaves_like(self._calls[number].outcome)

    def _last_deviation(self, run: Watched, blamed: dict[int, Any]) -> int | None:
        """The latest call that went otherwise than with the fixed program."""
        numbers = [n for n in range(len(run.calls)) if n not in blamed]
        if run.stopped:
            is_inside = numbers and run.calls[numbers[-1]].outcome.fault is run.stopped
            return numbers[-1] if is_inside else None
        return max((n for n in numbers if not self._is_as_reference(run, n)), default=None)

    def _check_index(self, number: int, call: Call) -> int:
        count = len(self._observations)
        if self._by_position:
            return min(call.position, count - 1)
        # The harness made all its calls before it kept any observation: share them out evenly.
        return min(number * count // max(len(self._calls), 1), count - 1)

    def _check(self, index: int) -> Check:
        seen = self._observations[index]
        numbers = self.calls_of(index)
        calls = [self._calls[number] for number in numbers]
        check = Check(seen.label, None, seen.expected.value)
        if not calls:
            return check
        check = replace(check, origin=(self.number, numbers[0]))
        if not self._own_calls[index]:
            return check
        if len(calls) == 1 and _is_direct(calls[0], seen):
            return replace(check, args=calls[0].args, shown=calls[0].shown)
        listed = [shorten(call.shown, 200) for call in calls[:_CALLS_SHOWN]]
        more = ", …" if len(calls) > _CALLS_SHOWN else ""
        return replace(check, shown=", ".join(listed) + more, indirect=True)

    def _results(
        self, run: Watched, faults: dict[int, Outcome], *, is_own_harness: bool
    ) -> tuple[Result, ...]:
        owned: list[list[Call]] = [[] for _ in self.checks]
        for number, call in enumerate(run.calls):
            owned[self._check_index(number, call)].append(call)
        return tuple(
            Result(self.checks[index], faults[index], False)
            if index in faults
            else self._result(index, seen, owned[index], is_own_harness)
            for index, seen in enumerate(run.observations or ())
        )

    def _result(
        self, index: int, seen: Observation, calls: list[Call], is_own_harness: bool
    ) -> Result:
        check, known = self.checks[index], self._observations[index]
        usual = (known.actual, *(self._calls[n].outcome for n in self.calls_of(index)))
        faulty = [o for o in (*(call.outcome for call in calls), seen.actual) if o.fault]
        odd = [outcome for outcome in faulty if not any(map(outcome.behaves_like, usual))]
        # Of all faults, only an ordinary exception is the harness's to judge.
        tolerable = all(outcome.fault and outcome.fault.kind == "error" for outcome in odd)
        passed = seen.passed and tolerable and _types_fit(seen, known)
        if is_own_harness:  # It may work out what it expects from another call.
            check = replace(check, expected=seen.expected.value)
        else:
            passed = passed and seen.expected.behaves_like(known.expected)
        if not passed and len(calls) == 1 and not _is_direct(calls[0], seen):
            check = replace(check, args=None, shown=shorten(calls[0].shown, 200), indirect=True)
        outcome = odd[0] if odd and not passed else seen.actual
        printed = "".join(call.outcome.printed for call in calls)
        return Result(check, replace(outcome, printed=printed), passed)


def _is_direct(call: Call, seen: Observation) -> bool:
    """Whether the check looks at the result itself, or at the exception."""
    return call.outcome.fault is not None or jsonable(call.outcome.value) == jsonable(
        seen.actual.value
    )


def _as_failure(outcome: Outcome, run: Watched) -> Outcome:
    if outcome.fault:
        return outcome
    message = f"{outcome.told}, which the record's check could not use ({run.died.brief})."
    return Outcome(None, Fault("result", message), outcome.printed)


def _general_fault(run: Watched, wanted: int) -> Fault:
    if run.observations is None:
        return run.stopped or run.died
    made = len(run.observations)
    return Fault("result", f"led to {made} checks, where the record has {wanted}.")


def _types_fit(seen: Observation, known: Observation) -> bool:
    """`==` lets True pass for 1, and an object of the answer's making pass for anything."""
    if _is_opaque(seen.actual) and not (_is_opaque(known.actual) or _is_opaque(known.expected)):
        return False
    actual = loosely_typed(seen.actual.value)
    models = (loosely_typed(model.value) for model in (seen.expected, known.actual))
    equal = [model for model in models if model == actual]
    return not equal or any(same(model, actual) for model in equal)


def _is_opaque(outcome: Outcome) -> bool:
    return isinstance(outcome.value, Opaque)


def loosely_typed(value: Any) -> Any:
    """Whether 1.0 will do for 1, or a tuple for a list, is for the record's harness to say."""
    if isinstance(value, list | tuple):
        return [loosely_typed(item) for item in value]
    if isinstance(value, dict):
        return {key: loosely_typed(item) for key, item in value.items()}
    return int(value) if isinstance(value, float) and value.is_integer() else value
