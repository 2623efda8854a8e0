"""Which task waits for which.

Whole batches wait for the same few tasks, so they wait together. A task's needs, the oldest
first, spell a path of gates from the exit, and the task stands behind the last of them.
"""

from collections import defaultdict
from operator import attrgetter

from .jobs import DONE, Task


class Gate:
    """It is shut until its need is done. The exit has none."""

    def __init__(self, need: Task | None) -> None:
        self.need = need
        self.onward = self
        self.behind: dict[Task | None, Gate] = {}
        self.waiting: list[Task] = []

    def __repr__(self) -> str:
        return f"<gate for {self.need}: {len(self.waiting)} waiting>"

    def lead_to(self, onward: "Gate") -> None:
        """Stand directly behind another gate."""
        if self.need in onward.behind:
            onward.behind[self.need].empty_into(self)
        self.onward = onward
        onward.behind[self.need] = self

    def empty_into(self, other: "Gate") -> None:
        """Move up whatever stands behind this gate."""
        other.waiting += self.waiting
        for gate in self.behind.values():
            gate.lead_to(other)
        self.waiting, self.behind = [], {}

    def clear(self) -> list[Task]:
        """Send away the tasks that stand here or further back."""
        tasks, gates = [], [self]
        for gate in gates:
            tasks += gate.waiting
            gates += gate.behind.values()
            gate.waiting, gate.behind = [], {}
        return tasks


class Graph:
    """A task can wait only for earlier ones, so there are no cycles."""

    def __init__(self) -> None:
        self._exit = Gate(None)
        self._gates: dict[Task, list[Gate]] = defaultdict(list)

    def hold(self, task: Task, needs: list[Task]) -> bool:
        """Make a new task wait for its needs. False if there is nothing to wait for."""
        unmet = {need.number: need for need in needs if need.result != DONE}
        if not unmet:
            return False
        gate = self._exit
        for need in sorted(unmet.values(), key=attrgetter("number")):
            gate = gate.behind.get(need) or self._new_gate(need, gate)
        gate.waiting.append(task)
        return True

    def freed_by(self, task: Task) -> list[Task]:
        """The tasks that had only this one left to wait for."""
        for gate in self._gates.pop(task, ()):
            gate.empty_into(gate.onward)
        freed, self._exit.waiting = self._exit.waiting, []
        return [follower for follower in freed if not follower.is_over]

    def stranded_by(self, task: Task) -> list[Task]:
        """Every task that waits for this one, directly or through others."""
        lost = [task]
        for need in lost:
            for gate in self._gates.pop(need, ()):
                lost += gate.clear()
        return [follower for follower in lost if not follower.is_over]

    def _new_gate(self, need: Task, onward: Gate) -> Gate:
        gate = Gate(need)
        gate.lead_to(onward)
        self._gates[need].append(gate)
        return gate
