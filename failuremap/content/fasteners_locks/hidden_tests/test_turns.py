"""Threads take one step at a time. After each, all must be where a model of the lock says."""

import copy
import itertools
import queue
import random
import sys
import threading
from contextlib import closing, nullcontext, suppress

import pytest
from fasteners import ReaderWriterLock, read_locked, write_locked

PATIENCE = 10  # Seconds. Only a wrong repair ever uses them up.
ERRORS = {"!": KeyError, "^": KeyboardInterrupt}


class Stage:
    """Runs steps such as "A+write", "A-write" (leave) and "A!write" (leave by an exception).

    Each thread lives inside `around(name)`, and calls `before` ahead of every step.
    """

    def __init__(self, around=nullcontext, before=lambda: None):
        self.around, self.before, self.tracers = around, before, {}
        self.changed, self.busy, self.conditions = threading.Condition(), set(), []
        self.is_over, self.inboxes, self.threads = False, {}, []
        self.held, self.answers, self.history = {}, {}, []
        self.expected, self.writers, self.readers = {}, [], []
        stage = self

        class Watched(threading.Condition):
            """Tells the stage which threads are asleep, so that no test has to guess."""

            def __init__(self, *args):
                super().__init__(*args)
                self.asleep = []
                stage.conditions.append(self)

            def wait(self, timeout=None):
                if stage.is_over:
                    raise SystemExit
                if (name := threading.current_thread().role) not in self.asleep:
                    self.asleep.append(name)
                stage.rest(name)
                return super().wait(timeout)

            def notify(self, n=1):
                with stage.changed:
                    stage.busy.update(self.asleep[:n])
                del self.asleep[:n]
                super().notify(n)

        self.lock = ReaderWriterLock(condition_cls=Watched)

    def rest(self, name):
        with self.changed:
            self.busy.discard(name)
            self.changed.notify_all()

    def act(self, name):
        blocks = {"read": [], "write": []}
        with suppress(SystemExit), self.around(name):
            for sign, kind in iter(self.inboxes[name].get, None):
                try:
                    self.before()
                    if name in self.tracers:
                        sys.settrace(self.tracers.pop(name))
                    if sign == "+":
                        block = getattr(self.lock, f"{kind}_lock")()
                        assert block.__enter__() is self.lock
                        blocks[kind].append(block)
                    else:
                        error = (ERRORS[sign], ERRORS[sign](), None) if sign != "-" else (None,) * 3
                        assert not blocks[kind].pop().__exit__(*error), "an error was swallowed"
                    sys.settrace(None)
                    self.answers[name] = (self.lock.is_reader(), self.lock.is_writer())
                    assert self.lock.is_writer(check_pending=False) == self.answers[name][1]
                except Exception as error:
                    self.answers[name] = type(error)
                self.held[name] = [kind for kind in blocks for _ in blocks[kind]]
                self.rest(name)

    def predict(self, name, sign, kind):
        """Update the model, and say whether the step must be refused."""
        own = self.expected[name]
        if sign != "+":
            own.remove(kind)
        elif own and kind == "write" and "write" not in own:
            return True
        elif own:
            own.append(kind)
            own.sort()
        else:
            (self.writers if kind == "write" else self.readers).append(name)
        if self.writers and not any(self.expected.values()):
            self.expected[self.writers.pop(0)].append("write")
        elif not self.writers and not any("write" in own for own in self.expected.values()):
            while self.readers:
                self.expected[self.readers.pop()].append("read")
        return False

    def hire(self, name):
        if name not in self.inboxes:
            self.inboxes[name], self.held[name], self.expected[name] = queue.SimpleQueue(), [], []
            thread = threading.Thread(None, self.act, "worker", [name], daemon=True)
            thread.role = name  # Threads may share a name, so these all do.
            self.threads.append(thread)
            thread.start()

    def begin(self, step):
        with self.changed:
            self.history.append(step)
            self.busy.add(step[0])
            self.inboxes[step[0]].put((step[1], step[2:]))

    def settle(self):
        with self.changed:
            is_calm = self.changed.wait_for(lambda: not self.busy, PATIENCE)
        assert is_calm, "stuck after " + " ".join(self.history)

    def race(self, first, second, moment):
        """Start `second` at that line of `first`, and say whether `first` has so many lines."""
        allowed, lines, started = [], itertools.count(), []
        for step in first, second:
            self.hire(step[0])
        for order in (first, second), (second, first):
            model = copy.copy(self)
            model.expected = copy.deepcopy(self.expected)
            model.writers, model.readers = self.writers[:], self.readers[:]
            for step in order:
                model.predict(step[0], step[1], step[2:])
            allowed.append(model)

        def trace(frame, event, arg):
            if self.is_over or not frame.f_globals.get("__name__", "").startswith("fasteners"):
                return None
            is_open = event == "line" and not any(one._is_owned() for one in self.conditions)
            if is_open and next(lines) == moment:
                started.append(second)
                self.begin(second)
                with self.changed:  # If this runs out, the steps overlap in some other way.
                    self.changed.wait_for(lambda: self.busy == {first[0]}, 0.05)
            return trace

        self.tracers[first[0]] = trace
        self.begin(first)
        self.settle()
        told = f"when the last two of {' '.join(self.history)} overlap, held is {self.held}"
        models = [model for model in allowed if model.expected == self.held]
        assert not started or models, told
        assert not any(isinstance(one, type) for one in self.answers.values()), self.answers
        if started:
            self.expected, self.writers = models[0].expected, models[0].writers
            self.readers = models[0].readers
        return bool(started)

    def step(self, step):
        name, sign, kind = step[0], step[1], step[2:]
        self.hire(name)
        is_refused = self.predict(name, sign, kind)
        self.begin(step)
        self.settle()
        after = "after " + " ".join(self.history)
        assert self.held == self.expected, f"{after}, held is {self.held}, not {self.expected}"
        if name not in self.writers + self.readers:
            answer = ("read" in self.held[name], "write" in self.held[name])
            assert self.answers[name] == (RuntimeError if is_refused else answer), after
        kinds = {kind for own in self.expected.values() for kind in own}
        assert self.lock.owner == (max(kinds)[0] if kinds else None), after
        assert self.lock.has_pending_writers == bool(self.writers), after

    def close(self):
        self.is_over = True
        for inbox in self.inboxes.values():
            inbox.put(None)
        for condition in self.conditions:
            if condition.acquire(timeout=1):
                condition.notify_all()
                condition.release()
        for thread in self.threads:
            thread.join(1)


