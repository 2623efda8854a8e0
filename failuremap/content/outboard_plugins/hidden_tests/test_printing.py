import gc
import os
import sys
import tempfile
import threading
import time
import tracemalloc
import warnings
from contextlib import suppress

import pytest
from outboard import Crashed, Plugin, PluginError, TimedOut

PATIENCE = 15  # Seconds. Only a wrong repair ever uses them up.
SOURCE = r"""
import atexit, os, stat, sys, threading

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

def repeat(text, times):
    for _ in range(times):
        sys.stdout.write(text)

def hang_up():
    os.close(1)
    os.close(2)

def look():
    found = os.fstat(2)
    is_alone = len(sys._current_frames()) == 1
    return found.st_ino if is_alone and stat.S_ISFIFO(found.st_mode) else None

def crash(text="", gently=False):
    sys.stderr.buffer.write(text.encode("latin-1"))
    sys.exit(7) if gently else os._exit(7)
"""


@pytest.fixture(scope="module")
def patience():
    """Short only for code that is sure to fail, as nothing could take a print between calls."""
    threads = set(sys._current_frames())
    with Plugin(SOURCE, timeout=PATIENCE) as plugin:
        pipe = plugin.call("look")
        is_ours = pipe and any(os.fstat(number).st_ino == pipe for number in open_descriptors())
        return 0.5 if is_ours and set(sys._current_frames()) <= threads else PATIENCE


@pytest.fixture
def plugin(patience):
    with Plugin(SOURCE, timeout=patience) as plugin:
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


def test_a_plugin_may_print_while_loading_between_calls_and_while_exiting(tmp_path, patience):
    between, exiting = tmp_path / "between", tmp_path / "exiting"
    with Plugin(SOURCE + "flood()", timeout=patience) as plugin:
        plugin.call("at_exit", str(exiting))
        plugin.call("soon", str(between))
        give_up = time.monotonic() + patience
        while not between.exists():
            assert time.monotonic() < give_up, "the plug-in's thread is stuck"
            time.sleep(0.002)
    assert exiting.exists(), "the plug-in did not get to the end of its exit handler"


def test_a_crash_reports_the_last_twenty_lines_even_after_a_flood(plugin):
    lines = [f" é{n} " * 200 for n in range(16)]
    plugin.call("say", "\n".join(lines) + "\n\nbegun, ", True)
    output = last_words(plugin, "then ended\nbad \xff byte\nno newline?")
    assert output == [*lines, "", "begun, then ended", "bad \ufffd byte", "no newline?"]


def test_a_crash_report_has_whole_lines_which_only_a_newline_ends(plugin):
    odd = "\r10%\r20%\v\f\x1c\x85\u2028\x1b[0m\0\t"
    plugin.call("say", odd + "\nsame\nsame\n")
    plugin.call("repeat", "€" * 100_000, 15)
    output = last_words(plugin, "\nas on Windows\r\n\n")
    assert [len(line) for line in output] == [len(odd), 4, 4, 1_500_000, 13, 0]
    assert output[0] == odd and output[3].count("€") == 1_500_000


def test_a_crash_while_loading_reports_what_was_printed_at_the_very_end(patience):
    source = SOURCE + r"crash('\n' * 100_000 + 'end\n' * 19 + 'cut off \xe2\x82')"
    with Plugin(source, timeout=patience) as plugin:
        assert last_words(plugin) == ["end"] * 19 + ["cut off \ufffd"]


def test_the_application_keeps_little_of_the_output_and_lets_the_plugin_close_it(plugin):
    plugin.call("say", "")
    tracemalloc.start()
    try:
        plugin.call("repeat", ("x" * 3999 + "\n") * 250, 12)
        kept, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert kept < 6_000_000, "of 12 MB that were printed"
    plugin.call("hang_up")
    assert plugin.call("repeat", "", 0) is None


def test_a_crash_reports_only_what_that_process_printed(plugin):
    plugin.call("say", "first\n")
    with Plugin(SOURCE, timeout=PATIENCE) as other:
        other.call("say", "other\n")
        assert last_words(plugin) == ["first"]
        assert last_words(plugin) == []
        assert last_words(other, "more\n" * 19, True) == ["other"] + ["more"] * 19


def test_a_plugin_that_will_not_exit_is_stopped():
    source = f"import atexit, time\natexit.register(time.sleep, {2 * PATIENCE})\nf = int"
    began = time.monotonic()
    with suppress(TimedOut), Plugin(source, timeout=0.05) as plugin:  # A busy machine times out.
        plugin.call("f")
    assert time.monotonic() - began < 2 * PATIENCE


def time_out_in_spite_of_printing():
    source = f"import time\nfor _ in range({PATIENCE * 500}):\n print('busy')\n time.sleep(0.002)"
    plugin = Plugin(source, timeout=0.02)
    with pytest.raises(TimedOut):
        plugin.call("anything")
    return plugin


def test_no_thread_handle_or_file_is_left_however_a_plugin_ends(tmp_path, monkeypatch, request):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    gc.freeze()  # The garbage of other tests plays no part.
    request.addfinalizer(gc.unfreeze)
    threads, descriptors = set(threading.enumerate()), open_descriptors()
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", ResourceWarning)
        plugins = [Plugin(source, timeout=PATIENCE) for source in (SOURCE, SOURCE, "print(1) / 0")]
        last_words(plugins[0], "bye\n")
        plugins[1].call("say", "hello\n")
        waited_for = [one for one in set(threading.enumerate()) - threads if not one.daemon]
        plugins[1].close()
        plugins[1].close()
        assert not waited_for, "without `close`, this thread would keep Python from exiting"
        with pytest.raises(PluginError):
            plugins[2].call("anything")
        plugins.append(time_out_in_spite_of_printing())
        for thread in set(threading.enumerate()) - threads:
            thread.join(PATIENCE)
            assert not thread.is_alive()
        assert open_descriptors() <= descriptors
        assert list(tmp_path.iterdir()) == []
        del plugins
        gc.collect()
    assert [str(one.message) for one in caught if one.category is ResourceWarning] == []
