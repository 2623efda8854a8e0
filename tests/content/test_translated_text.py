from collections import ChainMap
from string import Template

from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value

LESSON = "one-line-of-english"
LOOK_FIRST = """
import re

def solve(catalogues, locale, key, values):
    for language in (locale, locale[:2], "en"):
        if key in catalogues.get(language, {}):
            parts = re.split("{([a-z]+)}", catalogues[language][key])
            for name in parts[1::2]:
                if name not in values:
                    return {"missing": name}
            parts[1::2] = [values[name] for name in parts[1::2]]
            return {"text": "".join(parts)}
    return {"text": key}
"""


class Braces(Template):
    flags = 0
    pattern = r"\{(?P<named>[a-z]+)\}|(?!)(?P<braced>)(?P<escaped>)(?P<invalid>)"


def test_reference_agrees_with_a_chain_map_and_a_template():
    for (catalogues, locale, key, values), answer in answered_inputs("translated_text"):
        known = ChainMap(*(catalogues.get(name, {}) for name in (locale, locale[:2], "en")))
        try:
            expected = {"text": Braces(known[key]).substitute(values) if key in known else key}
        except KeyError as error:
            expected = {"missing": error.args[0]}
        assert answer == expected, (catalogues, locale, key, values)


def test_looking_first_passes():
    assert_accepted(LESSON, LOOK_FIRST)


def test_taking_an_empty_value_for_a_missing_one_fails():
    source = LOOK_FIRST.replace("name not in values", "not values.get(name)")
    assert_gives_a_wrong_value(LESSON, source)
