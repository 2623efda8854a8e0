"""Debrief: the cause, the repair and the principle."""

from failuremap.steps.step import Step


class DebriefStep(Step[None]):
    name = "debrief"
    heading = "Debrief"
    actions = ("debrief",)
    events = ("debrief",)

    def debrief(self) -> str:
        """The cause and the repair, in words."""
        self.lesson.record("debrief")
        return f"{self.family.cause} {self.family.repair}"
