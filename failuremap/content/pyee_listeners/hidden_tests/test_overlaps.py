import asyncio
import dis
import gc
import itertools
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from pyee import AsyncIOEventEmitter, EventEmitter, ExecutorEventEmitter
from pyee.uplift import uplift

PATIENCE = 10  # Seconds. Only a wrong repair ever uses them up.
# Other threads cannot tell whether they ran before or after one of these instructions.
PRIVATE = ("LOAD_FAST", "LOAD_CONST", "LOAD_GLOBAL", "STORE_FAST", "POP", "PUSH", "PRE", "RETURN")
PRIVATE += ("BUILD", "COPY", "SWAP", "JUMP", "NOP", "MAKE", "LOAD_CLOSURE", "LIST_", "IS_OP", "KW_")
PRIVATE += ("DICT_MERGE", "COMPARE_OP", "TO_BOOL", "NOT_TAKEN", "CALL_INTRINSIC", "SET_FUNCTION")


class Call(threading.Thread):
    def __init__(self, work):
        super().__init__(daemon=True)
        self.work, self.error = work, None

    def run(self):
        try:
            self.work()
        except Exception as error:
            self.error = error

    def outcome(self):
        self.join(PATIENCE)
        assert not self.is_alive(), "the call never returned"
        return self.error


def in_a_thread(work):
    call = Call(work)
    call.start()
    if error := call.outcome():
        raise error


def overlap(first, second, moment):
    """Interrupt `first` at that instruction of pyee's, and let `second` run as far as it can.

    Gives the two errors, or None if `first` has fewer instructions.
    """
    clock, other = itertools.count(), Call(second)

    def trace(frame, event, arg):
        if not frame.f_globals.get("__name__", "").startswith("pyee"):
            return None
        frame.f_trace, frame.f_trace_opcodes = trace, True
        instruction = dis.opname[frame.f_code.co_code[frame.f_lasti]]
        if event == "opcode" and not instruction.startswith(PRIVATE) and next(clock) == moment:
            other.start()  # With a long switch interval, it runs until it ends or has to wait.
        return trace

    def traced():
        sys._getframe().f_trace_opcodes = True  # Python 3.12 wants this first.
        sys.settrace(trace)
        try:
            first()
        finally:
            sys.settrace(None)

    interval, call = sys.getswitchinterval(), Call(traced)
    sys.setswitchinterval(1)
    try:
        call.start()
        error = call.outcome()
        return (error, other.outcome()) if other.ident else None
    finally:
        sys.setswitchinterval(interval)


def races(rival, both_ways=True):
    """`emit` on an event with one `once` listener, against `rival`, at every possible moment."""
    for order in (1, -1) if both_ways else (1,):
        for moment in itertools.count():
            emitter, heard = EventEmitter(), []
            listener = emitter.once("go", partial(heard.append, "once"))
            calls = [partial(emitter.emit, "go"), partial(rival, emitter, listener, heard)]
            if not (errors := overlap(*calls[::order], moment)):
                break
            emits_error, rivals_error = errors[::order]
            assert emits_error is None, f"emit raised {emits_error!r}"
            yield emitter, heard, rivals_error


def test_two_emits_call_a_once_listener_once_wherever_the_threads_switch():
    for emitter, heard, error in races(lambda emitter, *_: emitter.emit("go"), both_ways=False):
        assert (error, heard, emitter.listeners("go")) == (None, ["once"], [])


def test_a_once_listener_is_either_called_or_removed_but_never_both():
    for emitter, heard, error in races(lambda emitter, f, _: emitter.remove_listener("go", f)):
        assert (heard, type(error)) in [(["once"], KeyError), ([], type(None))]
        assert emitter.listeners("go") == []


@pytest.mark.parametrize("event", ["go", None])
def test_all_listeners_can_be_removed_during_an_emit(event):
    for emitter, heard, error in races(lambda emitter, *_: emitter.remove_all_listeners(event)):
        assert (error, emitter.listeners("go")) == (None, [])
        assert heard in ([], ["once"])


def test_a_listener_added_during_an_emit_is_not_lost():
    def add(emitter, _, heard):
        emitter.once("go", partial(heard.append, "added"))

    for emitter, heard, error in races(add):
        assert "once" in heard
        emitter.emit("go")
        assert (error, sorted(heard)) == (None, ["added", "once"])


