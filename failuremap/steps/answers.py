"""What a step says to an answer."""

from dataclasses import dataclass
from typing import Literal

from failuremap.model import Changes, Result


@dataclass(frozen=True)
class Feedback:
    """`status` names the case for programs; `right` is None where nothing was judged."""

    status: str
    right: bool | None
    headline: str
    detail: str = ""
    evidence: Result | None = None
    evidence_of: Literal["broken", "attempt", "patch"] = "broken"
    changes: Changes | None = None
    notes: tuple[str, ...] = ()
