"""Who gets which mark. Each hand-in is right, for a mark of 1, or untouched, for 0."""

import io
import zipfile

import openpyxl
import pytest

from failuremap.classroom.marks.sheets import Sheet
from tests.classroom.handing_in import graded, notebook, put, put_zip
from tests.classroom.test_roster import CANVAS, MOODLE, rows_of
from tests.support import RURAL, cli

WORK = {1: notebook("fixed"), 0: notebook()}
NEW = "Debugging workshop"


def grade(folder, roster, hand_ins, *flags):
    """`hand_ins` has each one's name, up to the learner's own file, with the mark it earns."""
    put_zip(folder / "in.zip", {f"{name}n.ipynb": WORK[mark] for name, mark in hand_ins.items()})
    path = put(folder / "list.csv", roster.encode() if isinstance(roster, str) else roster)
    return cli("grade", folder / "in.zip", "--roster", path, "--lessons", RURAL, *flags)


def changes(folder, roster):
    """The cells that differ, by line and heading."""
    before = rows_of(roster)
    after = rows_of((folder / "list-marks.csv").read_text(encoding="utf-8-sig"))
    return {
        (line, after[0][column] if line > 1 else ""): cell
        for line, (old, new) in enumerate(zip(before, after, strict=True), 1)
        for column, cell in enumerate(new)
        if cell != "".join(old[column : column + 1])
    }


def marks(folder, roster):
    found = changes(folder, roster).items()
    return {line: cell for (line, _), cell in found if cell != NEW}


def moodle(*names):
    return [f"{name}_assignsubmission_file/" for name in names]


def worksheet(headings, *rows):
    tail = "Grade,Maximum Grade,Grade can be changed,Last modified (submission)"
    return "\n".join([f"Identifier,{headings},{tail}", *(f"{row},,1.00,Yes,-" for row in rows)])


def german(headings, *rows):
    tail = "Bewertung,Bestwertung,Bewertung kann geändert werden,Zuletzt geändert (Abgabe)"
    return "\n".join([f"ID,{headings},{tail}", *(f'{row},,"1,00",Ja,-' for row in rows)])


def canvas(*rows):
    return "\n".join(["Student,ID,Section,Lab (7)", "    Points Possible,,,1", *rows])


GROUPS = ("1,Ada Ash,Sent,Group B", "2,Bo Birch,Sent,Group A", "3,Cy Cedar,Sent,Group B")
NUMBERS = "Name,Student number\nLearner A,102\nLearner B,205\n"
TIME = "2026-01-30-20-30-10"

