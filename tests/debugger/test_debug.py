"""`failuremap.debug` and the widget's Python side."""

import importlib
import json
import statistics
import zlib

import pytest

import failuremap
from failuremap.debugger.viewer.widget import Debugger, Run
from tests.debugger.recorded import record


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


def test_a_module_that_changed_since_its_import_is_named(tmp_path, monkeypatch):
    path = tmp_path / "edited_later.py"
    path.write_text("def one():\n    return 1\n", encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    module = importlib.import_module("edited_later")
    assert "has changed" not in failuremap.debug(module.one).static_text
    path.write_text("def one():\n    return 1 + 1\n", encoding="utf-8")
    assert "`edited_later.py` has changed" in failuremap.debug(module.one).static_text


def test_a_pick_in_a_replaced_run_is_dropped():
    picks, run = [], Run("Broken", record("def solve():\n    pass")[0], "ended", pickable=True)
    debugger = Debugger(run, on_pick=lambda *place: picks.append(place))
    pick = {"type": "pick", "revision": debugger.revision, "file": "main.py", "line": 2}
    debugger._handle_custom_msg(pick, [])
    debugger.show(run)
    debugger._handle_custom_msg(pick, [])
    assert picks == [("main.py", 2)]
