"""Read a lesson's folder into a Family. No code of the lesson is run here."""

import re
import sys
from pathlib import Path

from failuremap.core.diffs import lines_of
from failuremap.core.errors import InputError
from failuremap.core.files import read_bytes, read_text
from failuremap.core.tables import read_table
from failuremap.course.releases import RELEASES_FILE, load_releases, pytest_settings
from failuremap.course.schema import ContractFile, FamilyFile, FamilyKeys, LibraryFamilyFile
from failuremap.course.step_order import steps_of
from failuremap.judge.judge import REPORT
from failuremap.migrate import can_have_driver, package_needs_driver
from failuremap.model import Check, Contract, Family, Limits, Markdown, Place, Program, Report
from failuremap.model.edits import apply_edits, faulty_places
from failuremap.model.origin import importing_own_copy
from failuremap.model.program_files import files_under, read_files
from failuremap.model.skills import SKILLS
from failuremap.steps import STEPS

SECTIONS = ("Report", "Primer", "Why the patch tempts", "Principle", "Elsewhere")
HIDDEN_TESTS, ASSETS = "hidden_tests", "assets"
LESSON_NAME = re.compile(r"[a-z][a-z0-9_-]*")

# A fenced block is matched whole, so that a comment in it is not taken for a heading.
_FENCE_OR_HEADING = re.compile(
    r"^(?P<fence>```|~~~)(?s:.*?)^(?P=fence)|^##[^\S\n]+(?P<heading>.*\S)", re.MULTILINE
)
_COMMENT_OR_TITLE = re.compile(r"<!--(?s:.*?)-->|^# .*", re.MULTILINE)

_CREDIT = "The contract, the fault and the checks follow Failure Map record {}."

# What a project's folder needs, so that pytest works there whatever folder it stands in.
_PROJECT_FILES = {
    "pytest.ini": "[pytest]\npythonpath = .\ntestpaths = tests\n",
    "tests/test_regression.py": (
        '"""Your regression tests go here. The other files in this folder show how."""\n'
    ),
}


def lesson_folders(path: Path) -> list[Path]:
    """The lessons at `path`: one lesson, one contract, or a folder of contracts."""
    patterns = ("family.toml", "*/family.toml", "*/*/family.toml")
    files = [file for pattern in patterns for file in path.glob(pattern)]
    return sorted(
        file.parent
        for file in files
        if not any(part.startswith(".") for part in file.relative_to(path).parts)
    )


def id_of(folder: Path) -> str:
    return folder.name.replace("_", "-")


def load_families(path: Path) -> list[Family]:
    folders = [folder.resolve() for folder in lesson_folders(path)]
    contracts = {parent: load_contract(parent) for parent in {f.parent for f in folders}}
    families: dict[str, Family] = {}
    for folder in folders:
        family = load_family(folder, contracts[folder.parent])
        if twin := families.get(family.id):
            raise InputError(f"{folder} and {twin.folder} have one name. Rename one of them.")
        families[family.id] = family
    return list(families.values())


def load_lesson(folder: Path) -> Family:
    folder = folder.resolve()
    return load_family(folder, load_contract(folder.parent))


def load_contract(folder: Path) -> Contract:
    if not (folder / "contract.toml").exists():
        raise InputError(
            f"{folder}: has no contract.toml. A lesson's folder must stand inside the folder of "
            "its contract, as `failuremap new` lays them out."
        )
    table = read_table(folder / "contract.toml", ContractFile)
    has_driver = (table.package and package_needs_driver(table.format)) or (
        can_have_driver(table.format) and (folder / "driver.py").exists()
    )
    return Contract(
        title=table.title,
        text=Markdown(read_text(folder / "contract.md").strip()),
        category=table.category,
        evaluation_group=table.evaluation_group or f"workbook-{folder.name.replace('_', '-')}",
        limitations=Markdown(table.limitations),
        folder=folder,
        package=table.package,
        driver=read_text(folder / "driver.py") if has_driver else "",
        compare=table.compare,
        tolerance=table.tolerance if table.compare == "close" else 0.0,
        keeps_input=table.keeps_input,
        needs=tuple(table.needs),
        limits=Limits(table.limits.seconds, table.limits.megabytes * 2**20),
        inputs=table.inputs,
        oracle=table.oracle,
        survivors={name: entry.reason for entry in table.survivors for name in entry.mutants},
        ignored_tests=tuple(table.ignore_tests),
        hidden_tests=read_files(folder / HIDDEN_TESTS) if table.package else {},
        assets={name: read_bytes(folder / ASSETS / name) for name in files_under(folder / ASSETS)}
        if table.package and not has_driver
        else {},
    )


