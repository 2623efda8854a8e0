"""Random commands, against a model that looks at every job in every minute."""

import logging
from random import Random
from types import SimpleNamespace

import pytest
from scheduler import Job, Scheduler, SchedulerError


class Model:
    def __init__(self):
        self.now, self.sizes, self.jobs, self.runs, self.warnings = 0, {}, {}, [], []

    def resize(self, pool, size):
        self.sizes[pool] = size

    def add(self, job):
        is_lost = any(self.jobs[name].result not in (None, "done") for name in job.after)
        self.jobs[job.name] = SimpleNamespace(
            **job._asdict(), result="lost" if is_lost else None, run=None, tried=0, ready=0
        )

    def prioritise(self, name, priority):
        self.jobs[name].priority = priority

    def cancel(self, name):
        job = self.jobs[name]
        if job.run:
            job.run[4:], job.run = (self.now, "cancelled"), None
        if not job.result:
            self.give_up(job)

    def give_up(self, cause):
        cause.result = "given up"
        for job in self.jobs.values():
            if not job.result and any(self.jobs[n].result == "given up" for n in job.after):
                job.result = "given up"
                self.warnings.append(f"{self.now}: {job.name} will not run without {cause.name}")

    def advance(self, minute):
        while self.now < minute:
            self.now += 1
            for run in [run for run in self.runs if run[4] is None]:
                job = self.jobs[run[0]]
                if self.now == run[3] + min(job.takes, job.limit or job.takes):
                    self.end(job)
            self.hand_out()

    def end(self, job):
        outcome = "failed" if job.tried <= job.fails else "done"
        outcome = "timed out" if job.takes > (job.limit or job.takes) else outcome
        job.run[4:], job.run = (self.now, outcome), None
        job.ready = self.now + 2 ** (job.tried - 1)
        if outcome == "done":
            job.result = "done"
        elif job.tried == job.tries:
            self.give_up(job)

    def hand_out(self):
        busy = {(job.pool, job.run[2]) for job in self.jobs.values() if job.run}
        ready = [job for job in self.jobs.values() if not (job.run or job.result)]
        for job in sorted(ready, key=lambda job: job.priority):
            idle = [n for n in range(1, self.sizes[job.pool] + 1) if (job.pool, n) not in busy]
            if idle and job.ready <= self.now and all(self.jobs[n].result for n in job.after):
                job.run = [job.name, job.pool, idle[0], self.now, None, None]
                job.tried += 1
                busy.add((job.pool, idle[0]))
                self.runs.append(job.run)


def some_command(rng, model):
    names, pool = list(model.jobs), rng.choice(list(model.sizes))
    live = [name for name in names if not model.jobs[name].result]
    verb = rng.choices(["add", "prioritise", "cancel", "resize", "advance"], [9, 5, 2, 1, 3])[0]
    priority = rng.choice([-(10**20), 0, 5, 5, 10**20, 10**20 + 1])
    if verb == "add" or not live:
        needs = rng.choice([live, live, live, names])
        after = tuple(rng.choices(needs, k=rng.choice([0, 0, 1, 2, 4]))) if needs else ()
        takes, limit = rng.choice([1, 2, 6, 6, 9]), rng.choice([None, None, 6, 9, 40])
        tries, fails = rng.choice([(1, 0), (1, 0), (1, 0), (3, 2), (2, 1), (1, 1)])
        return "add", Job(f"j{len(names)}", pool, takes, priority, limit, tries, fails, after)
    name = rng.choice(rng.choice([live, names]))
    return verb, *{
        "prioritise": (name, priority),
        "cancel": (name,),
        "resize": (pool, rng.randrange(5)),
        "advance": (model.now + rng.randrange(4),),
    }[verb]


