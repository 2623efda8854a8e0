"""What a .env file may hold, beyond the contract's words and spaces."""

import os
import random
from io import StringIO

import dotenv
import pytest


def read(text):
    return dict(dotenv.dotenv_values(stream=StringIO(text)))


@pytest.mark.parametrize("ending", ["", "\n", " # note\n", "   #note\r\n", "  \n"])
@pytest.mark.parametrize(
    ("written", "value"),
    [
        ('"Shop #4 open"', "Shop #4 open"),
        ("'Shop  #4  open'", "Shop  #4  open"),
        ('"  padded  "', "  padded  "),
        ('"one\n  two # not a note"', "one\n  two # not a note"),
        (r'"say \"hi\" #1\t"', 'say "hi" #1\t'),
        ('""', ""),
        ("#ff8800", "#ff8800"),
        ("https://host/page#part?a=b&c=d", "https://host/page#part?a=b&c=d"),
        ("C# and F#", "C# and F#"),
        ("it's 5 o'clock", "it's 5 o'clock"),
        ('6" nail', '6" nail'),
        ('say "hi"', 'say "hi"'),
        (r"C:\new folder\table", r"C:\new folder\table"),
        ("ends with\\", "ends with\\"),
        ("a = b; c", "a = b; c"),
        ("a b c d", "a b c d"),
        ("a \t b", "a \t b"),
        ("a#", "a#"),
        ("#1 and no#2", "#1 and no#2"),
        (" #ff8800", "#ff8800"),
        ("\t padded", "padded"),
        (r"a\#b c\ d\n", r"a\#b c\ d\n"),
        ("export B=2", "export B=2"),
        ("cafe\u0301 ﬁ", "cafe\u0301 ﬁ"),
        (r"'it\'s \n'", r"it's \n"),
        ("tab\tinside", "tab\tinside"),
        ("Zürich\u00a0West 東京", "Zürich\u00a0West 東京"),
        ("page\fbreak\u2028here", "page\fbreak\u2028here"),
        ("-Xms1g  -Dname=a_b   /opt/é", "-Xms1g  -Dname=a_b   /opt/é"),
    ],
)
def test_a_value_is_kept_whole(written, value, ending):
    assert read(f"KEY={written}{ending}") == {"KEY": value}


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_each_line_stands_for_itself(newline):
    lines = ["A=one two ", "# B=off", "", "  C = 3 # x # y", "export D=four", "E=", "F", "G=x"]
    found = read(newline.join(lines))
    assert found == {"A": "one two", "C": "3", "D": "four", "E": "", "F": None, "G": "x"}
    assert list(found) == list("ACDEFG")


def test_a_comment_may_hold_anything():
    assert read("A=1 # it's \"x\" = y\nB='2' #'\nC=3") == {"A": "1", "B": "2", "C": "3"}


def test_a_quoted_name_may_hold_a_hash():
    assert read("'item #1'=pen") == {"item #1": "pen"}


def test_references_are_filled_in():
    assert read("FM_A=x y\nFM_B=${FM_A} and ${FM_C:-z}")["FM_B"] == "x y and z"


def test_a_long_value_is_read():
    value = "word  " * 3_000 + "end"
    assert read(f"A={value} # note") == {"A": value}


@pytest.mark.parametrize(
    "bad",
    [
        "not a setting",
        'B="closed" early',
        "B='never closed",
        "=5",
        "B='a'  b",
        'B="a" "b"',
        "B  C=1",
        'B="a  b',
    ],
)
def test_a_bad_line_is_reported_and_the_others_are_read(bad, caplog):
    assert read(f"A=1 # note\n{bad}\nC=3\n") == {"A": "1", "C": "3"}
    assert [record.args for record in caplog.records] == [(2,)]


def test_every_way_of_reading_gets_the_repair(tmp_path, monkeypatch):
    path = tmp_path / ".env"
    path.write_text("FM_SIGN=Open  today # note\n", encoding="utf-8")
    monkeypatch.setenv("FM_SIGN", "")
    dotenv.load_dotenv(str(path), override=True)
    assert os.environ["FM_SIGN"] == dotenv.get_key(str(path), "FM_SIGN") == "Open  today"


def test_changing_one_setting_leaves_the_other_lines_as_they_were(tmp_path):
    path, others = tmp_path / ".env", "# top\nA=one two   # keep me\nB='x  y'  \n"
    path.write_text(f"{others}C=old  value # gone\n", encoding="utf-8")
    dotenv.set_key(str(path), "C", "new")
    assert path.read_text(encoding="utf-8") == f'{others}C="new"\n'
    dotenv.unset_key(str(path), "C")
    assert path.read_text(encoding="utf-8") == others


def test_any_words_are_kept_with_the_spaces_between_them():
    chance = random.Random(1)
    letters = "abZ09é東!$%&()*+,-./:;<=>?@[\\]^_`|~"
    inside = [*letters, "'", '"', "#", "\tx", "\vx", "\x1cx", "\x85x", "\u3000x"]

    def word():
        return chance.choice(letters) + "".join(chance.choices(inside, k=chance.randrange(4)))

    for _ in range(400):
        gaps = chance.choices([" ", " ", "  ", " " * 40], k=chance.randrange(4))
        value = word() + "".join(gap + word() for gap in gaps)
        ending = chance.choice(["", " ", "   ", " #", f" # {word()} #{word()}", f"  #{word()}"])
        newline = chance.choice(["\n", "\r\n", "\r"])
        text = f"A={value}{ending}{newline}B={value}{ending}"
        assert read(text) == {"A": value, "B": value}, text


@pytest.mark.parametrize("line", ['A="x"#note', "A='x'\t# note", "A\t=\tx", 'export  A = "x"\t'])
def test_white_space_is_free_around_a_value(line, caplog):
    assert read(f"{line}\nB # note\nC=  \nD=4") == {"A": "x", "B": None, "C": "", "D": "4"}
    assert not caplog.records


def test_a_comment_ends_with_its_line():
    assert read("A=a  b\n# note\nB=c \n  # note\nC=d #\nD=e") == {
        "A": "a  b",
        "B": "c",
        "C": "d",
        "D": "e",
    }


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_each_statement_keeps_its_text_and_its_line_number(newline):
    lines = [line + newline for line in ("A=a  b  # note", "B=c d  ", "# note", "C=e")]
    found = dotenv.parser.parse_stream(StringIO("".join(lines)))
    assert [tuple(one.original) for one in found] == list(zip(lines, range(1, 5), strict=True))
