"""One run of a record's harness: the calls that it made to `solve`, and what it observed."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from failuremap.core.values import Args
from failuremap.model import Fault, Limits, Outcome
from failuremap.records.format import report_in
from failuremap.runner.cases import outcome_from
from failuremap.runner.events import Answered, Called, Died, Output, Reported
from failuremap.runner.job import Job, Transcript, runner


@dataclass(frozen=True)
class Setup:
    """A script whose `solve` is watched after line `cut`, and replaced there by any `answer`."""

    script: str
    cut: int | None
    answer: str | None = None
    shares_names: bool = False


@dataclass(frozen=True)
class Call:
    """`position` is the number of observations that the harness had made before it."""

    position: int
    shown: str
    args: Args | None
    outcome: Outcome


@dataclass(frozen=True)
class Observation:
    label: str
    actual: Outcome
    expected: Outcome
    passed: bool


@dataclass(frozen=True)
class Watched:
    """Without `observations`, the script was `stopped` by the runner or else `died` by itself."""

    calls: tuple[Call, ...]
    observations: tuple[Observation, ...] | None
    stopped: Fault | None
    died: Fault
    printed_on_load: str
    transcript: Transcript


_SILENT = Fault("result", "ended without printing the report of its checks.")


def watch(
    setup: Setup, limits: Limits, *, stand_ins: Collection[int] = (), traced: Collection[int] = ()
) -> Watched:
    """The record's own `solve` answers the calls whose numbers are in `stand_ins`."""
    lines = [line + "\n" for line in setup.script.split("\n")]
    cut = setup.cut or 0
    job = {
        "head": "".join(lines[:cut]),
        "tail": "".join(lines[cut:]),
        "answer": setup.answer,
        "shares_names": setup.shares_names,
        "stand_ins": set(stand_ins),
        "traced": set(traced),
    }
    return _read(runner().run(Job("harness", job, limits)))


def _read(transcript: Transcript) -> Watched:
    calls: list[Call] = []
    prints, on_load = bytearray(), bytearray()
    observations, died = None, _SILENT
    for event in transcript.events:
        if isinstance(event, Output) and not event.raw:
            prints += event.data
        elif isinstance(event, Called):
            if not calls:
                on_load += prints
            prints.clear()
            calls.append(Call(*event, Outcome(fault=transcript.fault)))
        elif isinstance(event, Answered):
            calls[-1] = replace(calls[-1], outcome=outcome_from(*event, _decode(prints)))
            prints.clear()
        elif isinstance(event, Reported):
            observations = tuple(
                Observation(label, outcome_from(*actual), outcome_from(*expected), passed)
                for label, actual, expected, passed in event.observations
            )
        elif isinstance(event, Died):
            died = Fault(*event.fault)  # type: ignore[arg-type]
    if observations is None and not transcript.fault:
        observations = _printed_observations(_decode(prints))
        if observations is not None:
            prints.clear()
    if calls and transcript.fault and calls[-1].outcome.fault is transcript.fault:
        calls[-1] = replace(calls[-1], outcome=Outcome(None, transcript.fault, _decode(prints)))
    printed = _decode(on_load if calls else prints)
    return Watched(tuple(calls), observations, transcript.fault, died, printed, transcript)


def _printed_observations(stdout: str) -> tuple[Observation, ...] | None:
    """For a script that puts its report together from pieces of text."""
    if not (report := report_in(stdout)):
        return None
    return tuple(
        Observation(
            str(row.get("check")),
            Outcome(row.get("actual")),
            Outcome(row.get("expected")),
            bool(row.get("passed")),
        )
        for row in report["observations"]
        if isinstance(row, dict)
    )


def _decode(data: bytearray) -> str:
    return data.decode("utf-8", "replace")
