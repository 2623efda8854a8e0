"""References, and the rest of what loading a file does to the environment."""

import os
from io import StringIO
from unittest import mock

import dotenv
import pytest

WAYS = ["load", "override", "values"]


def read(way, text, **environment):
    with mock.patch.dict(os.environ, environment, clear=True):
        if way == "values":
            return dict(dotenv.dotenv_values(stream=StringIO(text)))
        assert dotenv.load_dotenv(stream=StringIO(text), override=way == "override") is True
        return dict(os.environ)


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    ("text", "environment", "value"),
    [
        ("X=${OUTER}/${OUTER}", {"OUTER": "o"}, "o/o"),
        ("X=${OUTER}", {"OUTER": r"C:\new\1\g<0>"}, r"C:\new\1\g<0>"),
        ("X=${OUTER}", {"OUTER": "${INNER}", "INNER": "i"}, "${INNER}"),
        ("X=${OUTER:-spare}", {"OUTER": ""}, ""),
        ("A=\nX=${A:-spare}", {}, ""),
        ("A\nX=<${A}>", {}, "<>"),
        ("X=${NONE:-http://host:80/a b}", {}, "http://host:80/a b"),
        ("X=<${NONE}${NONE:-}>", {}, "<>"),
        ("X=<${LATER}>\nLATER=l", {}, "<>"),
        ("X=<${X}>", {}, "<>"),
        ("A=a\nX=$A $$ 5$ {A} %s ${A", {}, "$A $$ 5$ {A} %s ${A"),
        ("DB_HOST_2=h\nA.B-C=i\nX=${DB_HOST_2}${A.B-C}", {}, "hi"),
        ('A=a\nAB=b\nX="${AB} ${A}"', {}, "b a"),
        ("A=a\nX='${A}'", {}, "a"),
        ("A=a\nB=${A}b\nC=${B}c\nexport X=${C}d", {}, "abcd"),
        ("A=${OUTER}\nX=${A}", {"OUTER": "${INNER}", "INNER": "i"}, "${INNER}"),
        ("X=first\nX=last", {}, "last"),
    ],
)
def test_a_reference_is_filled_in_once(way, text, environment, value):
    assert read(way, text, **environment)["X"] == value


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(("outside", "inside"), [("old", "new"), ("", "new"), ("old", "")])
def test_the_same_side_wins_in_a_reference(way, outside, inside):
    found = read(way, f"DB_1={inside}\nX=<${{DB_1:-spare}}>", DB_1=outside)
    winner = outside if way == "load" else inside
    assert (found["DB_1"], found["X"]) == (winner, f"<{winner}>")


@pytest.mark.parametrize(("way", "value"), [("load", "a"), ("override", "a:b"), ("values", "a:b")])
def test_a_setting_can_extend_the_environment(way, value):
    assert read(way, "DIRS=${DIRS}:b", DIRS="a")["DIRS"] == value


@pytest.mark.parametrize("way", WAYS)
def test_a_later_line_does_not_hide_the_environment(way):
    assert read(way, "X=${HOST}\nHOST=new", HOST="old")["X"] == "old"


@pytest.mark.parametrize("way", ["load", "override"])
def test_a_name_without_a_value_sets_nothing(way):
    assert read(way, "A\nB\nC=c", A="kept", Z="z") == {"A": "kept", "C": "c", "Z": "z"}


def test_values_are_those_of_the_file_in_its_order():
    assert list(read("values", "B=1\nA\nC=${Z}", Z="z").items()) == [
        ("B", "1"),
        ("A", None),
        ("C", "z"),
    ]


@mock.patch.dict(os.environ, {"A": "old"}, clear=True)
def test_reading_leaves_the_environment_alone(tmp_path):
    path = tmp_path / ".env"
    path.write_text("A=new\nB=b\nC=${B}c", encoding="utf-8")
    assert dotenv.dotenv_values(str(path))["C"] == dotenv.get_key(str(path), "C") == "bc"
    assert dotenv.get_key(str(path), "A") == "new"
    assert os.environ == {"A": "old"}


@pytest.mark.parametrize("override", [False, True])
@mock.patch.dict(os.environ, {}, clear=True)
def test_the_options_still_apply(tmp_path, override):
    path = tmp_path / ".env"
    path.write_text("A=é\nB=${A}", encoding="utf-16")
    dotenv.load_dotenv(str(path), None, False, override, False, encoding="utf-16")
    assert os.environ == {"A": "é", "B": "${A}"}
    assert dotenv.dotenv_values(str(path), encoding="utf-16") == {"A": "é", "B": "é"}


@mock.patch.dict(os.environ, {}, clear=True)
def test_one_call_leaves_no_trace_in_the_next():
    dotenv.dotenv_values(stream=StringIO("SECRET=s"))
    dotenv.load_dotenv(stream=StringIO("A=first"), override=True)
    dotenv.load_dotenv(stream=StringIO("A=second\nX=${A}${SECRET}"))
    assert os.environ == {"A": "first", "X": "first"}
