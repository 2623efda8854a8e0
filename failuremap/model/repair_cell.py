"""How a notebook's repair cell is known, in a kernel and in a saved file."""

import re
from collections.abc import Container

from failuremap.model.family import Family

REPAIR_TAG = "repair"
# A repair that is a whole script starts with this line, so that the kernel does not run it.
SCRIPT_MAGIC = "%%repair"

_DEFINES_SOLVE = re.compile(r"^(?:async\s+)?def\s+solve\b|^solve\s*[:=]", re.MULTILINE)
_DEFINITION = re.compile(r"^(?:async\s+)?(?:def|class)\s+(\w+)", re.MULTILINE)


def code_in(cell: str) -> str:
    """A blank line stands in for the magic, so that line numbers stay those of the cell."""
    return cell.removeprefix(SCRIPT_MAGIC)


def defines_solve(cell: str) -> bool:
    return cell.startswith(SCRIPT_MAGIC) or bool(_DEFINES_SOLVE.search(cell))


def is_repair_of(family: Family, cell: str) -> bool:
    """Whether an untagged cell defines what the lesson's checks call."""
    if not family.contract.driver:
        return defines_solve(cell)
    wanted = set(defined_names(family.starter.text))
    return 2 * len(wanted.intersection(defined_names(cell))) > len(wanted)


def is_tagged(tags: Container[str], cell_id: str) -> bool:
    return REPAIR_TAG in tags or cell_id == REPAIR_TAG


def defined_names(cell: str) -> list[str]:
    """Its functions and classes, even if it has a syntax error."""
    return _DEFINITION.findall(cell)
