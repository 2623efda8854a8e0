"""Each job in the kernel itself, between a snapshot and its restoring."""

import builtins
import gc
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import chdir, contextmanager, suppress
from contextvars import Context
from functools import lru_cache, partial
from importlib import import_module
from tempfile import TemporaryDirectory

from failuremap.browser.lessons import BROWSER_PACKAGES
from failuremap.browser.runner.alarm import SMALL_STACK, counting
from failuremap.browser.runner.event_loop import plain_event_loops
from failuremap.browser.runner.halting import until_halted
from failuremap.browser.runner.isolation import hide_the_notebook, stand_in_for_the_system
from failuremap.browser.runner.monitor import PACE, Monitor
from failuremap.browser.runner.set_order import compiler_for
from failuremap.browser.runner.snapshot import Snapshot
from failuremap.core.errors import InputError
from failuremap.core.names import CELL_MODULE
from failuremap.runner.child.faults import HINTS
from failuremap.runner.child.jobs import JOBS
from failuremap.runner.child.streams import Streams
from failuremap.runner.job import Job, Transcript

_IMPORT = re.compile(r"^.*import.*$", re.MULTILINE)
_ACT_WHEN_IMPORTED = {"this", "antigravity"}
_TOO_LARGE = "In a browser, a size or an index cannot be over 2,147,483,647."
_NO_THREADS = "A browser cannot start a thread or a process, so do without."

HINTS[SMALL_STACK] = SMALL_STACK
HINTS["index-sized integer"] = HINTS["C ssize_t"] = _TOO_LARGE
HINTS["can't start new thread"] = HINTS["does not support processes"] = _NO_THREADS


class InProcessRunner:
    def run(self, job: Job) -> Transcript:
        if job.kind == "script":  # Its exit would run the kernel's own exit handlers.
            raise InputError("A browser cannot run a record's whole script. Do this on a computer.")
        words = _imported_words(job)
        _preload({*job.needs, *words.intersection(BROWSER_PACKAGES)})
        monitor, limits = Monitor(job), job.limits
        with (
            TemporaryDirectory(prefix="failuremap-", ignore_cleanup_errors=True) as folder,
            chdir(folder),
            _untraced(),
            plain_event_loops(monitor.sleep),
            counting(
                monitor.when_due, longest_gap=limits.seconds / 2, pace=PACE, room=limits.memory
            ) as alarm,
        ):
            snapshot = Snapshot(words)
            gc.freeze()  # So that collecting looks only at what the job has made.
            try:
                hide_the_notebook(snapshot, _top_level_names(job), folder)
                stand_in_for_the_system(snapshot, monitor.end_process, monitor.sleep)
                monitor.start(alarm)
                Context().run(until_halted, partial(_do, job, monitor))
                monitor.finish()
                imported = snapshot.drop_new_modules()
                until_halted(gc.collect)  # The code's finalisers must not run later, unwatched.
            finally:
                monitor.brake.release()
                snapshot.restore()
                gc.unfreeze()
        _keep_ready(imported)
        return monitor.transcript

    def why_not_confined(self) -> str:
        return "in a browser, code runs in the notebook's own kernel"

    def close(self) -> None:
        """Only modules are kept ready, and the kernel may be using them."""


def _do(job: Job, monitor: Monitor) -> None:
    streams = Streams(monitor)
    streams.install(job.limits.output)
    built_in = vars(builtins)
    unspoilt, has_ended = built_in.copy(), False
    try:
        JOBS[job.kind](job.content | {"compiler": compiler_for(job.hash_seed)}, monitor, streams)
        has_ended = True
    finally:
        built_in.update(unspoilt)
        if not has_ended:  # It was halted; or the code has broken the job, which ends a child too.
            monitor.end_process(0)


@contextmanager
def _untraced() -> Iterator[None]:
    trace, profile = sys.gettrace(), sys.getprofile()
    sys.settrace(None)
    sys.setprofile(None)
    try:
        yield
    finally:
        sys.settrace(trace)
        sys.setprofile(profile)


def _imported_words(job: Job) -> set[str]:
    values = [*job.content.values(), *job.content.get("files", {}).values()]
    return set[str]().union(*(_words_in(value) for value in values if isinstance(value, str)))


@lru_cache(maxsize=512)
def _words_in(source: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", " ".join(_IMPORT.findall(source))))


def _top_level_names(job: Job) -> set[str]:
    files = job.content.get("files", ())
    return {CELL_MODULE, *(name.partition("/")[0].removesuffix(".py") for name in files)}


def _preload(packages: Iterable[str]) -> None:
    """They may have to be downloaded, which is not the program's time, nor its fault."""
    for name in packages:
        try:
            import_module(name)
        except ImportError as error:
            raise InputError(f"There is no verdict: {name} could not be loaded. {error}") from None


def _keep_ready(modules: Iterable[str]) -> None:
    """Import anew, untouched by the job, the libraries that it was the first to use."""
    for name in modules:
        if name not in _ACT_WHEN_IMPORTED:
            with suppress(Exception):
                import_module(name)
