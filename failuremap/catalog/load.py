"""Read a lesson's folder into a Family. No code of the lesson is run here."""

import re
from difflib import get_close_matches
from pathlib import Path

from failuremap.catalog.programs import read_files
from failuremap.catalog.releases import RELEASES_FILE, load_releases
from failuremap.catalog.schema import ContractFile, Edit, FamilyFile, LibraryFamilyFile, read_table
from failuremap.catalog.skill_steps import load_skill_steps
from failuremap.diffs import faulty_places, lines_of
from failuremap.errors import InputError
from failuremap.execution import CELL_FILE
from failuremap.files import read_text
from failuremap.model import STEPS, Contract, Family, Limits, Markdown, Place, Program, Report
from failuremap.model.skill_steps import SKILL_STEPS
from failuremap.model.skills import SKILL_OF_STEP, SKILLS

SECTIONS = ("Report", "Primer", "Why the patch tempts", "Principle", "Elsewhere")
LESSON_NAME = re.compile(r"[a-z][a-z0-9_-]*")

# A fenced block is matched whole, so that a comment in it is not taken for a heading.
_FENCE_OR_HEADING = re.compile(
    r"^(?P<fence>```|~~~)(?s:.*?)^(?P=fence)|^##[^\S\n]+(?P<heading>.*\S)", re.MULTILINE
)
_COMMENT_OR_TITLE = re.compile(r"<!--(?s:.*?)-->|^# .*", re.MULTILINE)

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
    has_driver = table.package or (table.format > 1 and (folder / "driver.py").exists())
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
    )


def load_family(folder: Path, contract: Contract) -> Family:
    if not LESSON_NAME.fullmatch(folder.name):
        raise InputError(
            f"{folder}: name a lesson's folder with a-z, digits and underscores, a letter first."
        )
    path = folder / "family.toml"
    if (folder / RELEASES_FILE).exists():
        table: FamilyFile = read_table(path, LibraryFamilyFile)
        origin, versions, faulty, credit = load_releases(folder / RELEASES_FILE, contract.package)
    else:
        table = read_table(path, FamilyFile)
        origin, credit = None, _CREDIT.format(table.record) if table.record else ""
        versions, faulty = _edited_reference(table, path, contract.package)
    broken = versions["broken"]
    symptom, primer, temptation, principle, elsewhere = _sections(folder / "lesson.md")
    steps = _steps(table, path)
    taught = {*table.teaches, *(SKILL_OF_STEP[step] for step in steps if step in SKILL_OF_STEP)}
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
        skill_steps=load_skill_steps(table, path, broken, _apply),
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
    table: FamilyFile, path: Path, package: str
) -> tuple[dict[str, Program], tuple[Place, ...]]:
    fixed = _reference(path.parents[1], package)
    broken = _apply(table.broken, fixed, f"{path}: broken")
    attempt = _apply(table.attempt, fixed, f"{path}: attempt")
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


def _steps(table: FamilyFile, path: Path) -> tuple[str, ...]:
    """The declared steps or, by default, all that the lesson has the means and the level for."""
    lacking = [step for step in ("explore", "predict") if not getattr(table, step).strip()]
    if table.steps is None:
        dropped = [*lacking, *_DROPPED_STEPS.get(table.difficulty, ())]
        return tuple(step for step in STEPS if step not in dropped)
    known = (*STEPS, *SKILL_STEPS)
    lacking += [step for step in SKILL_STEPS if not getattr(table, step)]
    problems = [
        *(f"{step!r} is not one of {', '.join(known)}." for step in set(table.steps) - {*known}),
        *(f"Every lesson has {step!r}." for step in _REQUIRED_STEPS if step not in table.steps),
        *(f"The step {step!r} needs the key `{step}`." for step in lacking if step in table.steps),
        *["A step is named twice."] * (len(set(table.steps)) < len(table.steps)),
    ]
    if problems:
        raise InputError(f"{path}: steps: {' '.join(problems)}")
    return tuple(table.steps)


def _apply(edits: list[Edit], program: Program, where: str) -> Program:
    for number, edit in enumerate(edits, 1):
        file = CELL_FILE if program.is_cell else edit.file
        if file not in program.files:
            raise InputError(
                f"{where}: entry {number} needs `file`, one of {', '.join(program.code)}."
            )
        source = program.files[file]
        # Spaces at the end of a line cannot be seen, so they do not count.
        pattern = r"[ \t]*\n".join(map(re.escape, re.split(r"[ \t]*\n", edit.old)))
        places = list(re.finditer(pattern, source))
        if (count := len(places)) != 1:
            name = "reference.py" if program.is_cell else f"reference/{file}"
            edited = ", as the edits before it leave it" * (number > 1)
            lines = [line.strip() for line in lines_of(source)]
            close = [] if count else get_close_matches(edit.old.strip(), lines, n=1)
            nearest = f" The nearest line is {close[0]!r}." if close else ""
            raise InputError(
                f"{where}: {edit.old!r} stands {count} times in {name}{edited}. Copy `old` "
                f"from that file, with enough text around it to stand exactly once.{nearest}"
            )
        start, end = places[0].span()
        program = program.with_files({file: source[:start] + edit.new + source[end:]})
    return program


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
