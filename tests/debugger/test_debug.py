"""`failuremap.debug` and the widget's Python side."""

import asyncio
import importlib.util
import json
import queue
import statistics
import subprocess
import sys
import threading
import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest

import failuremap
from failuremap.debugger.viewer.content import Run
from failuremap.debugger.viewer.widget import Debugger
from tests.debugger.recorded import record, transcript


def middle(values, function=None):
    return statistics.median(values)


def sent_by(debugger, message):
    sent = []
    debugger.send = lambda content, buffers: sent.append(json.loads(zlib.decompress(buffers[0])))
    debugger._handle_custom_msg(message, [])
    return sent


def test_own_code_is_followed_and_libraries_are_not():
    debugger = failuremap.debug(middle, [3, 1, 2], function="kept")
    assert debugger.result == 2
    assert debugger.static_text == "`middle([3, 1, 2], function='kept')`: 2 steps, returned `2`."
    (content,) = sent_by(debugger, {"type": "load"})
    (name,) = (event[1] for event in content["runs"][0]["events"] if event[0] == "file")
    assert name.endswith("test_debug.py")


def test_an_error_is_shown_and_kept():
    debugger = failuremap.debug(middle, [])
    assert isinstance(debugger.error, statistics.StatisticsError)
    assert "raised `StatisticsError: no median for empty data`" in debugger.static_text


def test_the_recording_is_in_nothing_that_a_notebook_saves():
    debugger = failuremap.debug(lambda: len("needle".upper()))
    saved = json.dumps([debugger._repr_mimebundle_(), debugger.get_state()])
    assert "needle" not in saved and "needle" in json.dumps(sent_by(debugger, {"type": "load"}))


def test_text_stays_text_in_the_saved_view():
    html = failuremap.debug(middle, ["`<script>`"])._repr_mimebundle_()[0]["text/html"]
    assert ">'`&lt;script&gt;`'</code>" in html and "<script>" not in html


def test_a_call_in_place_of_a_function_is_explained():
    with pytest.raises(
        TypeError, match=r"write debug\(f, x\), not debug\(f\(x\)\). It was given 2"
    ):
        failuremap.debug(middle([2]))


def numbers():
    yield 1


@pytest.mark.parametrize(
    ("call", "note"),
    [
        ((numbers,), "A generator runs only when it is used"),
        ((statistics.median, [1]), "Libraries, and code that has no source, are not followed"),
        ((middle,), "Check the arguments"),
    ],
)
def test_a_run_without_steps_says_why(call, note):
    assert note in failuremap.debug(*call).static_text


EDITED = """
import functools, types
class Box:
    @staticmethod
    def static():
        return 1
    @property
    def size(self):
        return 1
@functools.singledispatch
def decorated(_):
    return 1
def plain():
    return 1
@types.coroutine
def generator():
    yield 1
"""


@pytest.mark.parametrize(
    "call", ["Box.static()", "Box().size", "decorated(0)", "plain()", "list(generator())"]
)
def test_a_module_that_changed_since_its_import_is_named(call, tmp_path):
    path = tmp_path / "edited_later.py"
    path.write_text(EDITED, encoding="utf-8")
    spec = importlib.util.spec_from_file_location("edited_later", path)
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    assert "edited_later.py" not in failuremap.debug(eval, call, vars(module)).static_text
    path.write_text(EDITED.replace("1", "1 + 1"), encoding="utf-8")
    assert "edited_later.py has changed" in failuremap.debug(eval, call, vars(module)).static_text


def files_of(debugger):
    return [name for name, *_ in debugger.runs[0].of_kind("file")]


def test_a_package_in_the_traceback_is_offered_and_then_followed():
    assert "debug.options(follow=['statistics'])" in failuremap.debug(middle, []).static_text
    followed = failuremap.debug.options(follow=["statistics"])(middle, [])
    assert "statistics.py" in files_of(followed) and "options" not in followed.static_text
    assert "statistix" in failuremap.debug.options(follow="statistix")(middle, [1]).static_text


