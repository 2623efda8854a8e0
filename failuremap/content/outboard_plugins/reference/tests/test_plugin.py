import pytest
from outboard import Crashed, Plugin, PluginError, TimedOut

SOURCE = """
import os

seen = []

def remember(item):
    print("remembering", item)
    seen.append(item)
    return len(seen)

def divide(a, b):
    return a / b

def give_up():
    print("out of disk space")
    os._exit(3)
"""


def test_globals_last_from_call_to_call_and_outlive_an_exception():
    with Plugin(SOURCE) as plugin:
        assert plugin.map("remember", ["a", "b"]) == [1, 2]
        with pytest.raises(PluginError, match="ZeroDivisionError"):
            plugin.call("divide", 1, 0)
        assert plugin.call("remember", "c") == 3


def test_a_crash_says_what_was_printed_and_the_next_call_starts_afresh():
    with Plugin(SOURCE) as plugin:
        plugin.call("remember", "a")
        with pytest.raises(Crashed) as caught:
            plugin.call("give_up")
        assert caught.value.status == 3
        assert caught.value.output == ["remembering a", "out of disk space"]
        assert plugin.call("remember", "b") == 1


def test_a_plugin_that_never_answers_is_stopped():
    with Plugin("import time; time.sleep(60)", timeout=0.02) as plugin, pytest.raises(TimedOut):
        plugin.call("anything")


def test_a_plugin_that_cannot_be_loaded_says_why():
    with Plugin("def broken(") as plugin, pytest.raises(PluginError, match="SyntaxError"):
        plugin.call("broken")
