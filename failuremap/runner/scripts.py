"""Run a whole script, as `python script.py` would."""

import marshal
import warnings
from dataclasses import dataclass

from failuremap.core.names import SCRIPT_NAME
from failuremap.model import Fault, Limits
from failuremap.model.limits import SCRIPT_LIMITS
from failuremap.runner.events import Exited, Output
from failuremap.runner.job import Job, runner
from failuremap.runner.parallel import CORES

_LONGEST_COMPILED_HERE = 50_000

warnings.filterwarnings("error", module=SCRIPT_NAME.removesuffix(".py") + "$")


@dataclass(frozen=True)
class ScriptRun:
    """`fault` is set if the script was stopped at a limit, and then there is no exit code."""

    exit_code: int | None
    stdout: str
    stderr: str
    fault: Fault | None = None


def run_script(source: str, limits: Limits = SCRIPT_LIMITS) -> ScriptRun:
    transcript = runner().run(Job("script", {"source": source, "code": _compiled(source)}, limits))
    # A real interpreter buffers its prints, so what bypassed the buffer comes first.
    output = sorted(transcript.of(Output), key=lambda event: not event.raw)
    stdout, stderr = (
        b"".join(event.data for event in output if event.descriptor == descriptor).decode(
            "utf-8", "replace"
        )
        for descriptor in (1, 2)
    )
    fault, exits = transcript.fault, transcript.of(Exited)
    if fault and fault.kind != "crash":
        return ScriptRun(None, stdout, stderr, fault)
    return ScriptRun(exits[-1].status if exits else transcript.exit_code, stdout, stderr)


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
