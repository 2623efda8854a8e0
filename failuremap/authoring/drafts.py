"""Telling the texts that `failuremap new` wrote from those that an author has written since."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from failuremap.core.text import digest
from failuremap.course.load import SECTIONS
from failuremap.model import Family

_KEYS = ("title", "cause", "repair", "patch_note", "attempt_fault", "hints")


def as_drafts(keys: Mapping[str, Any], pages: Iterable[str]) -> list[str]:
    """For `drafts` in family.toml: a digest of each of its texts, and of each paragraph."""
    texts = [_text(keys[key]) for key in _KEYS if key in keys]
    texts += [one.strip() for page in pages for one in page.split("\n\n") if one[:2] != "##"]
    return [digest(text)[:6] for text in texts]


def draft_complaints(family: Family) -> Iterator[str]:
    sections = (
        family.symptom,
        family.primer,
        family.temptation,
        family.principle,
        family.elsewhere,
    )
    files = {
        "family.toml": {f"`{key}`": _text(getattr(family, key)) for key in _KEYS},
        "lesson.md": dict(zip(SECTIONS, sections, strict=True)),
        "contract.md": {"all of it": family.contract.text},
    }
    for file, texts in files.items():
        if names := [name for name, text in texts.items() if _is_draft(text, family)]:
            yield f"Still a draft in {file}: {', '.join(names)}. Put it in your own words."


def _is_draft(text: str, family: Family) -> bool:
    return bool(text) and all(digest(one)[:6] in family.drafts for one in text.split("\n\n"))


def _text(value: str | Iterable[str]) -> str:
    return value if isinstance(value, str) else " ".join(value)
