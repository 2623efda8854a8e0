"""Keys, locales and placeholders draw on the same few words, so that they can be confused."""

import re
from random import Random

from failuremap.awkward import Bound, pick, spoil, text

Texts = dict[str, str]
Catalogues = dict[str, Texts]

LONGEST = 2_000
LOCALES = ("en", "de", "de-AT", "en-GB", "fr")
NAMES = ("total", "n", "de", "en")
NEAR_PLACEHOLDERS = ("{}", "{0}", "{N}", "{ n}", "{n:>3}", "{{n}}", "{", "}", "{\xe9}", "{n_1}")


def longest(catalogues: Catalogues, *_: object) -> int | None:
    return max((len(t) for texts in catalogues.values() for t in texts.values()), default=None)


BOUNDS = [Bound("a template's length", longest, most=LONGEST, least=0)]


def template(rng: Random, locale: str) -> str:
    if rng.random() < 0.1:
        return ""
    pieces = (*(f"{{{name}}}" for name in NAMES), " ", text(rng), pick(rng, NEAR_PLACEHOLDERS))
    return locale + "".join(rng.choices(pieces, k=rng.randrange(4)))


def generate(rng: Random) -> tuple[Catalogues, str, str, Texts]:
    if rng.random() < 0.01:
        return {"en": {"long": "{n}." * (LONGEST // 4)}}, "de", "long", {"n": "1"}
    key = pick(rng, ("total", "total", "n", "{n}", spoil(rng, "total")))
    catalogues = {
        locale: {name: template(rng, locale) for name in (key, "other") if rng.random() < 0.7}
        for locale in rng.sample(LOCALES, rng.randint(1, 5))
    }
    choices = ("3", "", "{n}", "{total}", text(rng))
    values = {name: pick(rng, choices) for name in NAMES if rng.random() < 0.65}
    return catalogues, pick(rng, LOCALES), key, values


def are_texts(table: object) -> bool:
    return isinstance(table, dict) and all(isinstance(t, str) for t in [*table, *table.values()])


def validate(catalogues: object, locale: object, key: object, values: object) -> str | None:
    if not isinstance(catalogues, dict) or not all(map(are_texts, catalogues.values())):
        return "The catalogues are a dictionary such as {'en': {'total': 'Total: {sum}'}}."
    for name in [locale, *catalogues]:
        if not isinstance(name, str) or not re.fullmatch("[a-z]{2}(-[A-Z]{2})?", name):
            return "A locale is written like 'de' or 'de-AT'."
    if not isinstance(key, str) or not are_texts(values):
        return "The key is text, and the values are a dictionary of texts, such as {'sum': '3'}."
    if (longest(catalogues) or 0) > LONGEST:
        return f"Keep a template to {LONGEST:,} characters."
    return None