class Scene:
    """Listeners a (once) and b for one event, c (once) for another, and things to do to them."""

    def __init__(self):
        self.emitter, self.heard = EventEmitter(), []
        self.listeners = {name: partial(self.heard.append, name) for name in "abcde"}
        for action in "once go a", "on go b", "once other c":
            self.do(action)

    def do(self, action):
        method, *words = action.split()
        getattr(self.emitter, method)(*[self.listeners.get(word, word) for word in words])

    def result(self, errors):
        during = sorted(self.heard)
        self.heard.clear()
        for event in "go", "other", "new":
            self.emitter.emit(event)
        return [type(error) for error in errors], during, sorted(self.heard)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("emit go", "emit go"),
        ("emit go", "emit other"),
        ("on other d", "emit other"),
        ("emit go", "remove_listener go b"),
        ("on new d", "on new e"),
        ("on other d", "remove_listener other c"),
        ("on go d", "remove_all_listeners go"),
        ("remove_listener go a", "remove_listener go a"),
        ("remove_listener go a", "remove_listener go b"),
        ("remove_listener go b", "remove_all_listeners"),
        ("listeners other", "emit other"),
    ],
)
def test_two_calls_that_overlap_act_as_if_one_came_first(first, second):
    for actions in dict.fromkeys([(first, second), (second, first)]):
        allowed = []
        for order in 1, -1:
            scene = Scene()
            calls = [Call(partial(scene.do, action)) for action in actions]
            for call in calls[::order]:
                call.run()
            allowed.append(scene.result([call.error for call in calls]))
        for moment in itertools.count():
            scene = Scene()
            if not (errors := overlap(*[partial(scene.do, one) for one in actions], moment)):
                break
            assert scene.result(errors) in allowed, (actions, moment)


@pytest.mark.parametrize("run", [in_a_thread, lambda work: work()], ids=["thread", "nested"])
def test_the_other_listeners_hear_both_emits(run):
    emitter, heard = EventEmitter(), []
    emitter.on("go", lambda n: n == 1 and run(partial(emitter.emit, "go", 2)))
    emitter.once("go", lambda n: heard.append(("a", n)))
    emitter.on("go", lambda n: heard.append(("always", n)))
    emitter.once("go", lambda n: heard.append(("b", n)))
    assert emitter.emit("go", 1) is True
    assert heard == [("a", 2), ("always", 2), ("b", 2), ("always", 1)]


@pytest.mark.parametrize("event", ["go", "new_listener"])
@pytest.mark.parametrize("add", ["on", "once"])
def test_a_running_listener_keeps_no_other_thread_waiting(add, event):
    emitter, heard = EventEmitter(), []

    def use_the_emitter():
        emitter.emit(event)
        emitter.once("other", heard.append)
        emitter.emit("other", "heard")
        emitter.remove_listener("other", emitter.on("other", print))
        emitter.remove_all_listeners("other")

    def slow(*args):
        if not heard:
            heard.append("began")
            in_a_thread(use_the_emitter)

    getattr(emitter, add)(event, slow)
    emitter.once("go", lambda: None)
    emitter.emit("go")
    assert heard == ["began", "heard"]


@pytest.mark.parametrize("what", ["each listener", "the event", "everything"])
def test_removal_during_an_emit_stops_a_once_listener_but_not_an_ordinary_one(what):
    emitter, heard = EventEmitter(), []

    @emitter.on("go")
    def remove():
        if what == "each listener":
            for listener in emitter.listeners("go"):
                emitter.remove_listener("go", listener)
        else:
            emitter.remove_all_listeners("go" if what == "the event" else None)
        emitter.once("go", partial(heard.append, "too late for this emit"))

    emitter.once("go", partial(heard.append, "once"))
    emitter.on("go", partial(heard.append, "ordinary"))
    in_a_thread(partial(emitter.emit, "go"))
    assert heard == ["ordinary"]


def test_errors_still_reach_the_caller():
    emitter = EventEmitter()
    listener = emitter.once("go", {}.__getitem__)
    with pytest.raises(KeyError, match="missing"):
        emitter.emit("go", "missing")
    assert emitter.emit("go", "missing") is False
    with pytest.raises(KeyError):
        emitter.remove_listener("go", listener)
    in_a_thread(lambda: emitter.remove_listener("go", emitter.once("go", print)))
    emitter.once("error", lambda error: None)
    assert emitter.emit("error", OSError()) is True
    with pytest.raises(OSError):
        emitter.emit("error", OSError())


def test_a_once_listener_waits_for_the_next_emit_if_an_earlier_listener_fails():
    emitter, heard = EventEmitter(), []
    emitter.on("go", lambda n: 1 / n)
    emitter.once("go", heard.append)
    with pytest.raises(ZeroDivisionError):
        emitter.emit("go", 0)
    in_a_thread(lambda: [emitter.emit("go", n) for n in (1, 2)])
    assert heard == [1]


