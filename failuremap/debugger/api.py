"""`failuremap.debug`: the debugger on a call of anyone's own function."""

import asyncio
import inspect
from collections.abc import Callable, Coroutine, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import Any

from failuremap.core.backend import backend, watched
from failuremap.debugger.recording.events import Event
from failuremap.debugger.recording.heap import Heap
from failuremap.debugger.recording.recorder import MOST_STEPS
from failuremap.debugger.recording.replay import Replay
from failuremap.debugger.recording.text import brief
from failuremap.debugger.sentences import as_code
from failuremap.debugger.session import Session
from failuremap.debugger.viewer.widget import Debugger

_LONGEST = 120


class CallDebugger(Debugger):
    """`result` is what the call returned, and `error` what it raised."""

    result: Any = None
    error: BaseException | None = None

    def compare(self, other: "CallDebugger") -> Debugger:
        """This run beside another, opened at their first difference."""
        return Debugger(*self.runs, *other.runs, at_difference=True)


class Debug:
    """`debug(function, *args, **kwargs)` makes the call, and steps through it both ways.

    Your cells and modules are followed, and a coroutine is awaited. An exception is shown, not
    raised. Interrupt the kernel to stop a long run and see its last steps.
    """

    def __init__(self, follow: Iterable[str] = (), start: str = "") -> None:
        self._follow, self._start = [follow] if isinstance(follow, str) else list(follow), start

    def options(self, *, follow: Iterable[str] = (), start: str = "") -> "Debug":
        """A `debug` that also follows these packages, or begins at the function of this name."""
        return Debug(follow, start)

    def __call__(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> CallDebugger:
        if not callable(function):
            raise TypeError(
                "debug takes a function and then its arguments: write debug(f, x), not debug(f(x))."
                f" It was given {text_of(function, 60)}."
            )
        title, result = _call_text(function, args, kwargs), None
        session = Session(self._follow, self._start, "debug.options(follow=[{!r}])")
        with in_kernel(session):
            result = function(*args, **kwargs)
            if inspect.iscoroutine(result):
                coroutine, result = result, None
                run = partial(_await, coroutine)
                result = run() if backend().has_threads else backend().with_own_event_loop(run)
        ending = f"returned {as_code(text_of(result, _LONGEST))}"
        note = "" if session.window.has_steps else _why_no_steps(result, session.error)
        debugger = CallDebugger(session.run(title, ending, note))
        debugger.result, debugger.error = result, session.error
        return debugger


debug = Debug()


@contextmanager
def in_kernel(session: Session) -> Iterator[None]:
    """Record the block, and keep its error. Where nobody can interrupt it, a time limit does."""
    if not backend().can_interrupt:  # That limit does not count the time spent on recording.
        session.window.stop_after(MOST_STEPS, f"only the first {MOST_STEPS:,} steps are kept")
    with nullcontext() if backend().can_interrupt else watched(), session:
        try:
            yield
        except BaseException as error:
            error.__traceback__ = error.__traceback__ and error.__traceback__.tb_next
            session.fail(error)


def _await(coroutine: Coroutine[Any, Any, Any]) -> Any:
    """On a new loop, while a kernel's own stands aside. An interrupt would miss another thread."""
    hooks: Any = asyncio  # What follows uses the hooks that asyncio keeps for other loops.
    outer = hooks._get_running_loop()
    if task := outer and asyncio.current_task():
        hooks._leave_task(outer, task)
    hooks._set_running_loop(None)
    try:
        with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
            loop = runner.get_loop()
            return loop.run_until_complete(loop.create_task(coroutine, name="main"))
    finally:
        hooks._set_running_loop(outer)
        if task:
            hooks._enter_task(outer, task)


def text_of(value: Any, limit: int) -> str:
    """One value as text, made as safely as a recording is."""
    events: list[Event] = []
    heap = Heap(events.append)
    recorded = heap.value_of(value)
    heap.update()
    replay = Replay(events)
    list(replay)
    return replay.text(recorded, limit)


def _call_text(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> str:
    written = [text_of(value, 40) for value in args]
    written += [f"{name}={text_of(value, 40)}" for name, value in kwargs.items()]
    name = brief(function)[1:-1].removeprefix("function ").removeprefix("class ")
    return as_code(f"{name}({', '.join(written)})")


def _why_no_steps(result: Any, error: BaseException | None) -> str:
    if inspect.isgenerator(result) or inspect.isasyncgen(result):
        return "A generator runs only when it is used. Debug a function that loops over it."
    if isinstance(error, TypeError):
        return "None of your code ran. Check the arguments."
    return "None of your code ran. Libraries, and code that has no source, are not followed."
