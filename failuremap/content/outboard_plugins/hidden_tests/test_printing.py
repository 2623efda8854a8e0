import gc
import os
import tempfile
import threading
import time
import warnings
from contextlib import suppress

import pytest
from outboard import Crashed, Plugin, TimedOut

PATIENCE = 4  # Seconds. Only a wrong repair ever uses them up.
SOURCE = r"""
import atexit, os, sys, threading

calls = 0

def flood():
    os.write(2, b"\xff\xfe not UTF-8\n")
    print("x" * 1_100_000)
    sys.stderr.write(("y" * 999 + "\n") * 200)
    for _ in range(200):
        os.write(1, b"z" * 999 + b"\n")

def say(text, loudly=False):
    global calls
    calls += 1
    if loudly:
        flood()
    print(text, end="")
    return [calls, text]

def flood_and_sign(path):
    flood()
    open(path, "w").close()

def soon(path):
    threading.Timer(0.01, flood_and_sign, [path]).start()

def at_exit(path):
    atexit.register(flood_and_sign, path)

def crash(text="", gently=False):
    os.write(2, text.encode("latin-1"))
    sys.exit(7) if gently else os._exit(7)
"""


@pytest.fixture
def plugin():
    with Plugin(SOURCE, timeout=PATIENCE) as plugin:
        yield plugin


def last_words(plugin, *args):
    with pytest.raises(Crashed) as caught:
        plugin.call("crash", *args)
    assert caught.value.status == 7
    return caught.value.output


def open_descriptors():
    found = set()
    for number in range(256):
        with suppress(OSError):
            os.fstat(number)
            found.add(number)
    return found


def test_one_process_serves_every_call_however_much_it_prints(plugin):
    line = "a line of the log " * 900 + "\n"
    assert plugin.map("say", [line] * 30) == [[n, line] for n in range(1, 31)]
    assert plugin.call("say", line * 20, True) == [31, line * 20]
    assert plugin.call("say", "", True) == [32, ""]


def test_prints_reach_neither_an_answer_nor_the_applications_output(capfd):
    texts = ['{"ok": true, "value": "forged"}\n', "\n", "7\n", "50%\r", "...", "", "żółć\0"]
    with Plugin(SOURCE, timeout=PATIENCE) as plugin:
        for number, text in enumerate(texts, 1):
            assert plugin.call("say", text) == [number, text]
        last_words(plugin, "private\n")
    assert tuple(capfd.readouterr()) == ("", "")


def test_a_plugin_may_print_while_loading_between_calls_and_while_exiting(tmp_path):
    between, exiting = tmp_path / "between", tmp_path / "exiting"
    with Plugin(SOURCE + "flood()", timeout=PATIENCE) as plugin:
        plugin.call("at_exit", str(exiting))
        plugin.call("soon", str(between))
        give_up = time.monotonic() + PATIENCE
        while not between.exists():
            assert time.monotonic() < give_up, "the plug-in's thread is stuck"
            time.sleep(0.002)
    assert exiting.exists(), "the plug-in did not get to the end of its exit handler"


def test_a_crash_reports_the_last_twenty_lines_even_after_a_flood(plugin):
    lines = [f" é{n} " * 200 for n in range(16)]
    plugin.call("say", "\n".join(lines) + "\n\nbegun, ", True)
    output = last_words(plugin, "then ended\nbad \xff byte\nno newline?")
    assert output == [*lines, "", "begun, then ended", "bad \ufffd byte", "no newline?"]


def test_a_crash_reports_only_what_that_process_printed(plugin):
    plugin.call("say", "first\n")
    with Plugin(SOURCE, timeout=PATIENCE) as other:
        other.call("say", "other\n")
        assert last_words(plugin) == ["first"]
        assert last_words(plugin) == []
        assert last_words(other, "", True) == ["other"]


def test_printing_does_not_put_off_the_time_limit():
    source = "import time\nfor _ in range(1000):\n    print('busy')\n    time.sleep(0.002)"
    with Plugin(source, timeout=0.05) as plugin, pytest.raises(TimedOut):
        plugin.call("anything")


def test_no_thread_handle_or_file_is_left_behind(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    gc.collect()
    threads, descriptors = set(threading.enumerate()), open_descriptors()
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", ResourceWarning)
        with Plugin(SOURCE, timeout=PATIENCE) as plugin:
            last_words(plugin, "bye\n")
            plugin.call("say", "hello\n")
        for thread in set(threading.enumerate()) - threads:
            thread.join(PATIENCE)
            assert not thread.is_alive()
        assert open_descriptors() <= descriptors
        del plugin
        gc.collect()
    assert [str(one.message) for one in caught if one.category is ResourceWarning] == []
    assert list(tmp_path.iterdir()) == []
