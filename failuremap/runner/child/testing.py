"""Running a program's pytest tests, and reporting how each ends."""

import os
import re
import sys
from collections.abc import Collection, Generator
from typing import Any

from failuremap.runner.child.faults import hint_for
from failuremap.runner.child.loading import Loader, write_files
from failuremap.runner.child.plain import printable
from failuremap.runner.child.streams import Streams
from failuremap.runner.child.tracer import tracing
from failuremap.runner.child.wire import Channel


def run_tests(job: dict[str, Any], channel: Channel, streams: Streams) -> None:
    """Rewriting asserts takes longer than most tests do, so it is done only to `explain`."""
    import pytest

    streams.refuse_input()
    streams.be_quiet()
    Loader(job["files"], job["module"], compiler=job.get("compiler"))
    folder = write_files(job["assets"] | job["test_files"])
    os.chdir(folder)
    sys.path.insert(0, folder)
    sys.dont_write_bytecode = True
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    os.environ.pop("PYTEST_ADDOPTS", None)
    flags = ["-p", "no:cacheprovider", "--capture=sys", "--basetemp=.tmp", "-qq", "--color=no"]
    flags += ["--tb=auto"] if job["explain"] else ["--tb=no", "--assert=plain"]
    settings = "pytest.ini" if "pytest.ini" in job["test_files"] else os.devnull
    flags += ["-c", settings, "-o", "addopts="]
    flags += ["--continue-on-collection-errors", f"--rootdir={folder}", f"--confcutdir={folder}"]
    flags += _plugins_among(job["needs"])
    plugins: list[object] = [_Plugin(job, channel, folder)]
    plugins += [_Observer(channel, folder)] if job.get("observe") else []
    pytest.hookimpl(wrapper=True)(_Plugin.pytest_load_initial_conftests)
    pytest.hookimpl(wrapper=True)(_Plugin.pytest_runtest_call)
    channel.send("Exited", int(pytest.main([*flags, *job["tests"]], plugins=plugins)))


def _plugins_among(needs: Collection[str]) -> list[str]:
    """Of those that are installed, only the lesson's own take part."""
    if not any(name.startswith("pytest_") for name in needs):
        return []
    from importlib.metadata import entry_points

    found = entry_points(group="pytest11")
    return [f"-p{one.name}" for one in found if one.module.partition(".")[0] in needs]


def run_pytest(job: dict[str, Any], channel: Channel, streams: Streams) -> None:
    """As `python -m pytest` in a folder of the learner's."""
    import pytest

    streams.refuse_input()
    os.chdir(job["folder"])
    sys.path.insert(0, job["folder"])
    sys.dont_write_bytecode = True
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    pytest.main(["-p", "no:cacheprovider", "--capture=sys", *job["arguments"]])


def is_among(test: str, names: Collection[str]) -> bool:
    """A name stands for a file, a class or a function, with all the tests in it."""
    return any(test == name or test.startswith((f"{name}::", f"{name}[")) for name in names)


class _Plugin:
    def __init__(self, job: dict[str, Any], channel: Channel, folder: str) -> None:
        self._job, self._channel, self._folder = job, channel, folder

    def pytest_load_initial_conftests(self) -> Generator[None, Any, Any]:
        try:
            return (yield)
        except Exception as error:
            message = printable(str(error).replace(self._folder + os.sep, ""))
            self._channel.send("Tested", "", False, message[:600] + hint_for(message), "")
            raise

    def pytest_collectreport(self, report: Any) -> None:
        if not report.passed:
            self._send(report)

    def pytest_collection_modifyitems(self, session: Any, items: list[Any]) -> None:
        only, skip = self._job["only"], self._job["skip"]
        items[:] = [i for i in items if is_among(i.nodeid, only) and not is_among(i.nodeid, skip)]
        self._session = session

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self._channel.send("Called", len(self._session.items), nodeid, None)

    def pytest_runtest_call(self, item: Any) -> Generator[None, Any, Any]:
        if not self._job["trace"]:
            return (yield)
        file = item.nodeid.partition("::")[0]
        function = getattr(item.function, "__func__", item.function)
        if function.__code__.co_filename == str(item.path):  # The recorder knows short names.
            function.__code__ = function.__code__.replace(co_filename=file)
        with tracing(self._channel, self._job["files"] | {file: self._job["test_files"][file]}):
            return (yield)

    def pytest_runtest_logreport(self, report: Any) -> None:
        if report.when == "call" or not report.passed:
            self._send(report)
        if report.failed and self._job["stop_at_failure"]:
            self._session.shouldfail = "the outcome is known"

    def _send(self, report: Any) -> None:
        if not report.failed:
            self._channel.send("Tested", report.nodeid, report.passed or None, "", "")
            return
        explanation = printable(report.longreprtext.replace(self._folder + os.sep, ""))
        crash = getattr(report.longrepr, "reprcrash", None)
        if crash and report.when != "collect":
            message = printable(crash.message.replace(self._folder + os.sep, ""))
        else:
            message = _collection_error(explanation, report.nodeid)
        message = message[:600] + hint_for(message)
        self._channel.send("Tested", report.nodeid, False, message, explanation[-8_000:])


class _Observer:
    """Tells how long each test takes, and which of the program's files are read or imported."""

    def __init__(self, channel: Channel, folder: str) -> None:
        self._channel, self._folder = channel, folder + os.sep
        self._paths: set[str] = set()
        sys.addaudithook(self._hear)

    def _hear(self, event: str, args: tuple[Any, ...]) -> None:
        if event == "open" and isinstance(args[0], str | os.PathLike):
            self._paths.add(os.path.abspath(args[0]))
        elif event == "exec" and hasattr(args[0], "co_filename"):
            self._paths.add(os.path.join(self._folder, args[0].co_filename))

    def pytest_runtest_logreport(self, report: Any) -> None:
        paths, self._paths = self._paths, set()
        ours = (path for path in map(os.fsdecode, paths) if path.startswith(self._folder))
        files = [path.removeprefix(self._folder).replace(os.sep, "/") for path in ours]
        self._channel.send("Observed", report.nodeid, report.duration, files)


def _collection_error(explanation: str, file: str) -> str:
    """The error's own line, without a traceback that could show the fixed code."""
    errors = re.findall(r"(?m)^E +(\w*(?:Error|Exception)\b.*)", explanation)
    lines = re.findall(rf'{re.escape(file)}(?::|", line )(\d+)', explanation)
    place = f"Line {lines[-1]} of {file}: " if lines else ""
    return place + (errors or explanation.strip().splitlines() or [""])[-1]
