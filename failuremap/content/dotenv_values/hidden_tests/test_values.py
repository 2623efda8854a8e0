"""What a .env file may hold, beyond the contract's words and spaces."""

import os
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


@pytest.mark.parametrize("bad", ["not a setting", 'B="closed" early', "B='never closed", "=5"])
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
