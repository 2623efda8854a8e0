"""Picking families out of a large corpus. Nothing is run."""

from dataclasses import dataclass
from fnmatch import fnmatchcase

from failuremap.model import Family
from failuremap.records.format import Record, text_of

_PROSE = (
    "title", "category", "family", "abstract", "contract", "relevance",
    "root_cause", "failed_approach", "repair",
)  # fmt: skip


@dataclass(frozen=True)
class Selection:
    """A record must fit one value of each kind that is given. Case does not count."""

    categories: tuple[str, ...] = ()
    ids: tuple[str, ...] = ()
    texts: tuple[str, ...] = ()

    def wants(self, record: Record) -> bool:
        return (
            (not self.ids or any(_is_named(record, pattern.casefold()) for pattern in self.ids))
            and _mentions(record, ("category",), self.categories)
            and _mentions(record, _PROSE, self.texts)
        )

    def wants_lesson(self, family: Family) -> bool:
        contract = family.contract
        return self.wants(
            {
                "id": family.id,
                "title": family.title,
                "abstract": family.symptom,
                "category": contract.category,
                "contract": contract.text,
                "evaluation_group": contract.evaluation_group,
            }
        )


def _is_named(record: Record, pattern: str) -> bool:
    names = (text_of(record, key).casefold() for key in ("id", "family", "evaluation_group"))
    return any(name == pattern or fnmatchcase(name, pattern) for name in names)


def _mentions(record: Record, keys: tuple[str, ...], phrases: tuple[str, ...]) -> bool:
    if not phrases:
        return True
    text = "\n".join(text_of(record, key) for key in keys).casefold()
    return any(phrase.casefold() in text for phrase in phrases)
