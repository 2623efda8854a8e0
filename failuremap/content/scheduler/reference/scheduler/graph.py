"""Which task waits for which."""

from collections import defaultdict

from .jobs import DONE, Task


class Graph:
    """A task can wait only for earlier ones, so there are no cycles."""

    def __init__(self) -> None:
        self._followers: dict[Task, list[Task]] = defaultdict(list)
        self._unmet: dict[Task, set[Task]] = {}

    def add(self, task: Task, needs: list[Task]) -> None:
        """Note what a new task still waits for."""
        unmet = {need for need in needs if need.result != DONE}
        self._unmet[task] = unmet
        for need in unmet:
            self._followers[need].append(task)

    def is_ready(self, task: Task) -> bool:
        """Whether all that the task waits for is done."""
        return not self._unmet[task]

    def is_hopeless(self, task: Task) -> bool:
        """Whether it waits for something that will never be done."""
        return any(need.is_over for need in self._unmet[task])

    def freed_by(self, task: Task) -> list[Task]:
        """The tasks that had only this one left to wait for."""
        freed = []
        for follower in self._followers.pop(task, ()):
            self._unmet[follower].discard(task)
            if self.is_ready(follower) and not follower.is_over:
                freed.append(follower)
        return freed

    def stranded_by(self, task: Task) -> list[Task]:
        """Every task that waits for this one, directly or through others."""
        stranded: dict[Task, None] = {}
        waiting = [task]
        while waiting:
            followers = self._followers.pop(waiting.pop(), ())
            stranded.update(dict.fromkeys(followers))
            waiting.extend(followers)
        return [follower for follower in stranded if not follower.is_over]
