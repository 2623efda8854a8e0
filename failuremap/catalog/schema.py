"""What `contract.toml`, `family.toml` and `workbook.toml` may hold."""

import re
import tomllib
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
)

from failuremap.errors import InputError
from failuremap.files import read_text
from failuremap.host import IN_BROWSER
from failuremap.model.skills import SKILLS

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
WebAddress = Annotated[str, Field(pattern=r"^https?://[^\s<>\"]+$")]


def _module_name(name: str) -> str:
    if not name.isidentifier():
        raise ValueError("give the name under which the package is imported")
    return name


def _skill(name: str) -> str:
    if name not in SKILLS:
        raise ValueError(f"{name!r} is not one of {', '.join(SKILLS)}")
    return name


Skill = Annotated[str, AfterValidator(_skill)]


class _Table(BaseModel):
    # Building takes long in a browser, where no two threads can set about it at once.
    model_config = ConfigDict(extra="forbid", strict=True, defer_build=IN_BROWSER)
    newest_format: ClassVar[int] = 2


class Survivor(_Table):
    mutants: list[str]
    reason: Text


class LimitsEntry(_Table):
    seconds: Annotated[float, Field(gt=0, le=600)] = 2.0
    megabytes: Annotated[int, Field(ge=64)] = 1024


class ContractFile(_Table):
    format: int
    title: Text
    category: Text
    limitations: Text
    oracle: str = ""
    evaluation_group: str = ""
    package: str = ""
    compare: Literal["exact", "close", "rule"] = "exact"
    tolerance: Annotated[float, Field(gt=0, le=1)] = 1e-9
    keeps_input: bool = False
    needs: list[Annotated[str, AfterValidator(_module_name)]] = []
    inputs: Annotated[int, Field(ge=20)] = 2_000
    limits: LimitsEntry = LimitsEntry()
    survivors: list[Survivor] = []


class Edit(_Table):
    file: str = ""
    old: Annotated[str, Field(min_length=1)]
    new: str


class ReportEntry(_Table):
    title: Text
    url: WebAddress
    shows: Text


def _data_file(name: str) -> str:
    if not re.fullmatch(r"\w[\w.-]*", name) or name.endswith(".py"):
        raise ValueError("give a plain name for a data file, such as orders.csv")
    return name


class ReduceTable(_Table):
    file: Annotated[str, AfterValidator(_data_file)]
    header: Annotated[int, Field(ge=0)] = 0
    smallest: Annotated[list[int], Field(min_length=1)]


class ExplanationEntry(_Table):
    text: Text
    right: bool = False


class ProbeEntry(_Table):
    question: Text
    code: Text
    predicts: list[Text]


class HypothesisTable(_Table):
    explanations: Annotated[list[ExplanationEntry], Field(min_length=3, max_length=8)]
    probes: Annotated[list[ProbeEntry], Field(min_length=2)]


class CommitEntry(_Table):
    message: Text
    culprit: bool = False
    undo: Annotated[list[Edit], Field(min_length=1)]


class BisectTable(_Table):
    starter: Text
    answer: Text
    commits: Annotated[list[CommitEntry], Field(min_length=5, max_length=59)]


class ProfileTable(_Table):
    code: Text
    size: Annotated[int, Field(ge=1)]
    culprits: Annotated[list[Text], Field(min_length=1)]
    why: Text


class InvariantTable(_Table):
    starter: Text
    answer: Text


class PatchEntry(_Table):
    note: Text
    right: bool
    why: Text
    edits: Annotated[list[Edit], Field(min_length=1)]


