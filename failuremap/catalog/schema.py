"""What `contract.toml`, `family.toml` and `workbook.toml` may hold."""

import tomllib
from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from failuremap.errors import InputError
from failuremap.files import read_text

FORMAT = 1

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Survivor(_Table):
    mutants: list[str]
    reason: Text


class ContractFile(_Table):
    format: int
    title: Text
    category: Text
    limitations: Text
    oracle: str = ""
    evaluation_group: str = ""
    keeps_input: bool = False
    survivors: list[Survivor] = []


class Edit(_Table):
    old: Annotated[str, Field(min_length=1)]
    new: str


class ReportEntry(_Table):
    title: Text
    url: Annotated[str, Field(pattern=r"^https?://[^\s<>\"]+$")]
    shows: Text


class FamilyFile(_Table):
    format: int
    title: Text
    kind: Text
    difficulty: Annotated[int, Field(ge=1, le=5)]
    minutes: Annotated[int, Field(ge=1)]
    example: Text
    predict: Text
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


class SettingsFile(_Table):
    format: int
    presenter: bool = False
    lessons: list[str] | None = None


Table = TypeVar("Table", bound=_Table)


def read_table(path: Path, schema: type[Table]) -> Table:
    try:
        data = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: is not valid TOML: {error}.") from None
    if data.get("format", FORMAT) != FORMAT:
        raise InputError(
            f"{path}: has format {data['format']!r}, and this release reads format {FORMAT}. "
            "Upgrade failuremap, or correct the line."
        )
    try:
        return schema.model_validate(data)
    except ValidationError as error:
        problems = [f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()]
        raise InputError(f"{path}: {'; '.join(problems)}.") from None
