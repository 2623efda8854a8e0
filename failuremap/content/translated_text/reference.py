import re

Texts = dict[str, str]
Catalogues = dict[str, Texts]


def fallbacks(locale: str) -> list[str]:
    return [locale, locale.partition("-")[0], "en"]


def fill(template: str, values: Texts) -> str:
    return re.sub(r"\{([a-z]+)\}", lambda name: values[name[1]], template)


def translate(
    catalogues: Catalogues,
    locale: str,
    key: str,
    values: Texts,
) -> str:
    for language in fallbacks(locale):
        try:
            template = catalogues[language][key]
        except KeyError:
            continue  # Not translated yet.
        return fill(template, values)
    return key


def solve(
    catalogues: Catalogues,
    locale: str,
    key: str,
    values: Texts,
) -> Texts:
    try:
        return {"text": translate(catalogues, locale, key, values)}
    except KeyError as error:
        return {"missing": error.args[0]}
