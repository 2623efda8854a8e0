"""Whether stored work was done on a lesson as it is now, or on one with another fault.

Answers and a project's notebook carry a hash of their lesson's puzzle. Rewording a lesson, or
giving its judge more inputs, leaves that hash alone.
"""

import hashlib
import json
from functools import cache
from pathlib import Path

from failuremap.model import Family

# The puzzles of the last release that wrote no hash. Never regenerate it.
_UNMARKED = Path(__file__).with_name("unmarked_puzzles.json")


def puzzle(family: Family) -> str:
    """Covers what an answer points at or is judged by. Stored work holds it: keep it stable."""
    steps = family.skill_steps
    if family.origin:  # Its code would have to be downloaded.
        code = [wheel.sha256 for wheel in family.origin.wheels]
    else:
        code = [family.versions[role].text for role in ("broken", "attempt")]
        code += [patch.program.text for patch in steps.patches]
    probes = steps.hypothesis.probes if steps.hypothesis else ()
    parts = [
        code,
        family.faulty,
        family.predict,
        [(probe.code, repr(probe.predicts)) for probe in probes],
        steps.reduce and steps.reduce.source,
        steps.profile and steps.profile.culprits,
    ]
    return hashlib.sha256(json.dumps(parts).encode("ascii")).hexdigest()[:16]


def is_of_this_edition(mark: object, family: Family) -> bool:
    """Unmarked work on a lesson that was never in the course is taken to be current."""
    current = puzzle(family)
    return (mark or _unmarked().get(family.id, current)) == current


@cache
def _unmarked() -> dict[str, str]:
    puzzles: dict[str, str] = json.loads(_UNMARKED.read_bytes())
    return puzzles
