"""Whether a learner has attempted a repair at all, and whether two repairs are the same."""

from functools import lru_cache

from failuremap.core.source import normalized, runnable
from failuremap.model import Program


@lru_cache(maxsize=1024)
def is_unchanged(program: Program, starter: Program, *, ignore_names: bool = False) -> bool:
    """Comments, layout, trial calls, tests and new files do not make an attempt."""

    def content(one: Program, name: str) -> str:
        text = runnable(one.files[name]) if one.is_cell else one.files[name]
        return normalized(text, ignore_names=ignore_names) if name.endswith(".py") else text.strip()

    return all(
        name in program.files and content(program, name) == content(starter, name)
        for name in program.files_unlike(starter)
        if name in starter.files and not name.endswith((".md", ".ini"))
    )


def repair_key(program: Program, starter: Program) -> tuple[tuple[str, str | None], ...]:
    """Equal for repairs that differ only in comments, layout and tests."""
    changed = ((name, program.files.get(name)) for name in program.files_unlike(starter))
    return tuple(
        (name, normalized(text) if text and name.endswith(".py") else text)
        for name, text in changed
    )
