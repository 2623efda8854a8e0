"""Predict: say what the broken code does, before running it."""

from typing import Any

from failuremap.model import Check
from failuremap.steps.answers import Feedback
from failuremap.steps.step import Step


class PredictStep(Step[None]):
    name = "predict"
    heading = "Predict"
    actions = ("question", "predict")
    events = ("predict",)
    guidance = {
        "first": (
            "Read the code and work out what it does with the input below: what it *does*, not "
            "what it should do. If you turn out to be wrong, you have found a line that you "
            "misread, and bugs like to hide in those."
        ),
        "easy": ("Work out what the code *does* here, which may not be what it should do."),
    }

    @property
    def question(self) -> Check:
        """The input whose result is to be predicted."""
        checks = self.judge.checks(self.judge.variants[0])
        return min(checks, key=lambda check: check.label != self.family.predict)

    def predict(self, value: Any = None, *, raises: str | None = None) -> Feedback:
        """Say what the broken code returns for `question`, or the name of the error it raises."""
        (result,) = self.judge.run(self.family.starter, [self.question])
        outcome = result.outcome
        if raises is None:
            right = outcome.gives(value, self.family.contract.tolerance)
        else:
            right = outcome.fault is not None and raises in (outcome.fault.error, "Exception")
        detail = f"It {outcome.told.rstrip('.')}, " + (
            "as the contract asks. So the fault needs something that this input lacks."
            if result.passed
            else f"and the contract asks for {result.check.expected!r}. The fault shows here too."
        )
        headline = "Well predicted." if right else "The code does something else."
        feedback = Feedback("right" if right else "wrong", right, headline, detail)
        return self.lesson.answered("predict", feedback, answer=raises or repr(value))
