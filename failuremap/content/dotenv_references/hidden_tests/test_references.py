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
        ("A=a${X}\nX=x${A}", {}, "xa"),
        ("A=first\nA=last\nX=${A}", {}, "last"),
        ("A\nX=<${A:-spare}>", {}, "<>"),
        ("a=low\nA=high\nX=${a}${A}${outer}", {"OUTER": "o"}, "lowhigh"),
        ("É=ü\n1=one\nX=${É}${1}", {}, "üone"),
        ("A=a\nX=<${}${ A }>${A:b}", {}, "<>${A:b}"),
        ("X=${NONE:-a:-b}${NONE:-c}${NONE}", {}, "a:-bc"),
        ("A=a\nX=${NONE:-${A}}", {}, "${A}"),
        ("A=a\nX=$${A}\\${A}", {}, "$a\\a"),
        ("A=C:\\new\\1\nX=${A}", {}, r"C:\new\1"),
        ('A=" a "\r\nX="${A}\n${A}"\r\n', {}, " a \n a "),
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
@mock.patch.dict(os.environ, clear=True)
def test_the_options_still_apply(tmp_path, override):
    path = tmp_path / ".env"
    path.write_text("A=é\nB=${A}", encoding="utf-16")
    dotenv.load_dotenv(str(path), None, False, override, False, encoding="utf-16")
    assert os.environ == {"A": "é", "B": "${A}"}
    assert dotenv.dotenv_values(str(path), encoding="utf-16") == {"A": "é", "B": "é"}


@mock.patch.dict(os.environ, clear=True)
def test_one_call_leaves_no_trace_in_the_next():
    dotenv.dotenv_values(stream=StringIO("SECRET=s"))
    dotenv.load_dotenv(stream=StringIO("A=first"), override=True)
    dotenv.load_dotenv(stream=StringIO("A=second\nX=${A}${SECRET}"))
    assert os.environ == {"A": "first", "X": "first"}


@pytest.mark.parametrize("way", WAYS)
def test_a_chain_of_references_may_be_long(way):
    text = "V0=end\n" + "".join(f"V{n + 1}=${{V{n}}}\n" for n in range(150))
    assert read(way, text)["V150"] == "end"


@pytest.mark.parametrize("way", WAYS)
def test_a_bad_line_is_reported_once_and_the_others_are_read(way, caplog):
    assert read(way, "A=a\nnot a setting\nX=${A}") == {"A": "a", "X": "a"}
    assert len(caplog.records) == 1


@pytest.mark.parametrize("override", [False, True, None, 0, 1])
@pytest.mark.parametrize("interpolate", [False, True])
@mock.patch.dict(os.environ, {"A": "old", "EMPTY": "", "Z": "${A}"}, clear=True)
def test_override_and_interpolate_are_separate_choices(override, interpolate):
    text = StringIO("A=new\nEMPTY=full\nX=${A}\nBARE")
    dotenv.load_dotenv(stream=text, override=override, interpolate=interpolate)
    a, empty = ("new", "full") if override else ("old", "")
    assert os.environ == {"A": a, "EMPTY": empty, "X": a if interpolate else "${A}", "Z": "${A}"}
    assert not text.closed


@mock.patch.dict(os.environ, {"A": "old"}, clear=True)
def test_by_default_loading_keeps_the_environment():
    dotenv.load_dotenv(stream=StringIO("A=new\nX=${A}"))
    assert os.environ == {"A": "old", "X": "old"}


@mock.patch.dict(os.environ, clear=True)
def test_each_call_sees_the_file_and_the_environment_as_they_are(tmp_path):
    path = tmp_path / ".env"
    for word in ("one", "two"):
        os.environ["OUTER"] = word
        path.write_text(f"A={word}\nX=${{A}}/${{OUTER}}", encoding="utf-8")
        assert dotenv.dotenv_values(path) == {"A": word, "X": f"{word}/{word}"}
        dotenv.load_dotenv(path, override=True)
        assert os.environ["X"] == dotenv.get_key(path, "X") == f"{word}/{word}"


def test_a_missing_file_is_mentioned_only_on_request(tmp_path, caplog):
    caplog.set_level("INFO")
    for call, result in ((dotenv.load_dotenv, True), (dotenv.dotenv_values, {})):
        for verbose in (False, True):
            caplog.clear()
            assert call(tmp_path / "absent", verbose=verbose) == result
            assert len(caplog.records) == verbose


@mock.patch.dict(os.environ, {"A": "old"}, clear=True)
def test_the_class_keeps_its_arguments_and_its_values(tmp_path):
    path = tmp_path / ".env"
    path.write_text("B=é\nX=${B}", encoding="utf-16")
    assert dotenv.main.DotEnv(path, False, "utf-16", False).get("X") == "${B}"
    settings = dotenv.main.DotEnv(StringIO("B=b\nX=${A}${B}"))
    assert settings.get("X") == settings.dict()["X"] == "oldb"
    assert dotenv.main.DotEnv(StringIO("B=b\nX=${A}${B}")).set_as_environment_variables() is True
    assert os.environ == {"A": "old", "B": "b", "X": "oldb"}


def test_raw_values_keep_bare_names_and_the_last_of_two():
    found = dotenv.dotenv_values(None, StringIO("A=1\nB\nA=${B:-x}"), False, False)
    assert list(found.items()) == [("A", "${B:-x}"), ("B", None)]


def test_changing_a_file_leaves_its_references_as_written(tmp_path):
    path = tmp_path / ".env"
    path.write_text("A=a\nX=${A}\n", encoding="utf-8")
    dotenv.set_key(str(path), "A", "b")
    assert path.read_text(encoding="utf-8").endswith("\nX=${A}\n")


def test_a_name_without_a_value_does_not_hide_the_environment_when_loading():
    assert read("load", "A\nX=${A}", A="kept") == {"A": "kept", "X": "kept"}


def test_values_need_not_be_fit_for_the_environment():
    assert read("values", "'A=B'=a\0b\nX=${A=B}") == {"A=B": "a\0b", "X": "a\0b"}


@pytest.mark.parametrize("call", [dotenv.load_dotenv, dotenv.dotenv_values])
def test_an_unknown_option_is_refused(call):
    pytest.raises(TypeError, call, stream=StringIO(""), overide=True)
