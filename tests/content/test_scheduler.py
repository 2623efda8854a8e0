"""The scheduler against a model without heaps or timers, and its lessons against other repairs."""

from types import SimpleNamespace

import pytest

from tests.support import judge_of

EARLY, SLOW, SPOILT = "night-ends-early", "newsletter-takes-all-night", "report-comes-out-spoilt"


class Night:
    """Looks at every job and worker in each minute in which something can happen."""

    def __init__(self):
        self.sizes, self.jobs, self.runs = {}, {}, []

    def play(self, commands):
        commands, now = list(commands), 0
        while now is not None:
            for job in self.jobs.values():
                if job.run and job.run[4] == now:
                    self.end(job, now)
            self.start_all(now)
            while commands and commands[0][0] == now:
                _, verb, names, *rest = commands.pop(0)
                stem, _, count = names.partition("*")
                for name in [f"{stem}{n + 1}" for n in range(int(count or 0))] or [stem]:
                    getattr(self, verb)(now, name, *rest)
                    self.start_all(now)
            minutes = [job.run[4] if job.run else job.free_at for job in self.jobs.values()]
            now = min((m for m in minutes + [c[0] for c in commands] if m > now), default=None)
        return sorted(self.runs, key=lambda run: (run[3], run[1], run[2]))

    def resize(self, now, pool, size):
        self.sizes[pool] = size

    def add(self, now, name, pool, takes, options=()):
        usual = {"priority": 5, "limit": takes, "tries": 1, "fails": 0, "after": []}
        state = {"run": None, "tried": 0, "free_at": 0, "result": None}
        settings = usual | dict(options)
        self.jobs[name] = SimpleNamespace(name=name, pool=pool, takes=takes, **settings, **state)

    def prioritise(self, now, name, priority):
        self.jobs[name].priority = priority

    def cancel(self, now, name):
        job = self.jobs[name]
        if job.run:
            job.run[4:] = now, "cancelled"
        job.run, job.result = None, job.result or "cancelled"

    def end(self, job, now):
        outcome, job.run, job.free_at = job.run[5], None, now + 2 ** (job.tried - 1)
        if outcome == "done" or job.tried == job.tries:
            job.result = outcome

    def start_all(self, now):
        busy = {(job.pool, job.run[2]) for job in self.jobs.values() if job.run}
        workers = ((pool, n + 1) for pool, size in self.sizes.items() for n in range(size))
        for pool, worker in [place for place in workers if place not in busy]:
            ready = [
                job
                for job in self.jobs.values()
                if job.pool == pool and not (job.run or job.result) and job.free_at <= now
                if all(self.jobs[name].result == "done" for name in job.after)
            ]
            if job := min(ready, key=lambda job: job.priority, default=None):
                job.tried += 1
                outcome = "failed" if job.tried <= job.fails else "done"
                outcome = "timed out" if job.takes > job.limit else outcome
                job.run = [job.name, pool, worker, now, now + min(job.takes, job.limit), outcome]
                self.runs.append(job.run)


def test_the_reference_agrees_with_the_model():
    judge = judge_of(EARLY)
    assert all(result.passed for result in judge.known_results("fixed"))
    for check in judge.fixtures + judge.generated:
        assert Night().play(*check.args) == check.expected, check.call


def first_failure(lesson, file, old, new):
    """A verdict without the shrinking and the further hash seeds, which take most of its time."""
    judge, name = judge_of(EARLY), f"scheduler/{file}.py"
    broken = judge_of(lesson).family.starter
    assert broken.files[name].count(old) == 1
    program = broken.with_files({name: broken.files[name].replace(old, new)})

    def results():
        yield from judge.run_checks(program, 5)
        yield from judge.search(program, judge.own_limits)

    return next((result for result in results() if not result.passed), None)


LOOP = "for timer in in_order(self._timers, self.__contains__, lambda t: t.minute <= minute):"
AFRESH = (
    "while timer := next(in_order(self._timers, self.__contains__, "
    "lambda t: t.minute <= minute), None):"
)
SWEEP = "swept(self._queue, lambda ticket: ticket.task in self)"
LEAVING = "self._leaving = self._busy & workers"


@pytest.mark.parametrize(
    "edit",
    [
        (EARLY, "agenda", LOOP, AFRESH),
        (SLOW, "backlog", SWEEP, "sorted(self._tickets.values())"),
        (SPOILT, "pools", LEAVING, "self._leaving = {w for w in self._busy if w >= min(workers, "
         "default=self.size + 1)}"),
    ],
    ids=lambda edit: edit[0],
)  # fmt: skip
def test_a_repair_in_another_style_passes(edit):
    assert first_failure(*edit) is None


@pytest.mark.parametrize(
    "edit",
    [
        (EARLY, "heaps", "SLACK = 8", "SLACK = 16"),
        (EARLY, "heaps", "    return kept", "    heap[:] = kept\n    return kept"),
        (EARLY, "agenda", "self._timers = swept(self._timers, self.__contains__)",
         "self._timers[:] = [timer for timer in self._timers if timer in self]"),
        (SLOW, "backlog", "ticket.task in self)", "ticket.task in self and "
         "ticket._order[0] == ticket.task.priority)"),
        (SLOW, "heaps", "2 * in_use", "10 * in_use"),
        (SLOW, "backlog", SWEEP, "list(self._tickets.values())"),
        (SPOILT, "pools", "self._idle.add(worker)\n\n    def _let", "self._idle |= {worker} - "
         "self._busy\n\n    def _let"),
        (SPOILT, "pools", LEAVING, "self._leaving |= workers"),
    ],
    ids=lambda edit: edit[0],
)  # fmt: skip
@pytest.mark.slow
def test_half_a_repair_fails(edit):
    assert first_failure(*edit).outcome.brief.startswith(("[", "raises TooSlow"))
