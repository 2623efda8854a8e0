"""Recording anyone's own code: what is followed, and what is said about the run."""

import linecache
import os
import re
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from traceback import walk_tb
from typing import Any

from failuremap.debugger.recording import libraries
from failuremap.debugger.recording.text import clipped, error_text, name_of
from failuremap.debugger.recording.window import Window
from failuremap.debugger.sentences import as_code
from failuremap.debugger.viewer.content import Run

# They start the program, and are in many tracebacks without being the cause.
_NOT_OFFERED = re.compile(r"|failuremap|runpy|importlib|asyncio|_?pytest\w*|pluggy|(unit|doc)test")


class Session:
    """`how_to_follow` says how this way in names a package, as in "--follow {}"."""

    def __init__(self, follow: Iterable[str], start: str, how_to_follow: str) -> None:
        self.window = Window(self._find_source, start)
        self.error: BaseException | None = None
        self._follow, self._how_to_follow = list(follow), how_to_follow
        self._folder = Path.cwd()
        self._modules: dict[str, str] = {}  # By the name that is shown.
        self._environment = set(os.environ.items())

    def __enter__(self) -> "Session":
        self._followed_before, libraries.followed = libraries.followed, self._follow
        self.window.__enter__()
        return self

    def __exit__(self, kind: type[BaseException] | None = None, *_: object) -> None:
        self.window.__exit__(kind or (type(self.error) if self.error else None))
        libraries.followed = self._followed_before
        self._environment.update(os.environ.items())

    def fail(self, error: BaseException) -> None:
        """The first failure is the one that counts."""
        self._environment.update(os.environ.items())
        if self.error is None:
            self.error = error
            self.window.mark_failure(error)

    def run(self, title: str, ending: str, *notes: str) -> Run:
        """`ending` is for a run that did not fail."""
        if isinstance(self.error, KeyboardInterrupt):
            ending = "was interrupted"
        elif self.error is not None:
            ending = f"raised {as_code(_message(self.error))}"
        idle = [
            f"No Python code of {as_code(package)} ran. Is that its name in an `import`?"
            for package in self._follow
            if not any(f"{name}.".startswith(f"{package}.") for name in self._modules.values())
        ]
        note = " ".join(filter(None, (*notes, *idle, self._offer())))
        failed, environment = self.error is not None, frozenset(self._environment)
        return Run(title, self.window.events(), ending, failed, note, environment=environment)

    def _offer(self) -> str:
        packages: dict[str, None] = {}
        errors = [self.error]
        for error in errors:
            for frame, _ in walk_tb(None if error is None else error.__traceback__):
                package = _module_name(frame.f_globals).partition(".")[0]
                is_new = package not in self._follow and not _NOT_OFFERED.fullmatch(package)
                if is_new and libraries.is_library_file(frame.f_code.co_filename):
                    packages[package] = None
            if error is not None:
                grouped = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
                earlier = error.__cause__ if error.__suppress_context__ else error.__context__
                errors += [new for new in (earlier, *grouped) if id(new) not in map(id, errors)]
        ways = " or ".join(as_code(self._how_to_follow.format(name)) for name in packages)
        return (
            ways and f"The error passed through code that was not followed. To see it, use {ways}."
        )

    def _find_source(self, filename: str, namespace: Mapping[str, Any]) -> tuple[str, str] | None:
        module = _module_name(namespace)
        is_installed = libraries.is_library_file(filename)
        if is_installed and (module.startswith("failuremap.") or not libraries.is_followed(module)):
            return None
        if filename.startswith("<frozen "):
            filename = namespace.get("__file__", filename)
        linecache.checkcache(filename)
        source = "".join(linecache.getlines(filename))
        shell = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
        if cell := shell and shell.compile.format_code_name(filename):
            name = " ".join(cell)
        elif not source or filename.startswith("<"):
            return None
        elif (path := Path(filename)).is_relative_to(self._folder) and not is_installed:
            name = path.relative_to(self._folder).as_posix()
        else:
            name = "/".join(path.parts[-1 - module.count(".") - (path.stem == "__init__") :])
        name = filename if name in self._modules else name
        self._modules[name] = module
        return name, source


def _module_name(namespace: Mapping[str, Any]) -> str:
    """Under `-m`, the name that it would be imported by."""
    return str(getattr(namespace.get("__spec__"), "name", None) or namespace.get("__name__", ""))


def _message(error: BaseException) -> str:
    """The run is over, so the program's own `__str__` may be called, as a traceback would."""
    try:
        return clipped(f"{name_of(type(error))}: {error}".removesuffix(": "))
    except Exception:
        return error_text(error)
