"""Judge many answers, each against the record that it names."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from textwrap import dedent
from threading import Lock
from typing import IO

from markdown_it import MarkdownIt

from failuremap.core.errors import InputError
from failuremap.core.files import with_unix_newlines
from failuremap.core.source import bound_by, parsed, statements_of
from failuremap.model import Verdict
from failuremap.records.families import family_of
from failuremap.records.format import (
    Answer,
    Record,
    as_line,
    group_of,
    shape_problem,
    source_hash,
    text_of,
)
from failuremap.records.judge import RecordJudge
from failuremap.records.reading import Entry, Unreadable
from failuremap.runner.job import RunnerUnavailable

_JUDGES_KEPT = 128
_MARKDOWN = MarkdownIt("commonmark", {"html": False})
_FENCE_AFTER_PROSE = re.compile(r"(?<=[:.] |.[:.>])(?=```py\w* *$)", re.MULTILINE)


@dataclass(frozen=True)
class Scored:
    line: int
    id: str
    category: str
    group: str
    verdict: Verdict


class Scorer:
    """The records wait in `spool`, so that any number fit in memory. Threads may share one."""

    def __init__(self, records: Iterable[Record], spool: IO[bytes], seconds: float | None) -> None:
        self._spool, self._seconds, self._lock = spool, seconds, Lock()
        self._offsets: dict[str, dict[str, int]] = {}
        for record in records:
            line = as_line(record)
            self._offsets.setdefault(record["id"], {})[source_hash(line)] = spool.tell()
            spool.write(line.encode("utf-8"))
        if not self._offsets:
            raise InputError("There are no readable records to judge the answers by.")
        self._judge = lru_cache(_JUDGES_KEPT)(self._new_judge)

    def score(self, entry: Entry | Unreadable) -> Scored | Unreadable:
        if isinstance(entry, Unreadable):
            return entry
        try:
            if problem := shape_problem(entry.record, Answer):
                raise InputError(problem)
            with self._lock:
                judge = self._judge(entry.record["id"])
            limits = judge.family.contract.limits.with_seconds(self._seconds)
            verdict = judge.verdict(code_in(entry.record["answer"]), limits)
        except RunnerUnavailable:
            raise
        except InputError as error:
            id = text_of(entry.record, "id") if isinstance(entry.record, dict) else ""
            return Unreadable(entry.path, entry.line, str(error), id or None)
        (record,) = judge.family.records
        category = text_of(record, "category") or "No category"
        return Scored(entry.line, record["id"], category, group_of(record), verdict)

    def _new_judge(self, id: str) -> RecordJudge:
        offsets = list(self._offsets.get(id, {}).values())
        if len(offsets) != 1:
            holders = f"{len(offsets)} different records have" if offsets else "no record has"
            raise InputError(f"{holders} the id {id!r}.")
        self._spool.seek(offsets[0])
        return RecordJudge(family_of([json.loads(self._spool.readline())]))


def code_in(answer: str) -> str:
    """Bare code, or else the last fenced block that defines `solve`."""
    answer = with_unix_newlines(answer)
    if parsed(answer):
        return answer
    tokens = _MARKDOWN.parse(_FENCE_AFTER_PROSE.sub("\n", answer))
    blocks = [token for token in tokens if token.type == "fence" and "diff" not in token.info]

    def rank(code: str) -> tuple[bool, bool]:
        if tree := statements_of(code):
            return "solve" in bound_by(tree), any(statement.is_definition for statement in tree)
        is_attempt = bool(re.search(r"^def solve\b", code, re.MULTILINE))  # With a syntax error.
        return is_attempt, is_attempt

    return max((dedent(block.content) for block in reversed(blocks)), key=rank, default=answer)
