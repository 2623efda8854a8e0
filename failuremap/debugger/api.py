"""`failuremap.debug`: the debugger on anyone's own code, run in the kernel."""

import inspect
import linecache
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from IPython.core.getipython import get_ipython

from failuremap.core.backend import backend, watched
from failuremap.debugger.recording.events import Event
from failuremap.debugger.recording.heap import Heap
from failuremap.debugger.recording.recorder import Recorder
from failuremap.debugger.recording.replay import Replay
from failuremap.debugger.recording.shapes import is_library_file
from failuremap.debugger.recording.text import brief, error_text
from failuremap.debugger.sentences import as_code
from failuremap.debugger.viewer.widget import Debugger, Run

_LONGEST = 120


class CallDebugger(Debugger):
    """`result` is what the call returned, and `error` what it raised."""

    result: Any = None
    error: BaseException | None = None


def debug(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> CallDebugger:
    """Call `function(*args, **kwargs)`, and open a debugger that steps through it both ways.

    Your cells and modules are followed, and libraries are not. An exception is shown, not raised.
    Interrupt the kernel to stop a long run and see its steps so far. In a browser, a time limit
    does that.
    """
    if not callable(function):
        raise TypeError(
            "debug takes a function and then its arguments: write debug(f, x), not debug(f(x))."
            f" It was given {text_of(function, 60)}."
        )
    title = _call_text(function, args, kwargs)
    events: list[Event] = []
    sources = _OwnSources()
    result, error = None, None
    limit = nullcontext() if backend().can_interrupt else watched()
    try:
        with limit, Recorder({}, events.extend, discover=sources.find):
            result = function(*args, **kwargs)
    except BaseException as raised:
        error = raised
    if error is None:
        ending = f"returned {as_code(text_of(result, _LONGEST))}"
    elif isinstance(error, KeyboardInterrupt):
        ending = "was interrupted"
    else:
        ending = f"raised {as_code(error_text(error))}"
    called = {event[2] for event in events if event[0] == "function"}
    note = " ".join(sources.outdated(called)) if called else _why_no_steps(result, error)
    debugger = CallDebugger(Run(title, events, ending, failed=error is not None, note=note))
    debugger.result, debugger.error = result, error
    return debugger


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
    if inspect.isgenerator(result):
        return "A generator runs only when it is used. Try `debug(lambda: list(f(x)))`."
    if inspect.iscoroutine(result) or inspect.isasyncgen(result):
        return "An `async` function runs only when it is awaited, and `debug` does not await it."
    if isinstance(error, TypeError):
        return "None of your code ran. Check the arguments."
    return "None of your code ran. Libraries, and code that has no source, are not followed."


class _OwnSources:
    def __init__(self) -> None:
        self._modules: dict[str, tuple[str, str]] = {}

    def find(self, filename: str) -> tuple[str, str] | None:
        if is_library_file(filename):
            return None
        linecache.checkcache(filename)
        source = "".join(linecache.getlines(filename))
        if not source:
            return None
        shell: Any = get_ipython()
        if cell := shell and shell.compile.format_code_name(filename):
            return " ".join(cell), source
        path = Path(filename)
        inside = path.is_relative_to(Path.cwd())
        name = path.relative_to(Path.cwd()).as_posix() if inside else path.name
        if any(name == taken for taken, _ in self._modules.values()):
            name = path.as_posix()
        self._modules[filename] = (name, source)
        return name, source

    def outdated(self, called: set[str]) -> Iterator[str]:
        """Python runs a module as it was imported, but all there is to show is today's file."""
        for module in list(sys.modules.values()):
            loader = vars(module).get("__loader__") if type(module) is ModuleType else None
            if type(loader) is SourceFileLoader and loader.path in self._modules:
                name, source = self._modules[loader.path]
                loaded = _loaded_code(vars(module), loader.path)
                ran = {code for code in loaded if code.co_qualname in called}
                if not ran <= _code_in(source, loader.path):
                    yield (
                        f"{as_code(name)} has changed since it was imported, so the lines shown"
                        " are not the ones that ran. Reload it, or restart the kernel."
                    )


def _loaded_code(namespace: dict[str, Any], filename: str) -> Iterator[CodeType]:
    values = list(namespace.values())
    members = [m for value in values if issubclass(type(value), type) for m in vars(value).values()]
    for value in values + members:
        if type(value) is FunctionType and value.__code__.co_filename == filename:
            yield value.__code__


def _code_in(source: str, filename: str) -> set[CodeType]:
    try:
        with warnings.catch_warnings(action="ignore"):
            found = [compile(source, filename, "exec", dont_inherit=True)]
    except (SyntaxError, ValueError):
        return set()
    for code in found:
        found += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
    return set(found)