def test_a_followed_package_shows_its_private_fields():
    debugger = failuremap.debug.options(follow="queue")(lambda: queue.Queue())
    assert "mutex" in str(debugger.runs[0].of_kind("items"))
    assert "mutex" not in str(failuremap.debug(lambda: queue.Queue()).runs[0].of_kind("items"))


def test_options_do_not_take_the_keywords_of_the_function():
    assert failuremap.debug(dict, follow=1, start=2).result == {"follow": 1, "start": 2}


def test_steps_can_begin_at_a_function_and_go_on_in_its_callers():
    def outer():
        before = sum(map(abs, [1, 2]))
        after = middle([before])
        return after

    steps = transcript(failuremap.debug.options(start="middle")(outer).runs[0].events)
    assert [step[3].get("values") for step in steps] == ["[3]", "[3]", None, None]
    assert steps[-1][3] == {"before": "3", "after": "3"}
    assert "nowhere" in failuremap.debug.options(start="nowhere")(outer).static_text


async def gathered():
    async def work(n):
        await asyncio.sleep(0)
        return n * 2

    return await asyncio.gather(*(asyncio.create_task(work(n), name=f"w{n}") for n in (1, 2)))


def lanes_of(debugger):
    return {call[-1] for call in debugger.runs[0].of_kind("call")}


def test_a_coroutine_is_awaited_even_while_a_loop_runs():
    async def kernel():
        debugger = failuremap.debug(gathered)
        await asyncio.sleep(0)
        return debugger

    for debugger in (failuremap.debug(gathered), asyncio.run(kernel())):
        assert (debugger.result, lanes_of(debugger)) == ([2, 4], {"main", "w1", "w2"})


def test_threads_are_followed_and_what_is_missed_is_said():
    release, waiting = threading.Event(), threading.Semaphore(0)

    def linger():
        waiting.release()
        release.wait()

    def start(name):
        threading.Thread(target=linger, name=name).start()
        waiting.acquire()

    def run():
        with ThreadPoolExecutor(1, "pool") as pool:
            pool.submit(middle, [1]).result()
        start("late")
        subprocess.run([sys.executable, "-S", "-c", ""], check=True)

    try:
        start("early")
        debugger = failuremap.debug(run)
    finally:
        release.set()
    assert lanes_of(debugger) == {"main", "pool_0", "late"}
    assert all(word in debugger.static_text for word in ("early", "late", "processes"))


def test_two_runs_are_compared_where_their_paths_differ():
    def sign(n):
        if n < 0:
            return -1
        return 1

    pair = failuremap.debug(sign, 1).compare(failuremap.debug(sign, -1))
    assert "at step 2: they take different paths" in pair.static_text


CELLS = """
import asyncio, sys
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance()
for cell in sys.argv[1:]:
    shown = shell.run_cell(cell, store_history=True)
    shown.raise_error()
    print(getattr(shown.result, "static_text", ""), file=sys.stderr)
assert (shell.user_ns["x"], shell.user_ns["y"]) == (2, 3)
"""


def test_the_cell_magic_records_a_cell_and_awaits_on_the_shells_own_loop():
    cells = [
        "%load_ext failuremap",
        "%%failuremap\nx = 1\nx += 1",
        "from asyncio import *\ntask = create_task(sleep(0.01, 3))\nawait sleep(0)",
        "%%failuremap --follow json\ny = await task\nimport json\njson.loads('')",
    ]
    done = subprocess.run([sys.executable, "-c", CELLS, *cells], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "3 steps" in done.stderr and "JSONDecodeError" in done.stderr


def test_a_pick_in_a_replaced_run_is_dropped():
    picks, run = [], Run("Broken", record("def solve():\n    pass")[0], "ended", pickable=True)
    debugger = Debugger(run, on_pick=lambda *place: picks.append(place))
    pick = {"type": "pick", "revision": debugger.revision, "file": "main.py", "line": 2}
    debugger._handle_custom_msg(pick, [])
    debugger.show(run)
    debugger._handle_custom_msg(pick, [])
    assert picks == [("main.py", 2)]
