import csv
import io

import pytest

from failuremap.classroom.marks.roster import read_roster
from failuremap.classroom.platforms import PLATFORMS
from tests.classroom.handing_in import graded, notebook, put, put_all, put_zip
from tests.support import PATHS, RURAL, cli

RIGHT, WRONG = notebook("fixed"), notebook("attempt")
READERS = [platform.roster for platform in PLATFORMS]

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Debugging (8),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,15.00,(read only)
"Ash, Ada",11,0071,ada@example.org,A,4.00,,80.00
"Birch, Bo",12,0072,bo@example.org,A,,,
"Birch, Bo",13,0073,bo2@example.org,A,,,
"Cedar, Zoë",14,0074,zoe@example.org,A,,EX,
"Student, Test",99,,abc,A,,,
"""
MOODLE = """\
Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Grade can be changed",\
"Last modified (submission)","Last modified (grade)","Feedback comments"
"Participant 11","Ada Ash",ada@example.org,"Submitted for grading - 2 hours late",,100.00,Yes,-,-,
"Participant 12","Bo Birch",bo@example.org,"Submitted for grading",,100.00,Yes,-,-,"- so
far"
"Participant 13","Cy Cedar",cy@example.org,"No submission",,100.00,Yes,-,-,
"Participant 14","Zoë Dale",zoe@example.org,"Submitted for grading",50.00,100.00,No,-,-,
"""
GERMAN = """\
ID;Vollständiger Name;Status;Bewertung;Bestwertung;Bewertung kann geändert werden;Geändert (Abgabe)
Teilnehmer/in11;Ada Ash;Abgegeben;;15,00;Ja;-
Teilnehmer/in12;Bo Birch;Abgegeben;;15,00;Ja;-
"""
PLAIN = "Name,Student ID,Email\nAda Ash,0071,ada@example.org\nZoë Dale,0072,zoe@example.org\n"


def rows_of(text, separator=","):
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))


def round_trip(tmp_path, members, roster, *flags):
    put_zip(tmp_path / "download.zip", members)
    path = put(tmp_path / "roster.csv", roster.encode())
    arguments = ["--roster", path, "--lessons", RURAL, "--lessons", PATHS, *flags]
    result = cli("grade", tmp_path / "download.zip", *arguments)
    assert path.read_bytes() == roster.encode()
    marks = tmp_path / "roster-marks.csv"
    return result, marks.read_bytes().decode("utf-8-sig") if marks.exists() else None


def test_marks_go_back_into_a_canvas_gradebook(tmp_path):
    members = {
        "ashada_LATE_11_1_n.ipynb": RIGHT,
        "birchbo_13_2_n.ipynb": WRONG,
        "cedarzoë_14_3_n.ipynb": RIGHT,
        "birchbo_55_4_n.ipynb": RIGHT,
    }
    result, marks = round_trip(tmp_path, members, CANVAS, "--column", "debugging")
    expected = rows_of(CANVAS)
    expected[3][6], expected[5][6] = "7.5", "0"
    assert result.exit_code == 2 and rows_of(marks) == expected
    assert "left unmarked: Birch, Bo (12)\n" in result.stderr
    assert "birchbo (55)=WHO" in result.stderr
    assert "left unmarked: Cedar, Zoë\n" in result.stderr
    assert "Ash, Ada: passed 1 of 2 (late)" in result.stdout


def test_no_other_assignments_marks_are_overwritten_unasked(tmp_path):
    members = {"ashada_11_1_n.ipynb": RIGHT}
    rows = rows_of(round_trip(tmp_path, members, CANVAS)[1])
    assert [row[:-1] for row in rows] == rows_of(CANVAS)
    assert [row[-1] for row in rows[:5]] == ["Debugging workshop", "", "2", "1", ""]
    result, _ = round_trip(tmp_path, members, CANVAS, "--column", "Debuging")
    assert result.exit_code == 2 and "Quiz (7); Debugging (8)" in result.stderr


def test_marks_go_back_into_a_moodle_worksheet(tmp_path):
    people = {"Ada Ash_11": RIGHT, "Bo Birch_12": WRONG, "Team Red_13": RIGHT, "Zoë Dale_14": WRONG}
    members = {f"{name}_assignsubmission_file/n.ipynb": work for name, work in people.items()}
    result, marks = round_trip(tmp_path, members, MOODLE, "--csv", tmp_path / "all.csv")
    expected = rows_of(MOODLE)
    expected[1][4], expected[2][4] = "50", "0"
    assert rows_of(marks) == expected and "Team Red=WHO" in result.stderr
    table = csv.DictReader((tmp_path / "all.csv").read_text(encoding="utf-8-sig").splitlines())
    assert [(row["id"], row["late"], row[f"{RURAL} status"]) for row in table][:3] == [
        ("11", "yes", "passed"),
        ("12", "no", "failed"),
        ("13", "", "missing"),
    ]


def test_a_worksheet_in_another_language_keeps_its_decimal_comma(tmp_path):
    _, marks = round_trip(tmp_path, {"Ada Ash_11_assignsubmission_file/n.ipynb": RIGHT}, GERMAN)
    assert [row[3] for row in rows_of(marks)] == ["Bewertung", "7,5", ""]


def test_one_platforms_numbers_never_match_anothers(tmp_path):
    result, marks = round_trip(tmp_path, {"elmeve_11_1_n.ipynb": RIGHT}, MOODLE)
    assert rows_of(marks) == rows_of(MOODLE) and "elmeve=WHO" in result.stderr


@pytest.mark.parametrize("folder", ["71", "ADA", "ada@example.org", "Ash, Ada", "ada_ash"])
def test_a_plain_list_matches_by_any_id_or_else_by_name(tmp_path, folder):
    result, marks = round_trip(tmp_path, {f"{folder}/n.ipynb": RIGHT}, PLAIN)
    assert [row[-1] for row in rows_of(marks)] == ["Debugging workshop", "1", ""]
    assert ("Matched by name" in result.stderr) == ("ash" in folder.lower())


def test_those_who_handed_in_nothing_are_listed(tmp_path):
    put_all(tmp_path, {"in/Ada Ash/n.ipynb": RIGHT, "list.txt": b"Ada Ash\nBo Birch\n"})
    found = graded(tmp_path / "in", "--roster", tmp_path / "list.txt")
    assert found["Bo Birch", None]["reason"] == "Nothing was handed in."
    flags = ("--roster", tmp_path / "list.txt", "--hide-names", "--html", tmp_path / "r")
    output = cli("grade", tmp_path / "in", *flags).output
    assert "Birch" not in output + (tmp_path / "r").read_text(encoding="utf-8")


def saved_with(separator, text):
    written = io.StringIO()
    csv.writer(written, delimiter=separator).writerows(rows_of(text))
    return written.getvalue()


@pytest.mark.parametrize("text", [CANVAS, MOODLE, PLAIN], ids=["canvas", "moodle", "plain"])
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: saved_with(";", text).encode("cp1252"),
        lambda text: saved_with("\t", text).encode("utf-16"),
        lambda text: f"sep=;\r\n{saved_with(';', text)}".encode(),
        lambda text: f"Student list,,\n,,\n{text},,\n\n".replace("\n", "\r").encode(),
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(tmp_path, text, save):
    def people(data):
        roster = read_roster(put(tmp_path / "roster.csv", data), READERS)
        return roster.platform, [(one.name, one.id) for one in roster.members]

    assert people(save(text)) == people(text.encode())


@pytest.mark.parametrize("name", ["Zoë Lôgô", "爱溉钧", "Tafu 👨‍🔬", "Ada\0Ash"])
def test_utf_8_is_never_taken_for_another_encoding(tmp_path, name):
    assert read_roster(put(tmp_path / "list.txt", name.encode()), READERS).members[0].name == name


def test_a_worksheets_columns_may_stand_in_any_order(tmp_path):
    text = io.StringIO()
    csv.writer(text).writerows(row[::-1] for row in rows_of(MOODLE))
    members = {"Ada Ash_11_assignsubmission_file/n.ipynb": RIGHT}
    assert rows_of(round_trip(tmp_path, members, text.getvalue())[1])[1][-5] == "50"


@pytest.mark.parametrize(
    "roster, told",
    [
        ("PK\x03\x04", "no readable .xlsx"),
        ("", "lists no one"),
        (PLAIN.replace("0071", "2.02601E+11"), "line 2: a spreadsheet has rounded"),
        (PLAIN + '"Eve', "line 4: is not valid CSV"),
        (MOODLE.replace("Maximum Grade", "Scale"), "gives no maximum grade"),
        (MOODLE.replace("100.00,No", "#REF!,No"), "line 6: the maximum grade"),
    ],
)
def test_an_unusable_roster_names_the_cause(tmp_path, roster, told):
    result, marks = round_trip(tmp_path, {"ada/n.ipynb": RIGHT}, roster)
    assert result.exit_code == 2 and told in result.stderr and marks is None
