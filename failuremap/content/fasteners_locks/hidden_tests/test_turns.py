"""Threads take one step at a time. After each, all must be where a model of the lock says."""

import queue
import random
import threading
from contextlib import closing, nullcontext, suppress

from fasteners import ReaderWriterLock

PATIENCE = 5  # Seconds. Only a wrong repair ever uses them up.


class Stage:
    """Runs steps such as "A+write", "A-write" (leave) and "A!write" (leave by an exception)."""

    def __init__(self):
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
                if (name := threading.current_thread().name) not in self.asleep:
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
            self.changed.notify()

    def act(self, name):
        blocks = {"read": [], "write": []}
        with suppress(SystemExit):
            for sign, kind in iter(self.inboxes[name].get, None):
                try:
                    if sign == "+":
                        block = getattr(self.lock, f"{kind}_lock")()
                        assert block.__enter__() is self.lock
                        blocks[kind].append(block)
                    else:
                        error = (KeyError, KeyError(), None) if sign == "!" else (None,) * 3
                        assert not blocks[kind].pop().__exit__(*error), "an error was swallowed"
                    self.answers[name] = (self.lock.is_reader(), self.lock.is_writer())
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

    def step(self, step):
        name, sign, kind = step[0], step[1], step[2:]
        if name not in self.inboxes:
            self.inboxes[name], self.held[name], self.expected[name] = queue.SimpleQueue(), [], []
            self.threads.append(threading.Thread(None, self.act, name, [name], daemon=True))
            self.threads[-1].start()
        self.history.append(step)
        after, is_refused = "after " + " ".join(self.history), self.predict(name, sign, kind)
        with self.changed:
            self.busy.add(name)
            self.inboxes[name].put((sign, kind))
            assert self.changed.wait_for(lambda: not self.busy, PATIENCE), f"stuck {after}"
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


def play(*scripts):
    for script in scripts:
        with closing(Stage()) as stage:
            for step in script.split():
                stage.step(step)


def test_the_writer_can_read_while_others_wait_to_write():
    play(
        "A+write B+write A+read A-read A-write B+read B-read B-write",
        "A+write B+write C+write D+read A+read A+write A+read A!read A-write A-read A-write",
    )


def test_a_new_reader_does_not_overtake_a_waiting_writer():
    play(
        "A+read B+write C+read A-read B-write C-read",
        "A+write B+write A+read A-read A-write C+write A+read B-write C-write",
        "A+write A-write B+read C+write A+read B-read C-write",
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


def test_writing_under_one_lock_gives_no_rights_on_another():
    other = ReaderWriterLock()
    for script in ("A+write B+read", "A+read C+write B+read"):
        with closing(Stage()) as stage:
            act = stage.act

            def act_as_a_writer_elsewhere(name, act=act):
                with other.write_lock() if name == "B" else nullcontext():
                    act(name)

            stage.act = act_as_a_writer_elsewhere
            for step in script.split():
                stage.step(step)


def test_any_sequence_of_steps_follows_the_rules():
    rng = random.Random(0)
    for _ in range(30):
        with closing(Stage()) as stage:
            for _ in range(24):
                name = rng.choice([n for n in "ABCD" if n not in stage.writers + stage.readers])
                leaving = [sign + kind for kind in stage.expected.get(name, ()) for sign in "-!"]
                stage.step(name + rng.choice(["+read", "+write", *leaving]))
