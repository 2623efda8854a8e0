"""Report: the symptom, the background and the contract."""

from failuremap.model import Markdown
from failuremap.model.images import embedded
from failuremap.steps.step import Step


class ReportStep(Step[None]):
    name = "report"
    heading = "The report"

    def introduction(self) -> str:
        family = self.family
        if not isinstance(family.symptom, Markdown):  # A record's text could act as markup.
            return ""
        texts = (family.symptom, family.primer, family.contract.text)
        symptom, primer, contract = (embedded(text, family) for text in texts)
        return (
            f"{symptom}\n\n### Background\n\n{primer}\n\n"
            f"### The contract: what the code must do\n\n{contract}"
        )
