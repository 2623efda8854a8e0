"""What a record must hold, and its two hashes. A record stays the dictionary that was read."""

import hashlib
import json
from collections.abc import Mapping
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from failuremap.core.source import Statement
from failuremap.core.text import shorten

Record = Mapping[str, Any]
Part = TypeVar("Part")
Name = Annotated[str, Field(min_length=1)]

_PROBLEMS_SHOWN = 3
_REPORT_KEYS = ({"actual", "expected", "passed"}, {"observations", "passed"})


class _Shape(BaseModel):
    model_config = ConfigDict(strict=True)


class _Roles(_Shape, Generic[Part]):
    broken: Part
    attempt: Part
    fixed: Part


class _Script(_Shape):
    source: str


class _HashedScript(_Script):
    sha256: str


class _Run(_Shape):
    exit_code: int
    stdout: str


class Usable(_Shape):
    """The least that a lesson or a split needs. Every other key is optional, and kept."""

    id: Name
    family: Name
    evaluation_group: str | None = None
    variant: Annotated[int, Field(strict=False, ge=0, le=10**9)] | None = None
    implementations: _Roles[_Script]


class Verifiable(_Shape):
    sha256: str
    implementations: _Roles[_HashedScript]
    verification: _Roles[_Run]


class Answer(_Shape):
    """A line of the file that `score` reads."""

    id: Name
    answer: str


def shape_problem(value: Any, shape: type[_Shape] = Usable) -> str | None:
    """Names the fields that keep a value from having a shape."""
    if not isinstance(value, dict):
        what = "an answer" if shape is Answer else "a record"
        return f"{what} is a JSON object, and this is {shorten(json.dumps(value), 40)}."
    try:
        shape.model_validate(value)
    except ValidationError as error:
        wording = {"missing": "is missing", "model_type": "should be an object"}
        problems = [
            f"field {'.'.join(map(str, item['loc']))} "
            + wording.get(item["type"], item["msg"].partition(" ")[2])
            for item in error.errors()[:_PROBLEMS_SHOWN]
        ]
        return "; ".join(problems) + "."
    return None


def source_hash(source: str) -> str:
    return hashlib.sha256(source.encode("utf-8")).hexdigest()


def record_hash(record: Record) -> str:
    body = {key: value for key, value in record.items() if key != "sha256"}
    return source_hash(json.dumps(body, sort_keys=True, ensure_ascii=False))


def as_line(record: Record) -> str:
    """Compact JSON with sorted keys, as records are published."""
    return json.dumps(record, sort_keys=True, ensure_ascii=False, separators=(",", ":")) + "\n"


def variant_of(record: Record) -> int:
    return int(float(record.get("variant") or 1))


def group_of(record: Record) -> str:
    return str(record.get("evaluation_group") or record["family"])


def text_of(record: Record, key: str) -> str:
    """An optional field as text, whatever it holds."""
    value = record.get(key)
    if value is None or isinstance(value, str):
        return (value or "").strip()
    return json.dumps(value, ensure_ascii=False)


def recorded_run(record: Record, role: str) -> Mapping[str, Any]:
    runs = record.get("verification")
    run = runs.get(role) if isinstance(runs, dict) else None
    return run if isinstance(run, dict) else {}


def report_in(stdout: str) -> dict[str, Any] | None:
    """The JSON report of a script: all that it printed, or else the last line that is one."""
    for text in (stdout, *reversed(stdout.split("\n"))):
        try:
            report = json.loads(text)
        except (ValueError, RecursionError):
            continue
        if isinstance(report, dict) and isinstance(report.get("observations"), list):
            return report
    return None


def builds_report(statement: Statement) -> bool:
    """Whether it builds an observation or the report, judging by the keys that it names."""
    return any(keys <= statement.keys for keys in _REPORT_KEYS)