# A roster, the hand-ins that earn 1 and 0, and the marks by line.
SETTLED = {
    "groups": (
        worksheet("Full name,Status,Group", *(f"Participant {row}" for row in GROUPS)),
        moodle("Group A_1", "Group B_2"),
        {2: "0", 3: "1", 4: "0"},
    ),
    "groups in German": (
        german("Name,Status,Gruppe", *(f"Teilnehmer/in{row}" for row in GROUPS)),
        moodle("Group A_1", "Group B_2"),
        {2: "0", 3: "1", 4: "0"},
    ),
    "a folder for each member of a group": (
        worksheet("Full name,Status,Group", *(f"Participant {row}" for row in GROUPS)),
        moodle("Group B-Ada Ash_1", "Group A-Bo Birch_2"),
        {2: "1", 3: "0"},
    ),
    "groups with similar names, and the default group": (
        worksheet(
            "Full name,Status,Group",
            "Participant 1,Ada Ash,Sent,Team 1.1",
            "Participant 2,Bo Birch,Sent,Team 11",
            "Participant 3,Cy Cedar,Sent,Default group",
        ),
        moodle("Team 11_1", "Default group"),
        {3: "1", 4: "0"},
    ),
    "teams on a list": (
        "Name,Team\nAda Ash,2\nBo Birch,1\nCy Cedar,2",
        ["Team 1/", "team-2/"],
        {2: "0", 3: "1", 4: "0"},
    ),
    "another system's number": (NUMBERS, ["learnerb_102_9002_"], {3: "1"}),
    "Moodle's number on a list": (NUMBERS, moodle("Learner B_102"), {3: "1"}),
    "Brightspace's number": (NUMBERS, ["102-9 - Learner B - Sep 20, 2026 1035 PM/"], {3: "1"}),
    "a column that names prove to be Canvas's ids": (
        "Name,ID\nAda Ash,11\nBo Birch,12\nCyril Cedar,13",
        ["cedarcy_13_9_", "ashada_11_7_", "birchbo_12_8_"],
        {2: "0", 3: "0", 4: "1"},
    ),
    "combining marks": (
        canvas('"ใจดี, สมศักดิ์",101,A,', '"İnce, Işıl",102,A,'),
        ["ใจดีสมศักดิ์_101_9001_", "i\u0307nceişıl_102_9002_"],
        {3: "1", 4: "0"},
    ),
    "combining marks by name": (
        "Name\nสมศักดิ์ ใจดี\nIşıl İnce",
        ["ใจดีสมศักดิ์_101_9001_", "i\u0307nceişıl_102_9002_"],
        {2: "1", 3: "0"},
    ),
    "a name that ends in a number, and a file that begins with one": (
        canvas('"Ash, Ada",102,A,', '"Birch, Bo",103,A,', '"Cedar, Cy",104,A,'),
        ["team_1_102_9002_", "birchbo_103_104_20261234_", "lab_1_104_9004_"],
        {3: "1", 4: "0", 5: "0"},
    ),
    "blind marking in German": (
        german("Status", "Teilnehmer/in501,Abgegeben", "Teilnehmer/in502,Zur Bewertung abgegeben"),
        moodle("Teilnehmerin_502", "Teilnehmerin_501"),
        {2: "0", 3: "1"},
    ),
    "Blackboard in Chinese": (
        "姓,名,用户名\n李,一,li1\n王,二,wang2",
        [f"作业 1_wang2_尝试_{TIME}_", f"作业 1_li1_尝试_{TIME}_"],
        {2: "0", 3: "1"},
    ),
    "NetID": ("Name,NetID\nAda Ash,aa1\nBo Birch,bb2", ["bb2/", "aa1/"], {2: "0", 3: "1"}),
    "Student No.": ("Name,Student No.\nA,0071\nB,0072", ["72/", "71/"], {2: "0", 3: "1"}),
    "an unknown heading": ("Wer,Matrikel\nA,5071\nB,5072", ["5072/", "5071/"], {2: "0", 3: "1"}),
    "Course ID": ("Course ID,Student ID\n40,71\n40,72", ["72/", "71/"], {2: "0", 3: "1"}),
    "no header": (
        "Ada Ash,aa1\nBo Birch,bb2\nEsmail Elm,ee3\nIda Email,ie4",
        ["aa1/", "ee3/", "ie4/"],
        {1: "1", 3: "0", 4: "0"},
    ),
    "names under unknown headings": (
        "Nachname,Vorname,Fach,Nr\nAsh,Ada,Kunst,71\nBirch,Bo,Physik,72",
        ["Bo Birch/", "ash_ada/"],
        {2: "0", 3: "1"},
    ),
    "a partner's id": ("NetID,Partner\naa1,bb2\nbb2,aa1", ["bb2/", "aa1/"], {2: "0", 3: "1"}),
    "a preferred name for some": (
        "First name,Preferred name,Last name\nAda,,Ash\nRobert,Bo,Birch",
        ["Robert Birch/", "Ada Ash/"],
        {2: "0", 3: "1"},
    ),
    "names among other words, without their initials": (
        'Student\n"Ash, Ada M."\n"Birch, Bo"',
        ["lab3_bo_birch/", "Ash-Ada Lab 3/"],
        {2: "0", 3: "1"},
    ),
    "a zipped folder of files": (
        "学号,姓名\n20260071,李明\n20260072,李明",
        ["作业/20260072李明", "作业/李明-20260071-"],
        {2: "0", 3: "1"},
    ),
    "profiles": (
        "Name,GitHub\nA,@Ada\nB,https://example.org/bo",
        ["lab-bo/", "lab-ada/"],
        {2: "0", 3: "1"},
    ),
    "clones": (
        "Name,GitHub\nA,ada-a\nB,bo",
        ["debug-1-bo/", "debug-1-ada-a/"],
        {2: "0", 3: "1"},
    ),
    "an id inside a name": (
        "Name,ID\nAda Ash,20260071\nAda Ash,20260072",
        ["Ash_20260072/", "20260071 Ada Ash/"],
        {2: "0", 3: "1"},
    ),
}


