"""Runs as text, for people."""

from collections import Counter, defaultdict

from .jobs import Run


def timeline(runs: list[Run]) -> str:
    """A line for each worker, with its runs in order."""
    by_worker = defaultdict(list)
    for run in sorted(runs, key=lambda run: (run.pool, run.worker, run.start)):
        by_worker[run.place].append(_span(run))
    width = max(map(len, by_worker), default=0)
    return "\n".join(f"{place:<{width}}  {', '.join(spans)}" for place, spans in by_worker.items())


def summary(runs: list[Run]) -> str:
    """How many runs ended in each way, and when the last of them did."""
    if not runs:
        return "nothing ran"
    outcomes = Counter(run.outcome or "running" for run in runs)
    counts = ", ".join(f"{count} {outcome}" for outcome, count in sorted(outcomes.items()))
    last = max(run.start if run.end is None else run.end for run in runs)
    return f"{counts} by minute {last}"


def _span(run: Run) -> str:
    end = "" if run.end is None else run.end
    remark = "" if run.outcome in (None, "done") else f" ({run.outcome})"
    return f"{run.name} {run.start}-{end}{remark}"