def play(*scripts, **options):
    for script in scripts:
        with closing(Stage(**options)) as stage:
            for step in script.split():
                stage.step(step)


def test_the_writer_can_read_while_others_wait_to_write():
    play(
        "A+write B+write A+read A-read A-write B+read B-read B-write",
        "A+write B+write C+write A+read A+write A+read A!read A-write A-read A-write",
    )


def test_a_new_reader_does_not_overtake_a_waiting_writer():
    play(
        "A+read B+write C+read A-read B-write C-read",
        "A+write B+write A+read A-read A-write C+write A+read B-write C-write",
        "A+write A-write B+read C+write A+read B-read C-write",
        "A+write B+write C+write D+read A+read A+write A+read A!read A-write A-read A-write",
    )


def test_a_reader_can_read_again_while_a_writer_waits_but_cannot_write():
    play("A+read B+write A+read A+write A-read A-read B-write")


def test_a_writer_that_still_reads_keeps_other_writers_out():
    play(
        "A+write B+write A+read A-write C+read A+write A+read A-read A-read B-write",
        "A+write A+read B+read A-write C+write B-read A-read",
    )


def test_writers_are_served_in_the_order_of_asking():
    play("A+write B+write C+write D+write A+read A-read A-write A+write B!write C-write D-write")


def test_blocks_nest_to_any_depth_and_waiting_readers_enter_together():
    nest, leave = "A+read A+write " * 4, "A-write A-read " * 4
    play(
        f"A+write B+write C+read D+read {nest} {leave} A-write B+read B^read B^write",
        f"A+write {nest} B+write C+read {'A-write ' * 5} {'A-read ' * 4} B-write",
    )


def test_what_a_thread_does_with_one_lock_has_no_effect_on_another():
    scripts = ["A+write B+read", "A+read C+write B+read", "A+read B+write"]
    scripts += ["A+write B+write A+read A+write A-write A-write A+write A-read B+read"]

    def visit():
        other = ReaderWriterLock()
        with other.write_lock(), other.read_lock():
            pass

    play(*scripts, around=lambda name: ReaderWriterLock().write_lock())
    play(*scripts, around=lambda name: ReaderWriterLock().read_lock())
    play(*scripts, before=visit)


@pytest.mark.parametrize(
    "script",
    [
        "A+read B+write",
        "A+write B+read",
        "A+write B+write",
        "A+read B+write A-read",
        "A+read A-read B+write",
        "A+write B+read A-write",
        "A+write A-write B+write",
        "A+write A+read B+write",
        "A+write B+write A+read",
        "A+write A+read A-write B+write",
        "A+write B+write A-write C+read",
        "A+write B+write C+read A-write",
        "A+write A+read A-write A-read B+write",
    ],
)
def test_two_steps_that_overlap_act_as_if_one_came_first(script):
    *steps, first, second = script.split()
    for moment in itertools.count():
        with closing(Stage()) as stage:
            for step in steps:
                stage.step(step)
            if not stage.race(first, second, moment):
                break
            stage.step("D+write")
            while holders := [name for name, own in stage.expected.items() if own]:
                stage.step(f"{holders[0]}-{stage.expected[holders[0]][0]}")


def test_decorators_take_the_lock_on_each_call():
    lock, seen = ReaderWriterLock(), []

    @lock.read_lock()
    def look():
        seen.append((lock.is_reader(), lock.is_writer()))

    class Settings:
        _lock = lock

        @read_locked
        def check(self):
            seen.append((lock.is_reader(), lock.is_writer()))

        @write_locked
        def save(self):
            self.check()
            look()

    calls = [look, Settings().save, Settings().check, lock.write_lock()(look)]
    thread = threading.Thread(target=lambda: [call() for call in calls], daemon=True)
    thread.start()
    thread.join(PATIENCE)
    assert seen == [(True, False), (True, True), (True, True), (True, False), (True, True)]
    assert lock.owner is None


def test_any_sequence_of_steps_follows_the_rules():
    rng = random.Random(0)
    for _ in range(40):
        with closing(Stage()) as stage:
            for _ in range(24):
                name = rng.choice([n for n in "ABCD" if n not in stage.writers + stage.readers])
                leaving = [sign + kind for kind in stage.expected.get(name, ()) for sign in "-!^"]
                stage.step(name + rng.choice(["+read", "+write", *leaving]))
