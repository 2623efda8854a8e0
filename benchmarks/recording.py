"""The debugger: recording against snoop, the size of a recording, and stepping in Chromium.

python benchmarks/recording.py            time and memory
python benchmarks/recording.py --browser  also step through 50,000 steps, in a widget and a page
python benchmarks/recording.py --long     also compare the memory of one and ten million steps
"""

import ast
import difflib
import gc
import inspect
import io
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from timeit import timeit
from typing import Any

import click
import snoop

from failuremap.debugger.recording.events import Event
from failuremap.debugger.session import Session

SOURCE = Path(__file__).read_text(encoding="utf-8")
PASSING = """import pytest
@pytest.mark.parametrize("n", range(500))
def test_it(n):
    assert sum(k for k in range(1_000)) > n
"""
LONG = """import resource, sys
for turn in range(int(sys.argv[1])):
    row = [turn]
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""
# The first does nothing, and so shows what the browser alone takes.
KEYS = [
    "q",
    "ArrowRight",
    "ArrowLeft",
    "Shift+ArrowRight",
    "Shift+ArrowLeft",
    "o",
    "n",
    "End",
    "Home",
]
# From the key's arrival to the first task after the next paint.
TIMER = """() => {
    window.delays = [];
    addEventListener("keydown", event => {
        if (event.key === "Shift") return;
        const start = performance.now();
        requestAnimationFrame(() => setTimeout(() => delays.push(performance.now() - start)));
    }, true);
}"""


def collatz(count: int) -> int:
    longest = 0
    for start in range(1, count):
        n, length = start, 0
        while n != 1:
            n = 3 * n + 1 if n % 2 else n // 2
            length += 1
        longest = max(longest, length)
    return longest


def merge_sort(items: list[int]) -> list[int]:
    if len(items) < 2:
        return items
    left, right = merge_sort(items[: len(items) // 2]), merge_sort(items[len(items) // 2 :])
    merged = []
    while left and right:
        merged.append((left if left[0] <= right[0] else right).pop(0))
    return merged + left + right


class Account:
    def __init__(self) -> None:
        self.balance = 0
        self.history: list[int] = []

    def post(self, amount: int) -> None:
        self.balance += amount
        self.history.append(amount)


def ledger(rows: list[dict[str, Any]]) -> dict[str, int]:
    accounts: dict[str, Account] = {}
    for row in rows:
        if row["name"] not in accounts:
            accounts[row["name"]] = Account()
        accounts[row["name"]].post(row["amount"])
    return {name: account.balance for name, account in accounts.items()}


def postings(count: int) -> list[dict[str, Any]]:
    return [{"name": "abcde"[n % 5], "amount": n} for n in range(count)]


def overwrite(cells: list[int], turns: int) -> None:
    for turn in range(turns):
        cells[turn % 10] = turn


def record(function: Callable[..., Any], *args: Any) -> list[Event]:
    with Session((), "", "") as session:
        function(*args)
    events = session.window.events()
    assert events[-1][0] != "cut"
    return events


def steps_in(events: list[Event]) -> int:
    return sum(event[0] == "step" for event in events)


def least_seconds(*calls: Callable[[], object]) -> list[float]:
    """They take turns, so that a busy moment slows them all."""
    rounds = [
        [timeit(call, timer=time.process_time, setup=gc.enable, number=1) for call in calls]
        for _ in range(5)
    ]
    return [min(times) for times in zip(*rounds, strict=True)]


def with_snoop(function: Callable[..., Any], argument: Any) -> None:
    snoop.Config(out=io.StringIO(), color=False).snoop(depth=20)(function)(argument)


def compare_with_snoop() -> None:
    runs: list[tuple[str, Callable[..., Any], Any]] = [
        ("numbers in a loop", collatz, 150),
        ("recursion on 250 items", merge_sort, [n * 7_919 % 250 for n in range(250)]),
        ("objects, 100 rows", ledger, postings(100)),
        ("objects, 2,000 rows", ledger, postings(2_000)),
    ]
    print(f"{'run':24}{'steps':>8}{'ours':>10}{'snoop':>10}{'ratio':>8}")
    for name, function, argument in runs:
        ours, theirs = least_seconds(
            partial(record, function, argument), partial(with_snoop, function, argument)
        )
        steps = steps_in(record(function, argument))
        print(f"{name:24}{steps:8,}{ours * 1e3:7.0f} ms{theirs * 1e3:7.0f} ms{theirs / ours:8.1f}")


def in_libraries(text: str) -> None:
    ast.unparse(ast.parse(text))
    json.dumps(list(difflib.ndiff(text.split(), text.upper().lower().split()[::2])), indent=1)


def measure_overheads() -> None:
    plain, recorded = least_seconds(
        partial(in_libraries, SOURCE * 3), partial(record, in_libraries, SOURCE * 3)
    )
    print(f"\nCode that is not followed takes {recorded / plain:.2f} times as long.")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "test_all.py").write_text(PASSING, encoding="utf-8")
        command = [sys.executable, "-m", "pytest", "-p", "failuremap.debugger.pytest_plugin"]
        environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}

        def seconds(*flags: str) -> float:
            start = os.times().children_user
            subprocess.run(
                [*command, *flags], cwd=folder, env=environment, check=True, capture_output=True
            )
            return os.times().children_user - start

        times = [(seconds(), seconds("--failuremap", "pages")) for _ in range(3)]
    plain, recorded = map(min, zip(*times, strict=True))
    print(f"Passing tests take {recorded / plain:.2f} times as long with --failuremap.")


def measure_long_runs() -> None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "long.py").write_text(LONG, encoding="utf-8")
        for steps in (1_000_000, 10_000_000):
            command = [sys.executable, "-m", "failuremap", "debug", "long.py", str(steps // 2)]
            done = subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True)
            print(f"{steps:,} steps: the process peaks at {int(done.stdout) / 1e3:.1f} MB")


def measure_memory() -> None:
    print(f"\n{'items in the list':24}{'steps':>8}{'memory':>10}{'per step':>10}")
    for size, turns in [(10, 2_499), (250, 2_499), (10, 24_999), (250, 24_999)]:
        cells = [0] * size
        tracemalloc.start()
        events = record(overwrite, cells, turns)
        used = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
        steps = steps_in(events)
        print(f"{size:<24}{steps:8,}{used / 1e6:7.1f} MB{used / steps:8.0f} B")


def measure_stepping() -> None:
    sys.path.insert(0, str(Path(__file__).parents[1]))
    import nbformat

    from tests.browser.lab import browser, server

    parts = [inspect.getsource(part) for part in (ledger, postings)]
    account = SOURCE[SOURCE.index("class Account:") : SOURCE.index("def ledger(")]
    call = "run = failuremap.debug(ledger, postings(8_333))\nrun.save('page.html')\nrun"
    source = "\n".join(["import failuremap", "from typing import Any", account, *parts, call])
    cell = nbformat.v4.new_code_cell(source, id="run")
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as scratch:
        notebook = nbformat.v4.new_notebook(cells=[cell], metadata=kernel)
        nbformat.write(notebook, Path(folder, "steps.ipynb"))
        with server(Path(folder), Path(scratch)) as url, browser(url) as lab:
            lab.open("steps.ipynb")
            view = lab.run("run").locator(".fmd")
            view.get_by_text("Step 1 of 50,0").wait_for()
            time_keys(lab.page, view)
            lab.page.goto(Path(folder, "page.html").as_uri())
            lab.page.get_by_text("Step 1 of 50,0").wait_for()
            print(f"\nThe page opens in {lab.page.evaluate('performance.now()'):.0f} ms")
            time_keys(lab.page, lab.page.locator(".fmd"))


def time_keys(page: Any, view: Any) -> None:
    """The page's own CPU time is given too, since a busy machine stretches the delays."""
    page.evaluate(TIMER)
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def cpu_ms() -> float:
        metrics = tools.send("Performance.getMetrics")["metrics"]
        return next(1e3 * found["value"] for found in metrics if found["name"] == "TaskDuration")

    print(f"\n{'key, at 50,000 steps':24}{'median':>10}{'slowest':>10}{'CPU':>10}{'most':>10}")
    for key in KEYS:
        cpu = []
        for turn in range(20):
            view.get_by_role("slider").fill(str(1_000 + turn * 2_417))
            page.wait_for_timeout(100)
            before = cpu_ms()
            page.keyboard.press(key)
            page.wait_for_function("count => delays.length > count", arg=turn)
            cpu.append(cpu_ms() - before)
        delays = page.evaluate("delays.splice(0)")
        figures = (statistics.median(delays), max(delays), statistics.median(cpu), max(cpu))
        print(f"{key:24}" + "".join(f"{figure:7.1f} ms" for figure in figures))


@click.command(help=__doc__)
@click.option("--browser", "in_browser", is_flag=True)
@click.option("--long", is_flag=True)
def main(in_browser: bool, long: bool) -> None:
    compare_with_snoop()
    measure_overheads()
    measure_memory()
    if long:
        measure_long_runs()
    if in_browser:
        measure_stepping()


if __name__ == "__main__":
    main()