@pytest.mark.parametrize("roster, names, expected", SETTLED.values(), ids=SETTLED)
def test_each_mark_goes_to_its_owner(tmp_path, roster, names, expected):
    result = grade(tmp_path, roster, {name: int(name == names[0]) for name in names})
    assert result.exit_code < 2, result.stderr
    assert marks(tmp_path, roster) == expected
    assert result.stderr.count("Matched by") == len(names)


# A roster, one hand-in, the flag and value that settle it, and the line that then gets the mark.
DOUBTFUL = {
    "numbers alone": ("ID\n102\n205", "learnerb_102_9002_", "--id-column", "ID", 2),
    "namesakes": ("Name\nBo Birch\nBo Birch", "Bo Birch/", "--match", "Bo Birch=line 3", 3),
    "one id twice": ("Name,ID\nA,71\nB,71\nC,72", "71/", "--match", "71=B", 3),
    "two columns": ("Own,Buddy\naa1,bb2\nbb2,aa1", "bb2/", "--id-column", "own", 3),
    "a count of the rows": ("No.,Name\n1,Ada\n2,Bo", "2/", "--id-column", "No.", 3),
    "two names": (
        "Name\nAda Ash\nBo Elm",
        "Ada Ash, Bo Elm/",
        "--match",
        "Ada Ash, Bo Elm=Bo Elm",
        3,
    ),
    "a longer name": (
        "Name\nAnn Lee\nBo Elm",
        "Mary Ann Lee/",
        "--match",
        "Mary Ann Lee=Bo Elm",
        3,
    ),
    "a name with another id": (
        "Name,ID\nBo Elm,50071",
        "Bo Elm 50099/",
        "--match",
        "Bo Elm 50099=50071",
        2,
    ),
    "a first or a last name": ("First,Last\nLee,Ash\nBo,Lee", "lee/", "--match", "lee=Bo Lee", 3),
    "a score": ("Name,Quiz\nAda,7\nBo,9", "7/", "--match", "7=Bo", 3),
    "Canvas's own id": (canvas("A,102,S,", "B,103,S,"), "102/", "--id-column", "ID", 3),
    "the id of one and the name of another": (
        canvas('"Ash, Ada",11,A,', '"Birch, Bo",12,A,'),
        "birchbo_11_9_",
        "--match",
        "birchbo=12",
        4,
    ),
    "a group that the worksheet lacks": (
        worksheet("Full name,Status", "Participant 1,Ada A,Sent", "Participant 2,Bo B,Sent"),
        *moodle("Group A_1"),
        "--match",
        "Group A=Bo B",
        3,
    ),
    "a tutorial group": ("Login,Group\nada,ada\nbo,ada", "ada/", "--match", "ada=line 2", 2),
}


@pytest.mark.parametrize("roster, name, flag, value, line", DOUBTFUL.values(), ids=DOUBTFUL)
def test_a_doubt_costs_a_question_and_writes_no_mark(tmp_path, roster, name, flag, value, line):
    asked = grade(tmp_path, roster, {name: 1})
    assert asked.exit_code == 2 and flag in asked.stderr and not marks(tmp_path, roster)
    assert grade(tmp_path, roster, {name: 1}, flag, value).exit_code < 2
    assert marks(tmp_path, roster) == {line: "1"}


