"""Running a program's pytest tests, and reporting how each ends."""

import os
import sys
from typing import Any

from failuremap.runner.child.loading import write_files
from failuremap.runner.child.plain import printable
from failuremap.runner.child.streams import Streams
from failuremap.runner.child.wire import Channel


def run_tests(job: dict[str, Any], channel: Channel, streams: Streams) -> None:
    import pytest

    streams.refuse_input()
    streams.be_quiet()
    folder = write_files(job["files"])
    os.chdir(folder)
    sys.path.insert(0, folder)
    sys.dont_write_bytecode = True
    for name in [name for name in sys.modules if name.partition(".")[0] == job["module"]]:
        del sys.modules[name]  # pytest may have loaded an installed package of the same name.
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    os.environ.pop("PYTEST_ADDOPTS", None)
    flags = ["-p", "no:cacheprovider", "--capture=sys", "--tb=line", "--basetemp=.tmp"]
    flags += ["--continue-on-collection-errors", f"--rootdir={folder}", "-c", os.devnull]
    flags += [f"--confcutdir={folder}"]  # The folders above cannot be listed.
    status = pytest.main([*flags, *job["tests"]], plugins=[_Reporter(channel, folder)])
    channel.send("Exited", int(status))


def run_pytest(job: dict[str, Any], channel: Channel, streams: Streams) -> None:
    """As `python -m pytest` in a folder of the learner's."""
    import pytest

    streams.refuse_input()
    os.chdir(job["folder"])
    sys.path.insert(0, job["folder"])
    sys.dont_write_bytecode = True
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    pytest.main(["-p", "no:cacheprovider", "--capture=sys", *job["arguments"]])


class _Reporter:
    def __init__(self, channel: Channel, folder: str) -> None:
        self._channel, self._folder = channel, folder

    def pytest_collectreport(self, report: Any) -> None:
        if report.failed:
            self._send(report)

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self._channel.send("Called", 0, nodeid, None)

    def pytest_runtest_logreport(self, report: Any) -> None:
        if report.when == "call" or not report.passed:
            self._send(report)

    def _send(self, report: Any) -> None:
        """Only the error's own lines: a traceback could show the fixed code."""
        crash = getattr(report.longrepr, "reprcrash", None)
        lines = [line[1:].strip() for line in report.longreprtext.split("\n") if line[:2] == "E "]
        message = crash.message if crash else "\n".join(lines)
        message = printable(message.replace(self._folder + os.sep, "")[:600])
        passed = None if report.skipped else report.passed
        self._channel.send("Tested", report.nodeid, passed, message)
