"""The scheduler: it takes commands, moves the clock, and starts and ends runs."""

import logging
import math
from collections.abc import Callable
from functools import partial

from .agenda import Agenda
from .graph import Graph
from .jobs import CANCELLED, DONE, TIMED_OUT, Job, Run, SchedulerError, Task
from .pools import Pool

log = logging.getLogger(__name__)


class Scheduler:
    """One night. `runs` holds every run so far."""

    def __init__(self) -> None:
        self.now = 0
        self.runs: list[Run] = []
        self._pools: dict[str, Pool] = {}
        self._tasks: dict[str, Task] = {}
        self._graph = Graph()
        self._agenda = Agenda()
        self._stirred: list[Pool] = []

    def resize(self, pool: str, size: int) -> None:
        """Give a pool that many workers. A new name makes a new pool."""
        if size < 0:
            raise SchedulerError(f"{pool} cannot have {size} workers")
        if pool not in self._pools:
            self._pools[pool] = Pool(pool)
        self._pools[pool].resize(size)
        self._stirred.append(self._pools[pool])
        self._hand_out()

    def add(self, job: Job) -> None:
        """Accept a job. It starts at once if it can."""
        job.check()
        if job.name in self._tasks:
            raise SchedulerError(f"there is already a job named {job.name}")
        if job.pool not in self._pools:
            raise SchedulerError(f"there is no pool named {job.pool}")
        needs = [self._task(name) for name in job.after]
        task = self._tasks[job.name] = Task(job, len(self._tasks))
        if any(need.is_over and need.result != DONE for need in needs):
            self._give_up(task, CANCELLED)
        elif not self._graph.hold(task, needs):
            self._queue(task)
        self._hand_out()

    def prioritise(self, name: str, priority: int) -> None:
        """Change a job's priority. A run that has begun goes on."""
        task = self._task(name)
        task.priority = priority
        if task in self._pool_of(task).backlog:
            self._pool_of(task).backlog.put(task)

    def cancel(self, name: str) -> None:
        """Stop a job for good, and with it all that waits for it."""
        task = self._task(name)
        if task.is_over:
            return
        self._stop(task, CANCELLED)
        self._pool_of(task).backlog.discard(task)
        self._give_up(task, CANCELLED)
        self._hand_out()

    def advance(self, minute: int) -> None:
        """Let everything happen that is due up to and including that minute."""
        if minute < self.now:
            raise SchedulerError(f"it is already minute {self.now}")
        self._play(minute)
        self.now = minute

    def finish(self) -> None:
        """Go on until nothing more can happen."""
        self._play(math.inf)

    def _task(self, name: str) -> Task:
        if name not in self._tasks:
            raise SchedulerError(f"there is no job named {name}")
        return self._tasks[name]

    def _pool_of(self, task: Task) -> Pool:
        return self._pools[task.job.pool]

    def _play(self, until: float) -> None:
        while self._agenda.has_due(until):
            timer = self._agenda.take()
            self.now = timer.minute
            timer.action()
            # The rest of this minute's timers may free more urgent work.
            if self._stirred and not self._agenda.has_due(self.now):
                self._hand_out()

    def _queue(self, task: Task) -> None:
        pool = self._pool_of(task)
        if pool.offer(task):
            self._stirred.append(pool)

    def _hand_out(self) -> None:
        """Start what can start, in the pools where something has changed."""
        while self._stirred:
            for worker, task in self._stirred.pop().assignments():
                self._start(task, worker)

    def _start(self, task: Task, worker: int) -> None:
        job = task.job
        task.tried += 1
        task.run = Run(job.name, job.pool, worker, self.now)
        self.runs.append(task.run)
        log.info("%d: %s starts on %s", self.now, job.name, task.run.place)
        self._later(task, job.takes, partial(self._end, task, task.prospect))
        if job.limit is not None:
            self._later(task, job.limit, partial(self._end, task, TIMED_OUT))

    def _later(self, task: Task, minutes: int, action: Callable[[], None]) -> None:
        task.timers.append(self._agenda.set(self.now + minutes, action))

    def _stop(self, task: Task, outcome: str) -> None:
        """Drop the task's timers, and close its run if it has one."""
        while task.timers:
            task.timers.pop().cancel()
        run, task.run = task.run, None
        if run is not None:
            run.close(self.now, outcome)
            pool = self._pool_of(task)
            if pool.release(run.worker):
                self._stirred.append(pool)
            log.info("%d: %s %s", self.now, task.name, outcome)

    def _end(self, task: Task, outcome: str) -> None:
        self._stop(task, outcome)
        if outcome == DONE:
            task.result = DONE
            for follower in self._graph.freed_by(task):
                self._queue(follower)
        elif task.may_retry:
            self._later(task, task.pause, partial(self._queue, task))
        else:
            self._give_up(task, outcome)

    def _give_up(self, task: Task, result: str) -> None:
        task.result = result
        for follower in self._graph.stranded_by(task):
            follower.result = CANCELLED
            log.warning("%d: %s will not run without %s", self.now, follower.name, task.name)