def test_two_hand_ins_of_one_person_count_only_once_they_are_said_to_be(tmp_path):
    roster, hand_ins = "Name,ID\nAda Ash,71\nBo Birch,72", {"71/": 0, "Ada Ash/": 1, "72/": 1}
    assert grade(tmp_path, roster, hand_ins).exit_code == 2
    assert marks(tmp_path, roster) == {3: "1"}
    for second, mark in (("Ada Ash=", "0"), ("Ada Ash=71", "1")):
        result = grade(tmp_path, roster, hand_ins, "--match", "71=71", "--match", second)
        assert result.exit_code < 2 and marks(tmp_path, roster) == {2: mark, 3: "1"}


def test_a_namesake_who_left_the_class_does_not_mark_an_absentee(tmp_path):
    roster = "Name,ID\nAda Ash,11\nBo Birch,12\nCy Cedar,13"
    hand_ins = dict.fromkeys(["ashada_11_7_", "birchbo_55_8_", "cedarcy_13_9_"], 1)
    assert grade(tmp_path, roster, hand_ins).exit_code == 2
    assert marks(tmp_path, roster) == {2: "1", 4: "1"}


def test_a_hand_in_that_cannot_be_read_is_left_to_the_instructor(tmp_path, monkeypatch):
    monkeypatch.setitem(WORK, "damaged", b"{")
    result = grade(tmp_path, "Name\nAda\nBo", {"Ada/": "damaged", "Bo/": 0})
    assert marks(tmp_path, "Name\nAda\nBo") == {3: "0"} and "unmarked: Ada" in result.stderr


@pytest.mark.parametrize("flags", [("--match", "x=71"), ("--match", "71=x"), ("--id-column", "x")])
def test_a_mistyped_answer_is_refused(tmp_path, flags):
    result = grade(tmp_path, "Name,ID\nAda Ash,71", {"71/": 1}, *flags)
    assert result.exit_code == 2 and flags[0] in result.stderr and not result.stdout


@pytest.mark.parametrize("first, second", [("aa123", "bb456"), ("stu123", "stu456")])
@pytest.mark.parametrize("title, last", [("Attendance (%)", 90), ("Enrolled (year)", 2026)])
def test_a_sheet_that_only_looks_like_moodles_gets_a_new_column(
    tmp_path, first, second, title, last
):
    roster = (
        f"Username,Name,Email,Quiz 1,Credits,Quiz 2,{title}\n"
        f"{first},Ada Ash,a@example.org,7,15,8,{last}\n"
        f"{second},Bo Birch,b@example.org,6,15,9,{last}"
    )
    grade(tmp_path, roster, {f"{first}/": 1})
    assert changes(tmp_path, roster) == {(1, ""): NEW, (2, NEW): "1"}


def test_our_own_column_is_not_written_over_unasked(tmp_path):
    roster = f"Name,{NEW}\nAda Ash,0.5"
    grade(tmp_path, roster, {"Ada Ash/": 1})
    assert changes(tmp_path, roster) == {(1, ""): f"{NEW} 2", (2, f"{NEW} 2"): "1"}
    grade(tmp_path, roster, {"Ada Ash/": 1}, "--column", NEW)
    assert changes(tmp_path, roster) == {(2, NEW): "1"}


@pytest.mark.parametrize(
    "sheet, row, late",
    [
        (worksheet, "Participant 1,Ada Ash,Draft (not submitted) - Assignment is overdue", True),
        (german, "Teilnehmer/in1,Ada Ash,Entwurf (nicht abgegeben) - überfällig", None),
    ],
)
def test_a_draft_is_judged_and_left_unmarked(tmp_path, sheet, row, late):
    roster = sheet("Full name,Status", row)
    assert "(draft)" in grade(tmp_path, roster, {moodle("Ada Ash_1")[0]: 1}).stdout
    assert not marks(tmp_path, roster)
    (line,) = graded(tmp_path / "in.zip", "--roster", tmp_path / "list.csv").values()
    assert (line["passed"], line["draft"], line["late"]) == (True, True, late)


