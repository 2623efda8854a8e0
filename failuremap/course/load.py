"""Read a lesson's folder into a Family. No code of the lesson is run here."""

import re
from pathlib import Path

from failuremap.core.diffs import lines_of
from failuremap.core.errors import InputError
from failuremap.core.files import read_text
from failuremap.core.tables import read_table
from failuremap.course.releases import RELEASES_FILE, load_releases
from failuremap.course.schema import ContractFile, FamilyFile, FamilyKeys, LibraryFamilyFile
from failuremap.migrate import can_have_driver
from failuremap.model import Contract, Family, Limits, Markdown, Place, Program, Report
from failuremap.model.edits import apply_edits, faulty_places
from failuremap.model.program_files import read_files
from failuremap.model.skills import SKILLS
from failuremap.steps import STEPS

SECTIONS = ("Report", "Primer", "Why the patch tempts", "Principle", "Elsewhere")
HIDDEN_TESTS = "hidden_tests"
LESSON_NAME = re.compile(r"[a-z][a-z0-9_-]*")

# A fenced block is matched whole, so that a comment in it is not taken for a heading.
_FENCE_OR_HEADING = re.compile(
    r"^(?P<fence>```|~~~)(?s:.*?)^(?P=fence)|^##[^\S\n]+(?P<heading>.*\S)", re.MULTILINE
)
_COMMENT_OR_TITLE = re.compile(r"<!--(?s:.*?)-->|^# .*", re.MULTILINE)

_DEFAULT_STEPS = (
    "report", "explore", "predict", "break", "trace", "review", "repair", "guard", "compare",
    "debrief",
)  # fmt: skip
# Guidance fades: the hardest lessons leave these steps to the learner.
_DROPPED_STEPS = {4: ("predict",), 5: ("predict", "trace")}
_CREDIT = "The contract, the fault and the checks follow Failure Map record {}."
_REQUIRED_STEPS = ("report", "repair", "compare", "debrief")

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
    has_driver = table.package or (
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
    )


def load_family(folder: Path, contract: Contract) -> Family:
    if not LESSON_NAME.fullmatch(folder.name):
        raise InputError(
            f"{folder}: name a lesson's folder with a-z, digits and underscores, a letter first."
        )
    path = folder / "family.toml"
    if (folder / RELEASES_FILE).exists():
        table: FamilyKeys = read_table(path, LibraryFamilyFile)
        origin, versions, faulty, credit = load_releases(folder / RELEASES_FILE, contract.package)
    else:
        table = read_table(path, FamilyFile)
        origin, credit = None, _CREDIT.format(table.record) if table.record else ""
        versions, faulty = _edited_reference(table, path, contract.package)
    broken = versions["broken"]
    symptom, primer, temptation, principle, elsewhere = _sections(folder / "lesson.md")
    steps = _steps(table, path)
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
        example=table.example,
        predict=table.predict,
        explore=table.explore.strip(),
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


def _edited_reference(
    table: FamilyKeys, path: Path, package: str
) -> tuple[dict[str, Program], tuple[Place, ...]]:
    fixed = _reference(path.parents[1], package)
    broken = apply_edits(table.broken, fixed, f"{path}: broken")
    attempt = apply_edits(table.attempt, fixed, f"{path}: attempt")
    faulty = _named_lines(table.faulty, broken, path) or faulty_places(broken, fixed)
    return {"broken": broken, "attempt": attempt, "fixed": fixed}, faulty


def _reference(folder: Path, package: str) -> Program:
    if not package:
        return Program.of(read_text(folder / "reference.py").rstrip() + "\n")
    files = read_files(folder / "reference")
    if not {f"{package}/__init__.py", f"{package}.py"} & files.keys():
        raise InputError(
            f"{folder / 'reference'}: holds neither {package}/__init__.py nor {package}.py. Put "
            "the package there, or correct `package` in contract.toml."
        )
    return Program(dict(sorted((_PROJECT_FILES | files).items())), package)


def _steps(table: FamilyKeys, path: Path) -> tuple[str, ...]:
    """The declared steps or, by default, all that the lesson has the means and the level for."""
    keys = {step: getattr(table, step) for step in STEPS if hasattr(table, step)}
    lacking = [step for step, key in keys.items() if not (key and str(key).strip())]
    dropped = [*lacking, *_DROPPED_STEPS.get(table.difficulty, ())]
    steps = [s for s in _DEFAULT_STEPS if s not in dropped] if table.steps is None else table.steps
    unnamed = [step for step in keys if STEPS[step].schema and step not in (*lacking, *steps)]
    problems = [
        *(f"{step!r} is not one of {', '.join(STEPS)}." for step in set(steps) - {*STEPS}),
        *(f"Every lesson has {step!r}." for step in _REQUIRED_STEPS if step not in steps),
        *(f"The step {step!r} needs the key `{step}`." for step in lacking if step in steps),
        *(f"There is a table for {step!r}. Name that step in `steps`." for step in unnamed),
        *["A step is named twice."] * (len(set(steps)) < len(steps)),
    ]
    if problems:
        raise InputError(f"{path}: steps: {' '.join(problems)}")
    return tuple(steps)


def _named_lines(fragments: list[str], broken: Program, path: Path) -> tuple[Place, ...]:
    places = []
    for fragment in fragments:
        found = [
            Place(file, number)
            for file, source in broken.code.items()
            for number, line in enumerate(lines_of(source), 1)
            if fragment in line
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
