"""Recording the tests that failed, by running them again when all the others are done.

So passing tests cost nothing, no result depends on a recording, and every fixture is set up anew.
"""

import re
import zlib
from collections import Counter
from collections.abc import Generator
from typing import TYPE_CHECKING, Any

import pytest
from _pytest.runner import runtestprotocol

if TYPE_CHECKING:
    from failuremap.debugger.session import Session

# What differs between any two runs: an address, a mock's id, and the number of a `tmp_path`.
_INCIDENTAL = re.compile(r"0x[0-9a-fA-F]+|id='\d+'|(?<=[/\\])test\w*\d")
# A second run must not be reported, not even by its subtests, nor stop at --pdb.
_SILENCED = ("pytest_runtest_logreport", "pytest_warning_recorded", "pytest_exception_interact")


class FailingTests:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._folder = config.invocation_params.dir / config.getoption("failuremap")
        self._mask = not config.getoption("failuremap_no_mask")
        self._failures: dict[pytest.Item, str] = {}
        self._session: Session | None = None
        self._lines: list[str] = []
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise pytest.UsageError(f"--failuremap {self._folder}: {error.strerror}") from None

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, Any, Any]:
        report = yield
        if report.failed and item not in self._failures:
            crash = getattr(report.longrepr, "reprcrash", None)
            message = crash.message if crash else call.excinfo and call.excinfo.typename
            self._failures[item] = str(message or report.longrepr).partition("\n")[0]
            if self._session and call.excinfo:
                self._session.fail(call.excinfo.value)
        return report

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed and not hasattr(self._config, "workerinput"):
            self._lines.append(
                f"{report.nodeid} has no page, since it failed before any test ran. "
                "`failuremap debug -m pytest` records that too."
            )

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_runtestloop(self, session: pytest.Session) -> Generator[None, object, object]:
        try:
            result = yield
        except session.Failed:  # As after -x.
            self._record_all(session)
            raise
        self._record_all(session)
        return result

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> bool | None:
        if self._session is None:
            return None
        with self._session:
            runtestprotocol(item, log=False)
        return True

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self) -> None:
        if self._session:  # Capturing has replaced the streams by now.
            self._session.window.output.start()

    pytest_runtest_call = pytest_runtest_setup

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        self._lines += getattr(node, "workeroutput", {}).get("failuremap", [])

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if self._lines:
            from failuremap.debugger.viewer.page import caution

            terminalreporter.section("failuremap")
            for line in (*self._lines, caution(self._mask)):
                terminalreporter.line(line)

    def _record_all(self, tests: pytest.Session) -> None:
        plugins = self._config.pluginmanager
        stems = Counter(_stem(item).casefold() for item in tests.items) if self._failures else {}
        with pytest.MonkeyPatch.context() as patch:
            for name in _SILENCED:
                silent = plugins.subset_hook_caller(name, plugins.get_plugins())
                for hooks in (self._config.hook, plugins.hook):
                    patch.setattr(hooks, name, silent)
            for item in list(self._failures):
                stem = _stem(item)
                if stems[stem.casefold()] > 1:
                    stem += f"-{zlib.crc32(item.nodeid.encode(errors='replace')):08x}"
                self._record(item, stem)
        getattr(self._config, "workeroutput", {})["failuremap"] = self._lines

    def _record(self, item: pytest.Item, stem: str) -> None:
        from failuremap.debugger.sentences import as_code
        from failuremap.debugger.session import Session
        from failuremap.debugger.viewer.page import save_page

        first, follow = self._failures.pop(item), self._config.getoption("failuremap_follow")
        session = self._session = Session(follow, "", "--failuremap-follow {}")
        if vars(item).pop("_instance", None) is not None:  # A method gets a new `self`.
            vars(item)["_obj"] = None
        item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
        second, self._session = self._failures.get(item, ""), None
        note = ""
        if _INCIDENTAL.sub("", first) != _INCIDENTAL.sub("", second):
            note = f"This second run ended differently. The first failed with {as_code(first)}."
        run = session.run(as_code(item.nodeid), "failed" if second else "did not fail", note)
        self._lines.append(save_page(self._folder / f"{stem}.html", run, mask=self._mask))


def _stem(item: pytest.Item) -> str:
    file, _, name = item.nodeid.partition("::")
    return re.sub(r"[^\w.]+", "-", f"{file[-80:]}-{name[:100]}", flags=re.ASCII).strip("-.")
