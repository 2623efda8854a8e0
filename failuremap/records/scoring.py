"""Judge many answers, each against the record that it names."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain, groupby, islice
from tempfile import TemporaryFile
from textwrap import dedent
from typing import IO, Any

from markdown_it import MarkdownIt

from failuremap.core.errors import InputError
from failuremap.core.files import with_unix_newlines
from failuremap.core.source import bound_by, parsed, statements_of
from failuremap.records.families import family_of
from failuremap.records.format import Answer, Record, as_line, group_of, shape_problem, text_of
from failuremap.records.judge import RecordJudge
from failuremap.records.reading import Entry, Unreadable
from failuremap.runner.job import RunnerUnavailable
from failuremap.runner.workers import in_workers

# Making a record ready costs as much as ten answers, so a worker gets several at once.
_BATCH = 20
_JUDGES_KEPT = 32
_MARKDOWN = MarkdownIt("commonmark", {"html": False})
_FENCE_AFTER_PROSE = re.compile(r"(?<=[:.] |.[:.>])(?=```py\w* *$)", re.MULTILINE)

Line = Entry | Unreadable
# Consecutive lines with one id, and the records that have this id.
_Batch = tuple[list[Line], frozenset[bytes]]


@dataclass(frozen=True)
class Scored:
    """`verdict` is what `check --json` prints."""

    line: int
    id: str
    category: str
    group: str
    verdict: dict[str, Any]
    by_fixtures_alone: bool


def score(
    records: Iterable[Record], answers: Iterable[Line], seconds: float | None
) -> Iterator[Scored | Unreadable]:
    """One result for each line, in order."""
    with TemporaryFile() as spool:
        batches = _batches(records, answers, spool)
        yield from chain.from_iterable(in_workers(partial(_score_batch, seconds), batches))


def _batches(
    records: Iterable[Record], answers: Iterable[Line], spool: IO[bytes]
) -> Iterator[_Batch]:
    """The records wait in `spool`, so that any number fit in memory."""
    offsets: dict[str | None, list[int]] = {}
    for record in records:
        offsets.setdefault(record["id"], []).append(spool.tell())
        spool.write(as_line(record).encode("utf-8"))
    if not offsets:
        raise InputError("There are no readable records to judge the answers by.")
    for id, lines in groupby(answers, _id_in):
        named = set()
        for offset in offsets.get(id, ()):
            spool.seek(offset)
            named.add(spool.readline())
        while batch := list(islice(lines, _BATCH)):
            yield batch, frozenset(named)


def _id_in(line: Line) -> str | None:
    id = line.record.get("id") if isinstance(line, Entry) and type(line.record) is dict else None
    return id if isinstance(id, str) else None


def _score_batch(seconds: float | None, batch: _Batch) -> list[Scored | Unreadable]:
    lines, records = batch
    return [_score(one, records, seconds) if isinstance(one, Entry) else one for one in lines]


def _score(entry: Entry, records: frozenset[bytes], seconds: float | None) -> Scored | Unreadable:
    try:
        if problem := shape_problem(entry.record, Answer):
            raise InputError(problem)
        if len(records) != 1:
            holders = f"{len(records)} different records have" if records else "no record has"
            raise InputError(f"{holders} the id {entry.record['id']!r}.")
        judge = _judge_of(*records)
        limits = judge.family.contract.limits.with_seconds(seconds)
        verdict = judge.verdict(code_in(entry.record["answer"]), limits)
    except RunnerUnavailable as error:  # No other line would fare better.
        raise InputError(str(error)) from None
    except InputError as error:
        return Unreadable(entry.path, entry.line, str(error), _id_in(entry))
    (record,) = judge.family.records
    category = text_of(record, "category") or "No category"
    alone = verdict.passed and verdict.evidence.inputs == "none"
    return Scored(entry.line, record["id"], category, group_of(record), verdict.as_json(), alone)


@lru_cache(_JUDGES_KEPT)
def _judge_of(record: bytes) -> RecordJudge:
    return RecordJudge(family_of([json.loads(record)]))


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
