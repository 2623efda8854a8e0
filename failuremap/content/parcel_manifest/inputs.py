"""Files in which a whole column looks like numbers or truth values, or a code like a gap."""

import re
from random import Random
from typing import Any

from failuremap.awkward import NEAR_NUMBERS, WORDS, Bound, pick, sizes
from failuremap.frames import Table, table_objection

MOST_PARCELS, HEAVIEST, LONGEST = 300, 30_000, 10
POSTCODE = re.compile("[A-Za-z0-9-]([A-Za-z0-9 -]*[A-Za-z0-9-])?")
NUMERALS = ("01067", "80331", "0150", "1010", "007", "0", "0000000001", "9999999999")
POSTCODES = (
    NUMERALS,
    NUMERALS,
    (*filter(POSTCODE.fullmatch, NEAR_NUMBERS), "1E5", "2e-3"),
    (*filter(POSTCODE.fullmatch, WORDS), "NA", "NaN", "NULL", "-nan"),
    ("TRUE", "false"),
    ("EH1 1YZ", "00-950", "k1a  0b1", "-", *NUMERALS[:3]),
)
BOUNDS = [
    Bound("parcels", lambda parcels: len(parcels["rows"]), most=MOST_PARCELS, least=1),
    Bound("grams", lambda parcels: max(row[2] or 0 for row in parcels["rows"]), most=HEAVIEST),
    Bound("a postcode", lambda p: max(len(row[1] or "") for row in p["rows"]), most=LONGEST),
]


def generate(rng: Random) -> tuple[Table]:
    count = pick(rng, sizes(MOST_PARCELS)[-2:] if rng.random() < 0.08 else (1, 2, 3, 5, 8))
    postcodes, gaps = pick(rng, POSTCODES), pick(rng, (0, 0.2, 0.5))
    choices = (("DE", "NA", "NO", "US", "NL"), postcodes, (1, HEAVIEST, rng.randint(2, 9_999)))
    rows = [
        [None if rng.random() < gaps else pick(rng, options) for options in choices]
        for _ in range(count)
    ]
    return ({"columns": ["country", "postcode", "grams"], "rows": rows},)


def validate(parcels: Any) -> str | None:
    if objection := table_objection(
        parcels, MOST_PARCELS, country="text or None", postcode="text or None", grams="anything"
    ):
        return objection
    for country, postcode, grams in parcels["rows"]:
        if country is not None and not re.fullmatch("[A-Z]{2}", country):
            return "A country is two capital letters, or None for an empty field."
        if postcode is not None and not (POSTCODE.fullmatch(postcode) and len(postcode) <= LONGEST):
            return (
                f"A postcode is 1 to {LONGEST} letters, digits, hyphens and inner spaces, or None."
            )
        if grams is not None and not (type(grams) is int and 1 <= grams <= HEAVIEST):
            return f"A weight is a whole number from 1 to {HEAVIEST:,}, or None."
    return None
