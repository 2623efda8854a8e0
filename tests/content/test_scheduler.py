"""The scheduler against a model without heaps or timers, and its lessons against other repairs."""

from types import SimpleNamespace

import pytest

from tests.content.project_lesson import repaired, reproduced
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


@pytest.mark.slow
def test_the_reports_tell_what_the_broken_code_prints():
    assert [reproduced(EARLY, role).split()[0] for role in ("broken", "fixed")] == ["8", "11"]
    (line,) = (one for one in reproduced(SPOILT, "broken").splitlines() if "db/3" in one)
    assert "vacuum 34-94" in line and "report 75-93" in line


def edited(lesson, *edits):
    return repaired(lesson, *((f"scheduler/{file}.py", old, new) for file, old, new in edits))


def failed_test(lesson, *edits):
    judge = judge_of(lesson)
    return judge.suite.judge(edited(lesson, *edits), judge.own_limits).failure


def first_failure(lesson, *edits):
    """A verdict without the shrinking and the further hash seeds, which take most of its time."""
    judge = judge_of(EARLY)
    program = edited(lesson, *edits)

    def results():
        yield from judge.try_written(program, judge.own_limits).results
        yield from judge.try_generated(program, judge.own_limits)

    return next((result for result in results() if not result.passed), None)


def on_filing(code):
    return EARLY, ("graph", "onward.behind[self.need] = self", code.replace("\n", "\n        "))


def on_opening(code):
    lines = f"onward = gate.onward\n{code}\ngate.empty_into(onward)"
    return EARLY, ("graph", "gate.empty_into(gate.onward)", lines.replace("\n", "\n" + " " * 12))


def before(lesson, file, line, code):
    return lesson, (file, f"\n        {line}", f"\n        {code}\n        {line}")


def on_setting(code):
    return before(SPOILT, "agenda", "return timer\n\n    def has_due", code)


TWIN = "twin = onward.behind.setdefault(self.need, self)\nif twin is not self:\n    "
IS_OPEN = "onward.need and onward.need.result == DONE: onward = onward.onward"
CURRENT = "self._tickets.get(ticket.task.name) == ticket"
ISSUE, SET_PRIORITY = "ticket = self._tickets[task.name] =", "task.priority = priority"
HEAPIFY, TRUTH = "heapq.heapify(self._heap)", "return self.first() is not None"
RESCAN = """for other in self._tasks.values():
                needs = [self._tasks[name] for name in other.job.after]
                if all(n.result == DONE for n in needs) and task in needs and not other.is_over:
                    self._queue(other)"""
FREE = "for follower in self._graph.freed_by(task):\n                self._queue(follower)"

RIGHT = {
    "the newcomer is emptied into its twin": on_filing(TWIN + "self.empty_into(twin)"),
    "twins are both kept": on_filing(TWIN + "onward.behind[self] = self"),
    "a merge drops copies": (SLOW, ("backlog", "kept = sorted(", "kept = sorted({*("),
                             ("backlog", "lane.items())", "lane.items())})")),
    "a lane for each timer": (SPOILT, ("agenda", "if lane:", "if False:")),
}  # fmt: skip
WRONG = {
    "no change, no ticket": before(
        SLOW, "core", SET_PRIORITY, "if priority == task.priority: return"
    ),
    "the first twin stays": on_filing("onward.behind.setdefault(self.need, self)"),
    "only a twin's tasks move": on_filing(
        TWIN + "twin.waiting += self.waiting\n    self.waiting = []"
    ),
    "a twin's gates are overwritten": on_filing(
        TWIN + "twin.waiting += self.waiting\n    self.waiting = []\n"
        "    for gate in self.behind.values(): gate.onward = twin\n"
        "    twin.behind |= self.behind\n    self.behind = {}"
    ),
    "twins merge only if tasks wait": on_filing(
        TWIN + "if self.waiting: self.empty_into(twin)"
    ),
    "one open gate is walked past": on_opening(f"if {IS_OPEN}"),
    "an open gate is taken for the exit": on_opening(
        "if onward.need and onward.need.result == DONE: onward = self._exit"
    ),
    "the newest need comes first": (EARLY, ("graph", '("number"))', '("number"), reverse=True)')),
    "every end looks at every job": (EARLY, ("core", FREE, RESCAN)),
    "sweeps come much later": (SLOW, ("backlog", "2 * len(", "10 * len(")),
    "any ticket of a waiting task counts": (SLOW, ("backlog", CURRENT, "ticket.task in self")),
    "the first priority is compared": before(
        SLOW, "core", SET_PRIORITY, "if priority == task.job.priority: return"
    ),
    "a priority of 0 is taken for none": before(
        SLOW, "core", SET_PRIORITY, "if priority and priority == task.priority: return"
    ),
    "only a waiting job is moved": before(
        SLOW, "core", SET_PRIORITY,
        "if priority == task.priority or task not in self._pool_of(task).backlog: return",
    ),
    "a ticket is never issued twice": before(
        SLOW, "backlog", ISSUE,
        "if getattr(task, 'last', None) == task.priority: return\n"
        "        task.last = task.priority",
    ),
    "the clock is held": (SPOILT, ("core", "= timer.minute", "= max(self.now, timer.minute)")),
    "the heap is fixed at each command": before(
        SPOILT, "core", "while self._agenda.has_due(until)", "self._agenda._heap.sort()"
    ),
    "the heap is fixed as lanes move": before(
        SPOILT, "agenda", "lane = heapq.heappop(", HEAPIFY
    ),
    "only the top of the heap is fixed": on_setting(f"if lane is self._heap[0]: {HEAPIFY}"),
    "a lane's truth leaves its head alone": (
        SPOILT, ("lanes", TRUTH, "return any(map(self._counts, self._items))")
    ),
}  # fmt: skip


@pytest.mark.slow
@pytest.mark.parametrize("name", RIGHT)
def test_a_repair_in_another_style_passes(name):
    assert first_failure(*RIGHT[name]) is None
    assert failed_test(*RIGHT[name]) is None


@pytest.mark.slow
def test_a_repair_must_still_warn_of_every_stranded_job():
    only_direct = "graph", "for need in lost:", "for need in [task]:"
    failure = failed_test(*RIGHT["twins are both kept"], only_direct)
    assert "the_log_are_right" in failure.name


@pytest.mark.slow
@pytest.mark.parametrize("name", WRONG)
def test_half_a_repair_fails(name):
    """Any other error would be a mistake in the edit, and would say nothing about the inputs."""
    brief = first_failure(*WRONG[name]).outcome.brief
    assert brief.startswith(("[", "raises TooSlow", "raises KeyError"))