def play(seed):
    """Gives each command to both, and compares them after it."""
    rng, night, model = Random(seed), Scheduler(), Model()
    commands = [("resize", "db", 4), ("resize", "web", 1)]
    for number in range(90):
        verb, *arguments = commands[number] if number < 2 else some_command(rng, model)
        for one in (night, model):
            getattr(one, verb)(*arguments)
        model.hand_out()
        assert (night.now, rows(night)) == (model.now, sorted(model.runs, key=place))
    night.finish()
    model.advance(night.now + 10)
    assert rows(night) == sorted(model.runs, key=place)
    return night, model


def place(row):
    return row[0], row[3]


def rows(night):
    runs = ([r.name, r.pool, r.worker, r.start, r.end, r.outcome] for r in night.runs)
    return sorted(runs, key=place)


@pytest.mark.parametrize("seed", range(12))
def test_the_runs_and_the_log_are_right_after_every_command(seed, caplog):
    caplog.set_level(logging.INFO, logger="scheduler")
    night, model = play(seed)
    assert [run.start for run in night.runs] == sorted(run.start for run in night.runs)
    told = [record.getMessage() for record in caplog.records if record.levelno == logging.INFO]
    for name, pool, worker, start, end, outcome in model.runs:
        assert told.count(f"{start}: {name} starts on {pool}/{worker}") == 1
        assert told.count(f"{end}: {name} {outcome}") == 1
    warned = [record.getMessage() for record in caplog.records if record.levelno == logging.WARNING]
    # The cause is left out, since several needs may fail in one minute. A job that is lost as it
    # is added may be reported or not.
    lost = {name for name, job in model.jobs.items() if job.result == "lost"}
    assert sorted(line.split()[:2] for line in warned if lost.isdisjoint(line.split()[1:2])) == (
        sorted(line.split()[:2] for line in model.warnings)
    )


@pytest.mark.parametrize("is_cancelled", [False, True])
def test_each_stranded_job_is_reported_once_with_the_cause(is_cancelled, caplog):
    night = Scheduler()
    night.resize("db", 2)
    night.add(Job("a", "db", 5, fails=1))
    night.add(Job("z", "db", 9, fails=1))
    for name, needs in {"b": "a", "c": "az", "d": "bc", "e": "dd", "f": "e"}.items():
        night.add(Job(name, "db", 1, after=tuple(needs)))
    night.cancel("f")
    if is_cancelled:
        night.cancel("a")
    night.finish()
    warned = [record.getMessage() for record in caplog.records if record.levelno == logging.WARNING]
    minute = 0 if is_cancelled else 5
    assert sorted(warned) == [f"{minute}: {name} will not run without a" for name in "bcde"]


def test_a_night_can_go_on_after_it_has_come_to_rest():
    night = Scheduler()
    night.resize("db", 1)
    night.resize("web", 0)
    night.add(Job("dump", "db", 10**12, limit=10**13))
    night.add(Job("mail", "web", 1, tries=2, fails=1))
    night.add(Job("tidy", "db", 1, after=("mail", "dump")))
    (dump,) = night.runs
    night.finish()
    night.finish()
    assert (night.now, dump.end, dump.outcome, len(night.runs)) == (10**12, 10**12, "done", 1)
    night.resize("web", 1)
    night.finish()
    assert [run.start - 10**12 for run in night.runs[1:]] == [0, 2, 3]


def test_a_job_is_left_alone_and_can_be_given_to_two_nights():
    jobs = [Job("b", "db", 1), Job("a", "db", 1), Job("c", "db", 1, after=["a", "b", "a"])]
    nights = Scheduler(), Scheduler()
    for night in nights:
        night.resize("db", 0)
        for job in jobs:
            night.add(job)
    nights[0].prioritise("a", 1)
    for night, order in zip(nights, ["abc", "bac"], strict=True):
        night.resize("db", 1)
        night.finish()
        assert "".join(run.name for run in night.runs) == order
    assert jobs[1:] == [Job("a", "db", 1), Job("c", "db", 1, after=["a", "b", "a"])]
    with pytest.raises(SchedulerError, match="missing"):
        nights[0].prioritise("missing", 5)
