"""Read a lesson's folder into a Family. No code of the lesson is run here."""

import re
from difflib import get_close_matches
from pathlib import Path

from failuremap.catalog.schema import ContractFile, Edit, FamilyFile, read_table
from failuremap.diffs import faulty_lines, lines_of
from failuremap.errors import InputError
from failuremap.files import read_text
from failuremap.model import STEPS, Contract, Family, Report

SECTIONS = ("Report", "Primer", "Why the patch tempts", "Principle", "Elsewhere")
LESSON_NAME = re.compile(r"[a-z][a-z0-9_-]*")

# A fenced block is matched whole, so that a comment in it is not taken for a heading.
_FENCE_OR_HEADING = re.compile(
    r"^(?P<fence>```|~~~)(?s:.*?)^(?P=fence)|^##[^\S\n]+(?P<heading>.*\S)", re.MULTILINE
)
_COMMENT_OR_TITLE = re.compile(r"<!--(?s:.*?)-->|^# .*", re.MULTILINE)

# Guidance fades: the hardest lessons leave these steps to the learner.
_DROPPED_STEPS = {4: ("predict",), 5: ("predict", "trace")}


def lesson_folders(path: Path) -> list[Path]:
    """The lessons at `path`: one lesson, one contract, or a folder of contracts."""
    patterns = ("family.toml", "*/family.toml", "*/*/family.toml")
    files = [file for pattern in patterns for file in path.glob(pattern)]
    return sorted(
        file.parent
        for file in files
        if not any(part.startswith(".") for part in file.relative_to(path).parts)
    )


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


def load_contract(folder: Path) -> Contract:
    if not (folder / "contract.toml").exists():
        raise InputError(
            f"{folder}: has no contract.toml. A lesson's folder must stand inside the folder of "
            "its contract, as `failuremap new` lays them out."
        )
    table = read_table(folder / "contract.toml", ContractFile)
    return Contract(
        title=table.title,
        text=read_text(folder / "contract.md").strip(),
        category=table.category,
        evaluation_group=table.evaluation_group or f"workbook-{folder.name.replace('_', '-')}",
        limitations=table.limitations,
        folder=folder,
        keeps_input=table.keeps_input,
        oracle=table.oracle,
        survivors={name: entry.reason for entry in table.survivors for name in entry.mutants},
    )


def load_family(folder: Path, contract: Contract) -> Family:
    if not LESSON_NAME.fullmatch(folder.name):
        raise InputError(
            f"{folder}: name a lesson's folder with a-z, digits and underscores, a letter first."
        )
    path = folder / "family.toml"
    table = read_table(path, FamilyFile)
    fixed = read_text(folder.parent / "reference.py").rstrip() + "\n"
    broken = _apply(table.broken, fixed, f"{path}: broken")
    attempt = _apply(table.attempt, fixed, f"{path}: attempt")
    symptom, primer, temptation, principle, elsewhere = _sections(folder / "lesson.md")
    dropped = _DROPPED_STEPS.get(table.difficulty, ())
    return Family(
        id=folder.name.replace("_", "-"),
        title=table.title,
        contract=contract,
        programs={"broken": broken, "attempt": attempt, "fixed": fixed},
        hints=tuple(table.hints),
        symptom=symptom,
        cause=table.cause,
        attempt_fault=table.attempt_fault,
        repair=table.repair,
        primer=primer,
        patch_note=table.patch_note,
        temptation=temptation,
        principle=principle,
        elsewhere=elsewhere,
        kind=table.kind,
        difficulty=table.difficulty,
        minutes=table.minutes,
        steps=tuple(step for step in STEPS if step not in dropped),
        opens_course=table.opens_course,
        example=table.example,
        predict=table.predict,
        faulty_lines=_named_lines(table.faulty, broken, path) or faulty_lines(broken, fixed),
        spoilers=tuple(table.spoilers),
        reports=tuple(Report(entry.title, entry.url, entry.shows) for entry in table.reports),
        record=table.record,
        former_ids=tuple(table.former_ids),
        folder=folder,
    )


def _apply(edits: list[Edit], source: str, where: str) -> str:
    for number, edit in enumerate(edits, 1):
        # Spaces at the end of a line cannot be seen, so they do not count.
        pattern = r"[ \t]*\n".join(map(re.escape, re.split(r"[ \t]*\n", edit.old)))
        places = list(re.finditer(pattern, source))
        if (count := len(places)) != 1:
            edited = ", as the edits before it leave it" * (number > 1)
            lines = [line.strip() for line in lines_of(source)]
            close = [] if count else get_close_matches(edit.old.strip(), lines, n=1)
            nearest = f" The nearest line is {close[0]!r}." if close else ""
            raise InputError(
                f"{where}: {edit.old!r} stands {count} times in reference.py{edited}. Copy `old` "
                f"from that file, with enough text around it to stand exactly once.{nearest}"
            )
        source = source[: places[0].start()] + edit.new + source[places[0].end() :]
    return source


def _named_lines(fragments: list[str], broken: str, path: Path) -> tuple[int, ...]:
    numbers = []
    for fragment in fragments:
        found = [number for number, line in enumerate(lines_of(broken), 1) if fragment in line]
        if len(found) != 1:
            raise InputError(
                f"{path}: faulty: {fragment!r} is on {len(found)} lines of the broken program. "
                "Give text that is on exactly one."
            )
        numbers += found
    return tuple(sorted(numbers))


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
    return [text[found.end() : end].strip() for found, end in zip(headings, ends, strict=True)]