@pytest.mark.parametrize(
    "roster",
    [
        canvas("Ada Ash,11,A,", "Test Student,99,A,"),
        "LastName,FirstName,ID,SIS Login ID,Section\nAsh,Ada,11,a,A\nStudent,Test,99,b,A",
        f"Student,ID,SIS Login ID,Section\nAda Ash,11,a,A\nTestteilnehmer,99,{'0f' * 20},A",
    ],
)
def test_canvass_test_student_is_no_absentee(tmp_path, roster):
    result = grade(tmp_path, roster, {"ashada_11_9_": 1})
    assert result.exit_code == 0 and "Test" not in result.stdout


def test_blackboard_and_brightspace_get_their_gradebooks_back(tmp_path):
    roster = "Last Name,First Name,Username,Lab [Total Pts: 20 Score] |5\nAsh,Ada,aa1,Needs Grading"
    grade(tmp_path, roster, {f"Lab_aa1_attempt_{TIME}_": 1}, "--column", "Lab")
    assert marks(tmp_path, roster) == {2: "20"}
    roster = "Username,Last Name,First Name,End-of-Line Indicator\n#aa1,Ash,Ada,#"
    grade(tmp_path, roster, {"11-9 - Ada Ash - Sep 20, 2026 1035 PM/": 1})
    rows = rows_of((tmp_path / "list-marks.csv").read_text(encoding="utf-8"))
    assert [row[3:] for row in rows] == [
        [f"{NEW} Points Grade", "End-of-Line Indicator"],
        ["1", "#"],
    ]


def as_xlsx(rows):
    workbook, saved = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        workbook.active.append(row)
    workbook.create_sheet("Notes").append(["Keep me"])
    workbook.save(saved)
    return saved.getvalue()


def test_a_workbook_gets_its_marks_as_numbers_and_keeps_the_rest(tmp_path):
    rows = [["Class list"], [], ["Name", "ID"], ["Zoë", 71.0, "=B4*2"], ["Bo", "0072"], ["Cy", 73]]
    grade(tmp_path, as_xlsx(rows), {"71/": 1, "72/": 0})
    workbook = openpyxl.load_workbook(tmp_path / "list-marks.xlsx")
    assert list(workbook.active.values)[2:] == [
        ("Name", "ID", None, NEW),
        ("Zoë", 71, "=B4*2", 1),
        ("Bo", "0072", None, 0),
        ("Cy", 73, None, None),
    ]
    assert workbook["Notes"]["A1"].value == "Keep me"


@pytest.mark.parametrize(
    "roster, name, cell, mark",
    [(CANVAS, "ashada_11_9_", "I4", 1), (MOODLE, *moodle("Ada Ash_11"), "E2", 100)],
    ids=["canvas", "moodle"],
)
def test_a_platforms_export_may_be_a_workbook(tmp_path, roster, name, cell, mark):
    grade(tmp_path, as_xlsx(rows_of(roster)), {name: 1})
    assert openpyxl.load_workbook(tmp_path / "list-marks.xlsx").active[cell].value == mark


def test_a_workbook_that_unpacks_to_too_much_is_refused(tmp_path):
    data = io.BytesIO(as_xlsx([["Ada"]]))
    with zipfile.ZipFile(data, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding", bytes(20_000_001))
    result = grade(tmp_path, data.getvalue(), {"Ada/": 1})
    assert result.exit_code == 2 and "20,000,000" in result.stderr


def test_matching_grows_with_the_class(tmp_path, monkeypatch):
    looks, cell = [], Sheet.cell
    monkeypatch.setattr(Sheet, "cell", lambda *given: looks.append(1) or cell(*given))
    counts = []
    for size in (20, 80):
        roster = "Name,ID\n" + "".join(f"Learner {n},s{n}\n" for n in range(size))
        grade(tmp_path, roster, {f"s{n}/": 0 for n in range(size)})
        assert len(marks(tmp_path, roster)) == size
        counts.append(len(looks))
        looks.clear()
    assert counts[1] < 5 * counts[0]
