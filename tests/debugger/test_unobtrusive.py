"""A recorded program does what it would have done."""

import signal
import sys
import threading
from textwrap import dedent

import pytest

from tests.debugger.recorded import load, of_kind, record

PROGRAMS = {
    "iterators": """
        def solve():
            squares, letters = (n * n for n in range(3)), iter("ab")
            pairs = zip(squares, letters)
            return list(pairs)
        """,
    "methods that watch": """
        calls = []
        def spy(name):
            def method(*_):
                calls.append(name)
                raise SystemExit(name)
            return method
        NAMES = "repr str len iter eq hash bool getattr getattribute getitem reversed format"
        METHODS = {f"__{name}__": spy(name) for name in NAMES.split()}
        PROPERTIES = {name: property(spy(name)) for name in ("size", "__class__", "items")}
        Meta = type("Meta", (type,), METHODS)
        BASES = (object, list, dict, set, tuple, str, int, float, Exception)
        KINDS = [Meta("Odd", (base,), METHODS | PROPERTIES) for base in BASES]
        KINDS.append(Meta("Hidden", (), {"__dict__": property(spy("dict"))}))
        def solve():
            for kind in KINDS:
                odd = kind()
                inside = [odd, {"key": odd}] * 200
            try:
                raise KINDS[8](odd)
            except Exception as error:
                pass
            return calls
        """,
    "default dict": """
        from collections import defaultdict
        def solve():
            groups = defaultdict(list)
            groups["a"].append(1)
            return groups
        """,
    "finalizers": """
        log = []
        class Handle:
            def __del__(self):
                log.append("freed")
        def use():
            local = [Handle()]
            return 1
        def make():
            return Handle()
        def solve():
            handle = Handle()
            handle = None
            log.append("rebound")
            log.append(use())
            make()
            log.append("discarded")
            box = {"a": [Handle()]}
            box.clear()
            log.append("cleared")
            return log[:]
        """,
    "weak references": """
        import weakref
        class Thing:
            pass
        def solve():
            thing = Thing()
            cache = weakref.WeakValueDictionary(a=thing)
            before = len(cache)
            del thing
            return before, len(cache)
        """,
    "abandoned generator": """
        log = []
        class Handle:
            def __del__(self):
                log.append("freed")
        def numbers():
            handle = Handle()
            try:
                yield 1
            finally:
                log.append("closed")
        def solve():
            found = numbers()
            next(found)
            found = None
            log.append("after")
            return log[:]
        """,
    "buffers": """
        import struct
        def size(buffer):
            view = memoryview(buffer)
            return view.nbytes
        def nested(buffer):
            views = {"a": [memoryview(buffer)], "b": struct.iter_unpack("b", buffer)}
        def closure(buffer):
            view = memoryview(buffer)
            return [lambda: view]
        def solve():
            buffer = bytearray(b"a")
            buffer.append(size(buffer))
            buffer.append(nested(buffer) or 0)
            buffer.append((lambda: memoryview(buffer))().nbytes)
            closure(buffer)
            buffer.append(0)
            return buffer
        """,
    "dropped class": """
        import gc, weakref
        def solve():
            kind = type("Kind", (), {})
            one, gone = kind(), weakref.ref(kind)
            del kind, one
            gc.collect()
            return gone()
        """,
    "nonlocal in a thread": """
        import sys, threading
        def solve():
            total, lock, interval = 0, threading.Lock(), sys.getswitchinterval()
            def add():
                nonlocal total
                for _ in range(2_000):
                    with lock:
                        total += 1
            sys.setswitchinterval(1e-5)
            thread = threading.Thread(target=add)
            thread.start()
            for _ in range(4_000):
                seen = total
            thread.join()
            sys.setswitchinterval(interval)
            return total
        """,
    "nonlocal in a finalizer": """
        import weakref
        class Thing:
            pass
        def solve():
            freed, thing = False, Thing()
            def note():
                nonlocal freed
                freed = True
            weakref.finalize(thing, note)
            del thing
            return freed
        """,
    "locals": """
        def solve():
            a, names = 1, []
            for name in locals():
                names.append(name)
            before = locals()
            later = 2
            return names, sorted(before)
        """,
    "streams": """
        import sys
        def solve():
            return id(sys.stdout), type(sys.stderr)
        """,
    "log arguments": """
        import logging
        calls = []
        class Costly:
            def __str__(self):
                calls.append("str")
                return "costly"
        def solve():
            log = logging.Logger("quiet")
            log.addHandler(logging.NullHandler())
            log.info("%s", Costly())
            return calls, len(log.handlers)
        """,
    "redirected output": """
        import contextlib, io
        def solve():
            with contextlib.redirect_stdout(io.StringIO()) as caught:
                print("mine")
            return caught.getvalue()
        """,
    "long chain": """
        def solve():
            chain = None
            for _ in range(3):
                chain = eval("[" * 90 + "chain" + "]" * 90)
            return 1
        """,
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_the_result_is_the_same(name):
    expected = load(dedent(PROGRAMS[name]))["solve"]()
    events, result = record(PROGRAMS[name])
    assert result == expected
    assert of_kind("step", events) and not of_kind("cut", events)


def test_recursion_may_go_almost_as_deep():
    source = """
        def solve(n=0):
            try:
                return solve(n + 1)
            except RecursionError:
                return n
        """
    events, deepest = record(source)
    assert abs(load(dedent(source))["solve"]() - deepest) <= 5
    assert of_kind("cut", events) == [("the calls are nested too deeply to follow",)]


def test_everything_is_put_back():
    before = (sys.gettrace(), threading.gettrace(), dict(vars(sys.stdout)))
    _, error = record("def solve():\n    raise KeyError(1)")
    assert isinstance(error, KeyError)
    assert (sys.gettrace(), threading.gettrace(), vars(sys.stdout)) == before


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="It needs a timer's signal")
def test_what_a_signal_handler_raises_reaches_the_program():
    _, error = record("""
        import signal
        def too_long(*_):
            raise TimeoutError
        def solve():
            earlier = signal.signal(signal.SIGVTALRM, too_long)
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.01)
            try:
                for _ in range(20_000_000):
                    pass
            finally:
                signal.signal(signal.SIGVTALRM, earlier)
        """)
    assert isinstance(error, TimeoutError)


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="It no longer displaces the recorder")
def test_a_program_that_traces_for_itself_cuts_the_recording():
    events, result = record("import sys\ndef solve():\n    sys.settrace(None)\n    return 1")
    assert (result, events[-1]) == (1, ("cut", "another debugger or an interrupt took over"))
