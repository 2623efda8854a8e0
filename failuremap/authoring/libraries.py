"""What the audit asks of a lesson on a real library."""

from collections.abc import Iterator

from failuremap.diffs import lines_of
from failuremap.judging.case_judge import CaseJudge
from failuremap.model.wording import explain_failure


def library_complaints(judge: CaseJudge) -> Iterator[str]:
    """The part of a release that is shown must be all that the checks can see of it."""
    family, limits = judge.family, judge.own_limits
    if not family.origin:
        return
    code = family.starter.code
    if family.origin.start not in code:
        yield f"`start` in releases.toml must be one of {', '.join(code)}."
    for place in family.faulty:
        if place.line > len(lines_of(code.get(place.file, ""))):
            yield f"`faulty` in releases.toml names {place}, which the broken release lacks."
            break
    for role, program in family.versions.items():
        if not program.backport:
            continue
        real = judge.known_results(role) + judge.known_results(role, generated=True)
        shown = judge.try_written(program.backport, limits).results
        for ours, theirs in zip(shown + judge.search(program.backport, limits), real, strict=False):
            if not ours.outcome.behaves_like(theirs.outcome):
                yield (
                    f"The `relevant` lines of {program.release} do not explain what it does: "
                    f"{explain_failure(theirs if ours.passed else ours)} Widen them in "
                    "releases.toml, or keep the checks and inputs.py away from its other changes."
                )
                break
