"""What `contract.toml`, `family.toml` and `workbook.toml` may hold."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import (
    AfterValidator,
    Field,
    create_model,
)

from failuremap.core.tables import Table, Text
from failuremap.model.edits import Edit
from failuremap.model.skills import SKILLS
from failuremap.steps import STEPS

WebAddress = Annotated[str, Field(pattern=r"^https?://[^\s<>\"]+$")]


def _module_name(name: str) -> str:
    if not name.isidentifier():
        raise ValueError("give the name under which the package is imported")
    return name


def _skill(name: str) -> str:
    if name not in SKILLS:
        raise ValueError(f"{name!r} is not one of {', '.join(SKILLS)}")
    return name


def _three_or_none(hints: list[str]) -> list[str]:
    if len(hints) not in (0, 3):
        raise ValueError("give exactly three, or none")
    return hints


Skill = Annotated[str, AfterValidator(_skill)]


class Survivor(Table):
    mutants: list[str]
    reason: Text


class LimitsEntry(Table):
    seconds: Annotated[float, Field(gt=0, le=600)] = 2.0
    megabytes: Annotated[int, Field(ge=64)] = 1024


class ContractFile(Table):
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
    ignore_tests: list[Text] = []


class ReportEntry(Table):
    title: Text
    url: WebAddress
    shows: Text


class FamilyKeys(Table):
    format: int
    title: Text
    kind: Text
    difficulty: Annotated[int, Field(ge=1, le=5)]
    minutes: Annotated[int, Field(ge=1)]
    example: str = ""
    failing_tests: list[Text] = []
    drafts: list[str] = []
    predict: str = ""
    track: str = ""
    path: Annotated[float, Field(gt=0, allow_inf_nan=False)] | None = None
    skills: list[Skill] = []
    teaches: list[Skill] = []
    steps: list[str] | None = None
    snippet: str = ""
    explore: str = ""
    patch_note: str = ""
    cause: Text
    attempt_fault: str = ""
    repair: Text
    hints: Annotated[list[Text], AfterValidator(_three_or_none)]
    spoilers: list[Text]
    broken: Annotated[list[Edit], Field(min_length=1)]
    attempt: list[Edit] = []
    faulty: list[Text] = []
    reports: list[ReportEntry] = []
    record: str | None = None
    former_ids: list[str] = []
    opens_course: bool = False


class LibraryFamilyKeys(FamilyKeys):
    """Its programs are named in `releases.toml`."""

    broken: Annotated[list[Edit], Field(max_length=0)] = []
    attempt: Annotated[list[Edit], Field(max_length=0)] = []
    faulty: Annotated[list[Text], Field(max_length=0)] = []


# family.toml also has a table for each step that asks for one.
_STEP_TABLES: dict[str, Any] = {n: (step.schema, None) for n, step in STEPS.items() if step.schema}
FamilyFile = create_model("FamilyFile", __base__=FamilyKeys, **_STEP_TABLES)
LibraryFamilyFile = create_model("LibraryFamilyFile", __base__=LibraryFamilyKeys, **_STEP_TABLES)


class SettingsFile(Table):
    newest_format: ClassVar[int] = 1

    format: int
    presenter: bool = False
    lessons: list[str] | None = None
