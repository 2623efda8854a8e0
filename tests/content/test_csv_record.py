import csv
import io

import pytest

from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value, judge_of

LESSON = "shifted-columns"

PATTERN = r"""
import re

def cell(text, alone):
    if re.search('[,"\r\n]', text) or (alone and text == ""):
        return '"%s"' % re.sub('"', '""', text)
    return text

def solve(rows):
    return [",".join(cell(text, len(row) == 1) for text in row) for row in rows]
"""
BY_CHARACTER = r"""
def solve(rows):
    records = []
    for row in rows:
        line = ""
        for field in row:
            text, wrap = "", ""
            for character in field:
                text += character * (2 if character == '"' else 1)
                if character in ',"\r\n':
                    wrap = '"'
            line += "," + wrap + text + wrap
        records.append('""' if line == "," else line[1:])
    return records
"""
MISTAKES = {
    "any-line-boundary": (r"\r\n]", r"\r\n\v\f\x85\u2028]"),
    "trims": ("    return text", "    return text.rstrip('\\t') or text"),
    "four-quotes-at-most": ("""'""', text)""", """'""', text, count=4)"""),
    "a-flag-as-the-count": ("""'""', text)""", """'""', text, count=re.ASCII)"""),
    "any-space": (r"\r\n]", r"\r\n\xa0]"),
    "looks-at-the-start-only": ("]', text)", "]', text[:256])"),
    "cuts-a-long-field": ("    return text", "    return text[:65_536]"),
    "drops-a-byte-order-mark": ("    return text", r"    return text.lstrip('\ufeff')"),
    "drops-nul": ("    return text", r"    return text.replace('\0', '')"),
    "defuses-formulas": ("    return text", """    return "'" * text.startswith("@") + text"""),
    "a-placeholder": (
        """re.sub('"', '""', text)""",
        r"""text.replace('"', '\2').replace('\2', '""')""",
    ),
    "blank-for-empty": ('text == ""', r'not text.strip("\u3000")'),
    "a-thousand-rows": ("in rows]", "in rows[:1_000]]"),
    "a-thousand-fields": ("in row)", "in row[:1_024])"),
    "repeated-rows-once": ("in rows]", "in dict.fromkeys(map(tuple, rows))]"),
}
ALREADY_QUOTED = {
    "a-comma": '"[^"]*,[^"]*"',
    "a-line-feed": '"[^"]*\n[^"]*"',
    "a-doubled-quote": '"[^"]+""[^"]+"',
    "a-backslash": r'"[^"]+\\"[^"]+"',
    "single-quotes": "'[^']+,[^']+'",
}
MISTAKES |= {
    f"not-quoted-twice-{name}": ("if re.", f"if not re.fullmatch({pattern!r}, text) and re.")
    for name, pattern in ALREADY_QUOTED.items()
}


def written(row):
    file = io.StringIO(newline="")
    csv.writer(file).writerow(row)
    return file.getvalue().removesuffix("\r\n")


def test_reference_agrees_with_the_csv_module():
    for (rows,), answer in answered_inputs("csv_record"):
        assert answer == [written(row) for row in rows], rows


@pytest.mark.parametrize("source", [PATTERN, BY_CHARACTER], ids=["pattern", "by-character"])
def test_right_solutions_in_other_styles_pass(source):
    assert_accepted(LESSON, source)


@pytest.mark.parametrize("mistake", MISTAKES)
def test_subtly_wrong_solutions_fail(mistake):
    assert_gives_a_wrong_value(LESSON, PATTERN.replace(*MISTAKES[mistake]))


@pytest.mark.parametrize("rows", ["a,b", ["a", "b"], [[]], [["a", 1]]])
def test_malformed_tables_are_refused(rows):
    assert judge_of(LESSON).objection((rows,))


@pytest.mark.parametrize("rows", [[["a"]] * 10_001, [["a"] * 2_001], [["a" * 100_001]]])
def test_tables_just_past_a_bound_are_refused(rows):
    assert "at most" in judge_of(LESSON).objection((rows,))