def test_the_latest_way_of_adding_a_listener_counts_and_its_place_is_kept():
    for first, second in itertools.product(["on", "once"], repeat=2):
        emitter, heard, added = EventEmitter(), [], []
        emitter.on("new_listener", lambda event, f, added=added: added.append(f))
        getattr(emitter, first)("go", heard.append)  # Each `heard.append` is a new object.
        emitter.on("go", abs)
        getattr(emitter, second)("go", heard.append)
        assert emitter.listeners("go") == [heard.append, abs]
        assert added == [heard.append, abs, heard.append]
        emitter.emit("go", 1)
        emitter.emit("go", 2)
        assert heard == ([1, 2] if second == "on" else [1]), (first, second)


def test_a_listener_that_was_removed_can_be_added_again_in_the_other_way():
    removals = [lambda e, f: e.remove_listener("go", f), lambda e, f: e.remove_all_listeners("go")]
    removals += [lambda e, f: e.remove_all_listeners(), lambda e, f: e.emit("go", 0)]
    for remove, add in itertools.product(removals, ["on", "once"]):
        emitter, heard = EventEmitter(), []
        remove(emitter, emitter.once("go", heard.append))
        heard.clear()
        getattr(emitter, add)("go", heard.append)
        emitter.emit("go", 1)
        emitter.emit("go", 2)
        assert heard == ([1, 2] if add == "on" else [1])


def test_the_emitter_lets_go_of_a_once_listener_that_was_called_or_removed():
    emitter = EventEmitter()
    listeners = [weakref.ref(emitter.once(n, lambda: None)) for n in range(3)]
    emitter.remove_all_listeners(0)
    emitter.remove_listener(1, listeners[1]())
    assert emitter.emit(2) is True
    if any(listener() for listener in listeners):
        gc.collect()
    assert [listener() for listener in listeners] == [None] * 3


@pytest.mark.parametrize("kind", ["asyncio", "uplifted", "underlying"])
def test_other_emitters_also_call_a_once_listener_once(kind):
    emitter = source = AsyncIOEventEmitter() if kind == "asyncio" else EventEmitter()
    if kind == "uplifted":
        emitter = uplift(EventEmitter, source)
    elif kind == "underlying":
        source = uplift(EventEmitter, emitter)
    heard = []
    emitter.on("error", heard.append)
    emitter.on("go", lambda n: n == 1 and in_a_thread(partial(source.emit, "go", 2)))
    emitter.once("go", heard.append)
    source.emit("go", 1)
    assert heard == [2]


def test_each_registration_of_a_listener_counts_by_itself():
    class Recorder(list):  # It is false while it is empty.
        __hash__ = object.__hash__

        def __call__(self, *args, **keywords):
            self.append((args, keywords))

    emitters, listener = [EventEmitter(), EventEmitter()], Recorder()
    for _ in range(2):
        for emitter, event in itertools.product(emitters, ["go", 0, None]):
            assert emitter.once(event)(listener) is listener
        for emitter, event in itertools.product(emitters, ["go", 0, None]):
            assert emitter.listeners(event) == [listener]
            assert [emitter.emit(event, 1, f=2), emitter.emit(event)] == [True, False]
    assert listener == [((1,), {"f": 2})] * 12


def test_a_once_listener_can_register_itself_again():
    emitter, heard = EventEmitter(), []

    def again(n):
        heard.append((n, emitter.listeners("go")))
        emitter.once("go", again)

    emitter.once("go", again)
    in_a_thread(lambda: [emitter.emit("go", n) for n in range(3)])
    assert heard == [(0, []), (1, []), (2, [])]


def test_emits_that_queue_up_in_an_executor_call_a_once_listener_once():
    pool, gate, heard = ThreadPoolExecutor(1), threading.Event(), []
    with ExecutorEventEmitter(pool) as emitter:
        emitter.on("error", heard.append)
        emitter.once("go", heard.append)
        pool.submit(gate.wait, PATIENCE)
        for n in range(3):
            emitter.emit("go", n)
        gate.set()
        pool.submit(int).result(PATIENCE)
    assert heard == [0]


def test_an_executor_reports_the_error_of_a_once_listener():
    errors, reported = [], threading.Event()
    with ExecutorEventEmitter(ThreadPoolExecutor(1)) as emitter:
        emitter.on("error", errors.append)
        emitter.on("error", lambda error: reported.set())
        emitter.once("go", {}.__getitem__)
        emitter.emit("go", "missing")
        assert reported.wait(PATIENCE)
    assert [error.args for error in errors] == [("missing",)]


def test_a_once_listener_can_be_a_coroutine():
    heard = []

    async def listener(n):
        heard.append(n)

    async def main():
        emitter = AsyncIOEventEmitter()
        emitter.once("go", listener)
        emitter.emit("go", 1)
        emitter.emit("go", 2)
        await asyncio.sleep(0)

    asyncio.run(main())
    assert heard == [1]
