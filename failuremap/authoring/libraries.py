"""What the audit asks of a lesson on a real library."""

from collections.abc import Iterator

from failuremap.diffs import lines_of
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
