"""Call a program's `solve`, trace it, or run a whole script."""

import marshal
import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from failuremap.errors import InputError
from failuremap.model import Fault, Outcome, Step, Trace
from failuremap.running.child.plain import NotPlain, Unusable, plain
from failuremap.running.child.program import SCRIPT_NAME
from failuremap.running.limits import DEFAULT_LIMITS, SCRIPT_LIMITS, Limits
from failuremap.running.parallel import CORES
from failuremap.running.runner import Transcript, run_job
from failuremap.values import Args, Opaque

NOT_RUN = Outcome(fault=Fault("skipped", "was not run on this input, after an earlier stop."))
_LONGEST_COMPILED_HERE = 50_000

warnings.filterwarnings("error", module=SCRIPT_NAME.removesuffix(".py") + "$")


@dataclass(frozen=True)
class Calls:
    """One outcome for each input. `load_fault` is set if `solve` was never reached."""

    outcomes: tuple[Outcome, ...]
    load_fault: Fault | None = None
    printed_on_load: str = ""


@dataclass(frozen=True)
class ScriptRun:
    """`fault` is set if the script was stopped at a limit, and then there is no exit code."""

    exit_code: int | None
    stdout: str
    stderr: str
    fault: Fault | None = None


def pack_args(args: Args) -> bytes:
    """Freeze arguments. Each call unpacks its own copy, in which no two parts are one object."""
    try:
        return marshal.dumps(plain(args))
    except (NotPlain, Unusable):
        raise InputError(
            "An input must be small, plain data: text, numbers, None, lists and dictionaries."
        ) from None


def call_each(
    source: str, inputs: Sequence[bytes], limits: Limits = DEFAULT_LIMITS, *, quiet: bool = False
) -> Calls:
    """Load a program once and call it on each packed input. `quiet` drops prints and tracebacks."""
    job = {"kind": "calls", "source": source, "inputs": [*inputs], "quiet": quiet, "trace": False}
    return _read_calls(run_job(job, limits), len(inputs))


def call(source: str, args: Args, limits: Limits = DEFAULT_LIMITS) -> Outcome:
    return call_each(source, [pack_args(args)], limits).outcomes[0]


def trace(source: str, args: Args, limits: Limits = DEFAULT_LIMITS) -> Trace:
    inputs = [pack_args(args)]
    job = {"kind": "calls", "source": source, "inputs": inputs, "quiet": False, "trace": True}
    transcript = run_job(job, limits)
    return trace_from(source, transcript, _read_calls(transcript, 1).outcomes[0])


def trace_from(source: str, transcript: Transcript, outcome: Outcome) -> Trace:
    steps = tuple(Step(*event[1:]) for event in transcript.events if event[0] == "step")
    cut = f"The trace stops here: the code {transcript.fault.message}" if transcript.fault else ""
    return Trace(source, steps, outcome, cut)


def run_script(source: str, limits: Limits = SCRIPT_LIMITS) -> ScriptRun:
    job = {"kind": "script", "source": source, "code": _compiled(source)}
    return script_run_from(run_job(job, limits))


def _compiled(source: str) -> bytes | None:
    """Compiling costs a forked child several times as much, in page faults, as it costs here.

    But here it uses one core only, so with many cores it is left to the children. So is whatever
    is large, faulty or worth a warning.
    """
    if CORES > 3 or len(source) > _LONGEST_COMPILED_HERE:
        return None
    try:
        return marshal.dumps(compile(source, SCRIPT_NAME, "exec", dont_inherit=True, optimize=0))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def script_run_from(transcript: Transcript) -> ScriptRun:
    def stream(descriptor: int) -> str:
        # A real interpreter buffers its prints, so what bypassed the buffer comes first.
        parts = [
            event[2]
            for name in ("raw", "print")
            for event in transcript.events
            if event[0] == name and event[1] == descriptor
        ]
        return _decode(parts)

    fault = transcript.fault
    if fault and fault.kind != "crash":
        return ScriptRun(None, stream(1), stream(2), fault)
    exits = [event[1] for event in transcript.events if event[0] == "exit"]
    return ScriptRun(exits[-1] if exits else transcript.exit_code, stream(1), stream(2))


def outcome_from(form: str, content: Any, printed: str = "", changed: bool = False) -> Outcome:
    if form == "fault":
        return Outcome(None, Fault(*content), printed, changed)
    return Outcome(Opaque(content) if form == "opaque" else content, None, printed, changed)


def _read_calls(transcript: Transcript, count: int) -> Calls:
    outcomes: list[Outcome] = []
    prints: list[bytes] = []
    on_load = None
    for event in transcript.events:
        if event[0] == "result":
            outcomes.append(outcome_from(event[1], event[2], _decode(prints), event[3]))
            prints.clear()
        elif event[0] == "print":
            prints.append(event[2])
        elif event[0] == "loaded":
            on_load = _decode(prints)
            prints.clear()
    stopped = Outcome(fault=transcript.fault, printed=_decode(prints))
    if on_load is None:
        return Calls((stopped,) * count, transcript.fault, stopped.printed)
    if len(outcomes) < count:
        outcomes += [stopped, *[NOT_RUN] * (count - len(outcomes) - 1)]
    return Calls(tuple(outcomes), None, on_load)


def _decode(parts: list[bytes]) -> str:
    return b"".join(parts).decode("utf-8", "replace") if parts else ""
