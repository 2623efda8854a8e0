"""Blank labels, beside the words that a repair might put in their place."""

from random import Random
from typing import Any

from failuremap.awkward import MARKERS, WORDS, Bound, pick, sizes
from failuremap.frames import Table, table_objection

MOST_CLAIMS, MOST_PENCE = 300, 10**9
STAND_INS = tuple(
    dict.fromkeys(
        spelling
        for word in (
            *("", " ", "-", "?", "0", "-1", "n/a", "na", "NaN", "<NA>", "unknown", "unassigned"),
            *("blank", "(blank)", "(none)", "other", "no project", "no department"),
            *WORDS,
            *MARKERS,
        )
        for spelling in (word, word.upper(), word.capitalize())
    )
)
BOUNDS = [
    Bound("claims", lambda claims: len(claims["rows"]), most=MOST_CLAIMS, least=1),
    Bound("pence", lambda claims: max(abs(row[3]) for row in claims["rows"]), most=MOST_PENCE),
]


def claim(rng: Random) -> list[Any]:
    return [
        pick(rng, ("Design", "Design", "Sales", "design", "Design ", None, None)),
        pick(rng, ("Atlas", "Atlas", "Beacon", "Design", None, None)),
        pick(rng, (*["approved"] * 8, "refused", "pending", "Approved", "not approved")),
        pick(rng, (0, 500, 500, -500, MOST_PENCE, rng.randint(1, 99_999), MOST_PENCE - 1)),
    ]


def generate(rng: Random) -> tuple[Table]:
    rows = [claim(rng) for _ in range(pick(rng, (1, 2, 3, 5, 8, 12)))]
    if rng.random() < 0.15:
        rows = [claim(rng) for _ in range(pick(rng, (*sizes(MOST_CLAIMS)[-2:], MOST_CLAIMS)))]
        for row, word in zip(rows, STAND_INS, strict=False):
            row[:3] = word, word, "approved"
    return ({"columns": ["department", "project", "status", "pence"], "rows": rows},)


def validate(claims: object) -> str | None:
    label, pence = "text or None", range(-MOST_PENCE, MOST_PENCE + 1)
    return table_objection(
        claims, MOST_CLAIMS, department=label, project=label, status="text", pence=pence
    )
