"""The state that a program keeps outside its own modules: its logs, and Python's settings."""

import os
import sys
from collections.abc import Callable, Collection
from typing import Any


def restore_environment(before: dict[str, str]) -> None:
    if os.environ != before:
        os.environ.clear()
        os.environ.update(before)


class Surroundings:
    """Notes how things stand, so that each case can start from there."""

    def __init__(self) -> None:
        self._recursion_limit = sys.getrecursionlimit()
        self._folder = os.getcwd()
        self._environment = dict(os.environ)
        self._handlers: list[Any] = []
        self._level = 10  # logging.DEBUG, which is imported only if the program uses it.
        logging = sys.modules.get("logging")
        self._loggers = set(logging.root.manager.loggerDict) if logging else set()

    def catch_logs(self, files: Collection[str], send: Callable[[str], None]) -> None:
        """Every level from the program's own files, and warnings from anywhere."""
        import logging

        class Handler(logging.Handler):
            def emit(self, record: logging.LogRecord) -> None:
                if record.pathname in files or record.levelno >= logging.WARNING:
                    try:
                        message = record.getMessage()
                    except Exception as error:  # As in Python, a faulty log call stops nothing.
                        message = f"{record.msg!r} could not be filled in: {error}"
                    send(f"{record.levelname} {record.name}: {message}\n")

        self._handlers = [Handler()]
        self._level = logging.DEBUG if files else logging.WARNING  # A record is dear to make.
        self._restore_logging(logging)

    def settings(self, *, thoroughly: bool) -> list[object]:
        """Equal for two moments between which `restore` would have nothing more to undo."""
        found: list[object] = [sys.getrecursionlimit()]
        if decimal := sys.modules.get("decimal"):
            context = decimal.getcontext()
            found += [context.prec, context.rounding, context.Emin, context.Emax]
            found.append(context.traps.copy())
        if logging := sys.modules.get("logging"):
            found.append(logging.root.manager.disable)
            for one in (logging.root, *logging.root.manager.loggerDict.values()):
                if isinstance(one, logging.Logger):
                    found += [one.level, one.propagate, one.disabled, *one.handlers, *one.filters]
        return [*found, os.getcwd(), dict(os.environ)] if thoroughly else found

    def restore(self, *, thoroughly: bool) -> None:
        """The environment is slow to compare, so it is left alone where no code can reach it."""
        sys.setrecursionlimit(self._recursion_limit)
        if decimal := sys.modules.get("decimal"):
            decimal.setcontext(decimal.Context())
        if logging := sys.modules.get("logging"):
            self._restore_logging(logging)
        if thoroughly:
            os.chdir(self._folder)
            restore_environment(self._environment)

    def _restore_logging(self, logging: Any) -> None:
        loggers = logging.root.manager.loggerDict
        for name in loggers.keys() - self._loggers:
            del loggers[name]
        logging.root.handlers[:] = self._handlers
        logging.root.setLevel(self._level)
        logging.disable(logging.NOTSET)
