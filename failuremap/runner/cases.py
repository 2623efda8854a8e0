"""Run a program on cases or a snippet, or trace it on one."""

import marshal
import re
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any

from failuremap.core.errors import InputError
from failuremap.core.names import SNIPPET_FILE
from failuremap.core.shell import python_command
from failuremap.core.source import runnable
from failuremap.core.values import Args, Opaque
from failuremap.debugger.recording.events import why_cut
from failuremap.model import NOT_RUN, Contract, Family, Fault, Limits, Outcome, Program, Trace
from failuremap.model.origin import OWN_COPY
from failuremap.model.program import is_test
from failuremap.runner.child.plain import Incomparable, NotPlain, plain
from failuremap.runner.child.streams import LOG
from failuremap.runner.events import Answered, Loaded, Output, Stepped
from failuremap.runner.job import Job, Transcript, runner

# For code that belongs to no lesson: `solve` is called, under the usual limits.
NO_CONTRACT = Contract("", "", "", "", "")


@dataclass(frozen=True)
class Run:
    """One outcome for each case. `load_fault` is set if no case was reached."""

    outcomes: tuple[Outcome, ...]
    load_fault: Fault | None = None
    printed_on_load: str = ""
    seconds: float = 0.0

    @property
    def finished(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.was_run]


def pack_args(args: Args) -> bytes:
    """Freeze arguments, so that each call unpacks its own copy.

    As in real use, equal texts or numbers are one object in some inputs and two in others.
    """
    try:
        copy = plain(args)
        apart = marshal.dumps(copy, 2)
        return apart if len(apart) % 2 else marshal.dumps(copy)
    except (NotPlain, Incomparable):
        raise InputError(
            "An input must be small, plain data: text, numbers, None, lists and dictionaries."
        ) from None


def run_cases(
    program: Program,
    inputs: Sequence[bytes],
    contract: Contract = NO_CONTRACT,
    limits: Limits | None = None,
    *,
    quiet: bool = False,
    fresh: bool = True,
    budget: float | None = None,
    hash_seed: int = 0,
) -> Run:
    """`quiet` drops prints, logs and tracebacks. Without `fresh`, the program is loaded once."""
    content = _content(program, contract, inputs) | {"quiet": quiet, "fresh": fresh}
    limits = limits or contract.limits
    job = Job("cases", content, limits, budget, hash_seed, contract.needs)
    return _read(runner().run(job), len(inputs))


def call(
    program: Program | str,
    args: Args,
    contract: Contract = NO_CONTRACT,
    limits: Limits | None = None,
) -> Outcome:
    return run_cases(Program.of(program), [pack_args(args)], contract, limits).outcomes[0]


def trace(
    program: Program, args: Args, contract: Contract = NO_CONTRACT, limits: Limits | None = None
) -> Trace:
    content = _content(program, contract, [pack_args(args)]) | {"trace": True}
    job = Job("cases", content, limits or contract.limits, needs=contract.needs)
    transcript = runner().run(job)
    return trace_from(program, transcript, _read(transcript, 1).outcomes[0])


def run_snippet(
    program: Program, snippet: str, family: Family, limits: Limits, *, trace: bool = False
) -> Trace:
    """Without `trace`, there is only the outcome."""
    contract, tops = family.contract, {re.split("[/.]", name)[0] for name in program.code}
    # It may have been pasted from a cell, where a library has another name.
    source = re.sub(rf"\b{OWN_COPY}(?=({'|'.join(map(re.escape, tops))})\b)", "", snippet)
    beside = program.tests
    for table in family.tables.values():
        beside |= getattr(table, "files", {})
    content = _content(program, contract, []) | {"snippet": source, "trace": trace}
    content |= {"assets": dict(contract.assets), "beside": beside, "folder": family.id}
    needs = (*contract.needs, *["pytest"] * ("test" in source))
    transcript = runner().run(Job("snippet", content, limits, needs=needs))
    outcome = _read(transcript, 1).outcomes[0]
    return trace_from(program.with_files({SNIPPET_FILE: source}), transcript, outcome)


def trace_from(program: Program, transcript: Transcript, outcome: Outcome) -> Trace:
    recording = tuple(
        # A cell runs without its trial calls and magics, but is shown as it was written.
        ("file", event[1], program.files[event[1]], event[3]) if event[0] == "file" else event
        for part in transcript.of(Stepped)
        for event in part.events
    )
    cut = f"The trace stops here: the code {transcript.fault.message}" if transcript.fault else ""
    return Trace(program, recording, outcome, cut or why_cut(recording))


def outcome_from(
    form: str, content: Any, changed: bool = False, printed: str = "", logged: str = ""
) -> Outcome:
    if form == "fault":
        return Outcome(None, Fault(*content), printed, changed, logged)
    return Outcome(Opaque(content) if form == "opaque" else content, None, printed, changed, logged)


def require(needs: Sequence[str]) -> None:
    if missing := [name for name in needs if find_spec(name) is None]:
        raise InputError(
            f"This lesson needs {' and '.join(missing)}. To install what is missing, run: "
            f"{python_command('-m', 'pip', 'install', *missing)}"
        )


def _content(program: Program, contract: Contract, inputs: Sequence[bytes]) -> dict[str, Any]:
    require(contract.needs)
    if program.is_cell:
        files = {
            n: runnable(text, driven=bool(contract.driver)) for n, text in program.files.items()
        }
    else:
        files = {name: text for name, text in program.files.items() if not is_test(name)}
    options = {"quiet": False, "fresh": True, "trace": False}
    source = {"files": files, "module": program.module, "driver": contract.driver}
    return source | options | {"inputs": [*inputs]}


def _read(transcript: Transcript, count: int) -> Run:
    outcomes: list[Outcome] = []
    prints, logs = bytearray(), bytearray()
    on_load = None
    for event in transcript.events:
        if isinstance(event, Answered):
            outcomes.append(outcome_from(*event, _take(prints), _take(logs)))
        elif isinstance(event, Output) and not event.raw:
            (logs if event.descriptor == LOG else prints).extend(event.data)
        elif isinstance(event, Loaded):
            on_load = _take(prints)
            logs.clear()
    stopped = Outcome(None, transcript.fault, _take(prints), logged=_take(logs))
    if on_load is None:
        return Run((stopped,) * count, transcript.fault, stopped.printed)
    outcomes += [stopped] if transcript.fault else []
    return Run((*outcomes, *[NOT_RUN] * count)[:count], None, on_load, transcript.seconds)


def _take(output: bytearray) -> str:
    if not output:
        return ""
    text = output.decode("utf-8", "replace")
    output.clear()
    return text