class FamilyFile(_Table):
    format: int
    title: Text
    kind: Text
    difficulty: Annotated[int, Field(ge=1, le=5)]
    minutes: Annotated[int, Field(ge=1)]
    example: Text
    predict: str = ""
    track: str = ""
    path: Annotated[float, Field(gt=0, allow_inf_nan=False)] | None = None
    skills: list[Skill] = []
    teaches: list[Skill] = []
    steps: list[str] | None = None
    explore: str = ""
    patch_note: Text
    cause: Text
    attempt_fault: Text
    repair: Text
    hints: Annotated[list[Text], Field(min_length=3, max_length=3)]
    spoilers: list[Text]
    broken: Annotated[list[Edit], Field(min_length=1)]
    attempt: Annotated[list[Edit], Field(min_length=1)]
    faulty: list[Text] = []
    reports: list[ReportEntry] = []
    record: str | None = None
    former_ids: list[str] = []
    opens_course: bool = False
    reduce: ReduceTable | None = None
    hypothesis: HypothesisTable | None = None
    bisect: BisectTable | None = None
    profile: ProfileTable | None = None
    invariant: InvariantTable | None = None
    patches: Annotated[list[PatchEntry], Field(min_length=2, max_length=8)] = []


class LibraryFamilyFile(FamilyFile):
    """Its programs are named in `releases.toml`."""

    broken: Annotated[list[Edit], Field(max_length=0)] = []
    attempt: Annotated[list[Edit], Field(max_length=0)] = []
    faulty: Annotated[list[Text], Field(max_length=0)] = []


class SettingsFile(_Table):
    newest_format: ClassVar[int] = 1

    format: int
    presenter: bool = False
    lessons: list[str] | None = None


Table = TypeVar("Table", bound=_Table)


_REMEDIES = {
    "missing": "is missing. Add it",
    "string_type": "must be text. Put it in quotes",
    "string_too_short": "is empty. Write something there",
    "string_pattern_mismatch": "must be a web address that begins with https:// or http://",
    "float_type": "must be a number, without quotes",
    "literal_error": "must be {expected}",
    "int_type": "must be a whole number, without quotes",
    "bool_type": "must be true or false, without quotes",
    "list_type": 'must be a list: ["…", "…"] for texts, or a [[heading]] in double brackets',
    "model_type": "must be a table under a [[heading]] in double brackets",
    "too_short": "has too few entries: it needs {min_length}",
    "too_long": "has too many entries: it takes {max_length}",
    "greater_than_equal": "must be {ge} or more",
    "less_than_equal": "must be {le} or less",
}


def read_table(path: Path, schema: type[Table]) -> Table:
    text = read_text(path)
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        advice = " Put text with a backslash in 'single quotes'." if "\\" in str(error) else ""
        if place := re.search(r"at line (\d+)", str(error)):
            line = text.split("\n")[int(place[1]) - 1]
            advice += f" The line is {line[:120]!r}."  # repr shows an invisible character.
        raise InputError(f"{path}: is not valid TOML: {error}.{advice}") from None
    stated = data.get("format")
    if type(stated) is int and not 1 <= stated <= schema.newest_format:
        known = " or ".join(map(str, range(1, schema.newest_format + 1)))
        raise InputError(
            f"{path}: has format {stated}, and this release reads format {known}. "
            "Upgrade failuremap, or correct the line."
        )
    try:
        return schema.model_validate(data)
    except ValidationError as error:
        problems = [_explain(problem, schema) for problem in error.errors()]
        raise InputError(f"{path}: {' '.join(problems)}") from None


def _explain(problem: Mapping[str, Any], schema: type[_Table]) -> str:
    parts = [f"entry {p + 1}" if isinstance(p, int) else f"`{p}`" for p in problem["loc"]]
    place = " of ".join(reversed(parts))
    if problem["type"] != "extra_forbidden":
        remedy = _REMEDIES.get(problem["type"], "").format_map(problem.get("ctx", {}))
        return f"{place} {remedy}." if remedy else f"{place}: {problem['msg']}."
    *tables, key = problem["loc"]
    if tables and key in schema.model_fields:
        return f"`{key}` stands under [[{tables[0]}]]. Move it above the first [[heading]]."
    close = [] if tables else get_close_matches(key, schema.model_fields, n=1, cutoff=0.7)
    advice = f"Did you mean `{close[0]}`?" if close else "Correct or remove it."
    return f"{place} is not a known key. {advice}"
