"""The frozen values that every other layer shares."""

from failuremap.model.family import ROLES, Contract, Family, Markdown, Report
from failuremap.model.limits import Limits
from failuremap.model.outcome import NOT_RUN, Check, Fault, Outcome, Result, TestResult
from failuremap.model.program import Place, Program
from failuremap.model.trace import Step, Trace
from failuremap.model.verdict import Changes, Evidence, Verdict

__all__ = [
    "NOT_RUN", "ROLES", "Changes", "Check", "Contract", "Evidence", "Family", "Fault",
    "Limits", "Markdown", "Outcome", "Place", "Program", "Report", "Result", "Step", "TestResult",
    "Trace", "Verdict",
]  # fmt: skip
