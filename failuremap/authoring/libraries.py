"""What the audit asks of a lesson on a real library."""

from collections.abc import Iterator

from failuremap.core.diffs import changed_lines, lines_of
from failuremap.judge.mutants import reference_mutants
from failuremap.model import Family


def library_complaints(family: Family) -> Iterator[str]:
    """Loading fetches nothing, so it cannot tell whether `releases.toml` fits the wheels."""
    if not family.origin:
        return
    code = family.starter.code
    if family.origin.start not in code:
        yield f"`start` in releases.toml must be one of {', '.join(code)}."
    for place in family.faulty:
        if place.line > len(lines_of(code.get(place.file, ""))) or place.file not in code:
            yield f"`faulty` in releases.toml names {place}, which the broken release lacks."
            break
    for program in family.versions.values():
        if program.excerpt == family.starter:
            yield (
                f"{program.release} changes nothing on its `relevant` lines. In releases.toml, "
                "give the line numbers that its changes have in that release."
            )


def reading_of(family: Family, name: str) -> str:
    """The name of a library's mutant quotes no code, so its author is told what it says."""
    if not family.origin:
        return ""
    fixed = family.versions["fixed"]
    program = next(one.program for one in reference_mutants(family) if one.name == name)
    (file,) = program.files_unlike(fixed)
    text = program.files[file]
    lines = (lines_of(text)[n - 1].strip() for n in sorted(changed_lines(text, fixed.files[file])))
    return f" It reads: {' '.join(lines)}"
