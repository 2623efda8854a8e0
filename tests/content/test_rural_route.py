import re

import pytest
import usaddress

from tests.support import (
    RURAL,
    answered_inputs,
    assert_accepted,
    assert_gives_a_wrong_value,
    judge_of,
)

REGEX = r"""
import re

RULES = [
    ("RURAL (?:ROUTE|RTE)", "RR"),
    ("HIGHWAY CONTRACT", "HC"),
    ("HIGHWAY", "HWY"),
    ("BX", "BOX"),
    ("RR([0-9]+)", r"RR \1"),
]

def solve(line):
    line = re.sub(r"\s+", " ", line.upper().replace(".", "")).strip()
    for pattern, short in RULES:
        line = re.sub(r"(?<!\S)" + pattern + r"(?!\S)", short, line)
    return line
"""
TABLE = """
RULES = {"RURAL ROUTE": "RR", "RURAL RTE": "RR", "HIGHWAY CONTRACT": "HC",
         "HIGHWAY": "HWY", "BX": "BOX"}

def rewrite(words):
    if not words:
        return []
    for length in (2, 1):
        if short := RULES.get(" ".join(words[:length])):
            return [short] + rewrite(words[length:])
    head = words[0]
    fused = head != "RR" and head.rstrip("0123456789") == "RR"
    return (["RR", head[2:]] if fused else [head]) + rewrite(words[1:])

def solve(line):
    return " ".join(rewrite("".join(c for c in line if c != ".").upper().split()))
"""
LOOKING_BACK = """
def solve(line):
    out, previous = [], None
    for word in line.replace(".", "").upper().split():
        if previous == "RURAL" and word in ("ROUTE", "RTE"):
            out[-1] = "RR"
        elif previous == "HIGHWAY" and word == "CONTRACT":
            out[-1] = "HC"
        elif word[:2] == "RR" and word[2:].isdecimal():
            out.append("RR " + word[2:])
        else:
            out.append({"HIGHWAY": "HWY", "BX": "BOX"}.get(word, word))
        previous = word
    return " ".join(out)
"""
RIGHT = {"regex": REGEX, "table": TABLE, "looking back": LOOKING_BACK}
MISTAKES = {
    "last two characters of a route": (TABLE, "head[2:]", "head[2:][-2:]"),
    "last two characters of the word": (TABLE, "head[2:]", "head[-2:]"),
    "route read as a number": (TABLE, "head[2:]", "str(int(head[2:]))"),
    "at most four digits": (REGEX, "[0-9]+", "[0-9]{1,4}"),
    "no digits needed": (REGEX, "[0-9]+", "[0-9]*"),
    "letters after the digits": (REGEX, "[0-9]+", "[0-9]+[A-Z]?"),
    "fused contract routes too": (REGEX, r'"RR([0-9]+)", r"RR \1"', r'"(RR|HC)(\d+)", r"\1 \2"'),
    "punctuation starts a word": (REGEX, r"(?<!\S)", r"\b"),
    "punctuation ends a word": (REGEX, r"(?!\S)", r"\b"),
    "each rule once": (REGEX, "short, line)", "short, line, count=1)"),
    "a standard start is trusted": (
        REGEX,
        "short, line)",
        r"short, line) if not re.match(r'RR \d+ BOX \d+ ', line) else line",
    ),
    "tabs kept": (REGEX, r"\s+", " +"),
    "ends not trimmed": (REGEX, ".strip()", ""),
    "RT for route": (REGEX, "ROUTE|RTE", "ROUTE|RTE?"),
    "commas deleted": (TABLE, 'c != "."', 'c not in ".,"'),
    "single words before pairs": (TABLE, "(2, 1)", "(1, 2)"),
    "own output read again": (LOOKING_BACK, 'previous == "HIGHWAY"', 'out[-1:] == ["HWY"]'),
    "any number of Rs": (LOOKING_BACK, "word[2:].isdecimal()", 'word.lstrip("R").isdecimal()'),
    "fractions as digits": (LOOKING_BACK, "isdecimal", "isnumeric"),
    "ASCII whitespace only": (REGEX, r"\s+", r"[ \t\n\r\f\v]+"),
    "ASCII letters only": (TABLE, ".upper().split", ".encode().upper().decode().split"),
    "case folded first": (LOOKING_BACK, ".upper()", ".casefold().upper()"),
    "a flag as the count": (REGEX, "short, line)", "short, line, count=re.UNICODE)"),
    "a long line cut": (LOOKING_BACK, ".split()", ".split()[:256]"),
    "underscores as glue": (LOOKING_BACK, ".upper()", ".upper().replace('L_R', 'L R')"),
}
ONE_PATTERN = r"""
import re

RULES = {"RURAL ROUTE": "RR", "RURAL RTE": "RR", "HIGHWAY CONTRACT": "HC",
         "HIGHWAY": "HWY", "BX": "BOX"}

def solve(line):
    line = " ".join(line.upper().replace(".", "").split())
    pattern = r"(?<!\S)(%s)(?!\S)" % "|".join(sorted(RULES, reverse=True))
    line = re.sub(pattern, lambda found: RULES[found[0]], line)
    return re.sub(r"(?<!\S)RR(\d+)(?!\S)", r"RR \1", line)
"""


def test_usaddress_reads_normalised_lines_as_route_and_box():
    """A partial oracle: it labels the words of a line, and does not normalise."""
    labels = ["USPSBoxGroupType", "USPSBoxGroupID", "USPSBoxType", "USPSBoxID"]
    spelling = r"(r\.?r\.?|rural r(?:ou)?te\.?|highway contract) ?(\d+) bo?x (\d+)"
    compared = 0
    for (line,), answer in answered_inputs("rural_route"):
        if written := re.fullmatch(spelling, line.lower()):
            kind, route, box = written.groups()
            words = ["HC" if kind == "highway contract" else "RR", route, "BOX", box]
            assert usaddress.parse(answer) == list(zip(words, labels, strict=True)), line
            compared += 1
    assert compared >= 20


@pytest.mark.parametrize("style", RIGHT)
def test_right_solutions_in_other_styles_pass(style):
    assert_accepted(RURAL, RIGHT[style])


@pytest.mark.parametrize("mistake", MISTAKES)
def test_subtly_wrong_solutions_fail(mistake):
    source, old, new = MISTAKES[mistake]
    assert_gives_a_wrong_value(RURAL, source.replace(old, new))


def test_one_pattern_must_try_a_phrase_before_its_own_first_word():
    assert_accepted(RURAL, ONE_PATTERN)
    assert_gives_a_wrong_value(RURAL, ONE_PATTERN.replace(", reverse=True", ""))


@pytest.mark.parametrize(
    ("line", "valid"),
    [("12½ MAIN", True), ("RR²", False), ("RR\u0661", False), ("A" * 1_001, False)],
    ids=["fraction", "superscript", "Arabic-Indic", "too long"],
)
def test_the_contract_decides_which_lines_are_valid(line, valid):
    assert (judge_of(RURAL).objection((line,)) is None) == valid