def load_family(folder: Path, contract: Contract) -> Family:
    if not LESSON_NAME.fullmatch(folder.name):
        raise InputError(
            f"{folder}: name a lesson's folder with a-z, digits and underscores, a letter first."
        )
    path = folder / "family.toml"
    if (folder / RELEASES_FILE).exists():
        table: FamilyKeys = read_table(path, LibraryFamilyFile)
        origin, versions, faulty, credit = load_releases(folder / RELEASES_FILE, contract)
    else:
        table = read_table(path, FamilyFile)
        origin, credit = None, _CREDIT.format(table.record) if table.record else ""
        versions, faulty = _edited_reference(table, path, contract)
    broken = versions["broken"]
    symptom, primer, temptation, principle, elsewhere = _sections(folder / "lesson.md")
    _require_keys(table, contract, "attempt" in versions, path)
    steps = steps_of(table, contract, "attempt" in versions, path)
    snippet = table.snippet.strip()
    taught = {*table.teaches, *(STEPS[step].skill for step in steps)}
    return Family(
        id=id_of(folder),
        title=table.title,
        contract=contract,
        versions=versions,
        track=table.track
        or ("libraries" if origin else "functions" if broken.is_cell else "projects"),
        hints=tuple(map(Markdown, table.hints)),
        symptom=symptom,
        cause=Markdown(table.cause),
        attempt_fault=Markdown(table.attempt_fault),
        repair=Markdown(table.repair),
        primer=primer,
        patch_note=Markdown(table.patch_note),
        temptation=temptation,
        principle=principle,
        elsewhere=elsewhere,
        kind=table.kind,
        difficulty=table.difficulty,
        minutes=table.minutes,
        steps=steps,
        opens_course=table.opens_course,
        path=table.path,
        skills=tuple(skill for skill in SKILLS if skill in {*taught, *table.skills}),
        teaches=tuple(skill for skill in SKILLS if skill in taught),
        example=table.example
        or (REPORT if snippet else Check.of_test(table.failing_tests[0]).label),
        failing_tests=tuple(table.failing_tests),
        drafts=tuple(table.drafts),
        predict=table.predict,
        snippet=snippet,
        explore=table.explore.strip() or (_for_a_cell(snippet, contract) if origin else snippet),
        tables={
            step: STEPS[step].load(getattr(table, step), broken, path)
            for step in steps
            if STEPS[step].schema
        },
        faulty=faulty,
        spoilers=tuple(table.spoilers),
        reports=tuple(Report(entry.title, entry.url, entry.shows) for entry in table.reports),
        record=table.record,
        credit=credit,
        origin=origin,
        former_ids=tuple(table.former_ids),
        folder=folder,
    )


def _require_keys(table: FamilyKeys, contract: Contract, has_attempt: bool, path: Path) -> None:
    if not (has_attempt or contract.has_only_tests):
        raise InputError(
            f"{path}: `attempt` is missing. Add it here or, for a library, in {RELEASES_FILE}."
        )
    if table.snippet and not contract.package:
        raise InputError(f"{path}: `snippet` is for a lesson on a package. Use `explore` here.")
    keys = ["failing_tests" if contract.has_only_tests else "example"]
    for key in keys + ["patch_note", "attempt_fault"] * has_attempt:
        if not any(text.strip() for text in getattr(table, key)):
            raise InputError(f"{path}: `{key}` is missing or empty. Add it.")


def _edited_reference(
    table: FamilyKeys, path: Path, contract: Contract
) -> tuple[dict[str, Program], tuple[Place, ...]]:
    fixed = _reference(path.parents[1], contract)
    edits = {"broken": table.broken, "attempt": table.attempt}
    versions = {
        role: apply_edits(edits[role], fixed, f"{path}: {role}") for role in edits if edits[role]
    }
    broken = versions["broken"]
    faulty = _named_lines(table.faulty, broken, path) or faulty_places(broken, fixed)
    return versions | {"fixed": fixed}, faulty


def _reference(folder: Path, contract: Contract) -> Program:
    if not (package := contract.package):
        return Program.of(read_text(folder / "reference.py").rstrip() + "\n")
    files = read_files(folder / "reference")
    if not any(name == f"{package}.py" or name.startswith(f"{package}/") for name in files):
        raise InputError(
            f"{folder / 'reference'}: holds neither {package}/__init__.py nor {package}.py. Put "
            "the package there, or correct `package` in contract.toml."
        )
    ours = _PROJECT_FILES | (pytest_settings(contract) if contract.has_only_tests else {})
    return Program(dict(sorted((ours | files).items())), package)


def _for_a_cell(snippet: str, contract: Contract) -> str:
    others = {*sys.stdlib_module_names, *contract.needs, "failuremap", "pytest"}
    return importing_own_copy(snippet, lambda top: top not in others)


def _named_lines(fragments: list[str], broken: Program, path: Path) -> tuple[Place, ...]:
    places = []
    for fragment in fragments:
        found = [
            Place(file, number)
            for file, source in broken.files.items()
            if file in broken.code or fragment.startswith(f"{file}:")
            for number, line in enumerate(lines_of(source), 1)
            if fragment in line or fragment == f"{file}:{number}"
        ]
        if len(found) != 1:
            raise InputError(
                f"{path}: faulty: {fragment!r} is on {len(found)} lines of the broken program. "
                "Give text that is on exactly one."
            )
        places += found
    return tuple(sorted(places))


def _sections(path: Path) -> list[str]:
    text = read_text(path)
    headings = [found for found in _FENCE_OR_HEADING.finditer(text) if found["heading"]]
    names = [" ".join(found["heading"].split()) for found in headings]
    if [name.casefold() for name in names] != [name.casefold() for name in SECTIONS]:
        wanted = ", ".join(f"'## {name}'" for name in SECTIONS)
        faults = [f" '## {name}' is missing." for name in SECTIONS if name not in names]
        faults += [f" '## {name}' is not one of them." for name in names if name not in SECTIONS]
        raise InputError(
            f"{path}: needs exactly these headings, in this order: {wanted}.{''.join(faults)}"
        )
    if _COMMENT_OR_TITLE.sub("", text[: headings[0].start()]).strip():
        raise InputError(
            f"{path}: the text above '## Report' would never be shown. Move it into a section, "
            "or put it between <!-- and -->."
        )
    ends = [found.start() for found in headings[1:]] + [len(text)]
    spans = zip(headings, ends, strict=True)
    return [Markdown(text[found.end() : end].strip()) for found, end in spans]
