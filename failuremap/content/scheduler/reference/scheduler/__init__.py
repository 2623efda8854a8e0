"""Plays a night of batch jobs on a simulated clock."""

from .core import Scheduler
from .jobs import Job, Run, SchedulerError
from .report import summary, timeline

__all__ = ["Job", "Run", "Scheduler", "SchedulerError", "summary", "timeline"]
