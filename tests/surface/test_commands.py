"""Commands, flags, exit codes, JSON keys and CSV columns. Later releases may add to each."""

import csv
import json

import click
import pytest

import failuremap
from failuremap.cli import main
from tests.support import ROOT, cli, json_lines
from tests.surface.samples import (
    ATTEMPT,
    BOXES,
    BROKEN,
    MEDIAN,
    RAISES,
    RIGHT,
    assert_keys,
    write,
    write_notebook,
    write_record,
)

# "=" marks an option that takes a value, and "*" one that may be repeated too.
COMMANDS = {
    "start": "",
    "init": "",
    "list": "--json",
    "status": "--kinds --json",
    "reset": "",
    "restore": "",
    "check": "--json --timeout=",
    "sources": "-o= --output=",
    "fetch": "",
    "doctor": "",
    "verify": "--json --timeout=",
    "import": "--into= --category* --id* --text* --list --limit=",
    "export": "-o= --output=",
    "split": "--test= --seed= -o= --output=",
    "workshop": "--topic= --minutes= -o= --output=",
    "site": "-o= --output= --serve --port=",
    "grade": "--json --html= --csv= --hide-names --lessons* --timeout= --roster= --column= "
    "--feedback=",
    "new": "--lesson= --repo= --broken= --fixed= --attempt= --test=",
    "audit": "--quick",
    "ci": "--update",
    "build": "--check",
}

CALLS = """\
start
start . --no-browser --port=8899
init .
list
status
status .
reset lesson
reset lesson .
restore .
restore . .
check lesson one.py
check lesson one.py two.py
sources lesson -o .
fetch
fetch one two
doctor
verify one two
import one two --into .
export -o .
export one two -o .
split one two --test 0.2 -o .
workshop -o .
workshop one two -o .
site
site . -o . --serve
grade .
new folder
ci . .
audit
audit .
build
"""

LESSONS = """
address-left-long backup-never-runs busy-room-looks-free cache-never-full
download-never-finishes early-rent-collection empty-genre-page endless-reinstall
enormous-card-charge export-comes-up-short fallback-never-arrives favourite-goes-missing
free-items-load-slowly free-slot-refused invoice-totals-disagree job-runs-off-beat
late-renewal-date listed-but-not-found mangled-street-name missing-friday-report
nightly-wins-again odd-knight-move one-cent-short one-extra-row one-letter-too-many
phantom-cycle queued-jobs-vanish replay-stops-early same-page-again setting-springs-back
shifted-columns small-files-refused stuck-on-beta ticket-not-recognised two-groups-one-room
undeliverable-mail update-never-offered vanishing-replies vanishing-timesheet-hours
winter-signup-crash wrong-column-values wrong-end-served wrong-knight-moves wrong-search-results
"""


def command(name):
    return main.get_command(click.Context(main), name)


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_keeps_its_flags(name):
    options = {flag: option for option in command(name).params for flag in option.opts}
    for flag in COMMANDS[name].split():
        option = options[flag.rstrip("=*")]
        assert option.is_flag == (flag[-1] not in "=*"), flag
        assert option.multiple or not flag.endswith("*"), flag
    assert cli(name, "--help").exit_code == 0


@pytest.mark.parametrize("call", CALLS.splitlines())
def test_a_command_takes_its_arguments_and_needs_no_more(call):
    name, *arguments = call.split()
    assert command(name).make_context(name, arguments).args == []


def test_version():
    assert failuremap.__version__ in cli("--version").stdout


@pytest.mark.parametrize(
    "call",
    [
        "no-such-command",
        "list --no-such-flag",
        "status absent",
        "check no-such-lesson absent.py",
        "check undeliverable-mail absent.py",
        "reset no-such-lesson .",
        "verify absent.json",
        "import absent.json --into out",
        "export no-such-lesson -o out",
        "split absent.json --test 0.2 -o out",
        "workshop no-such-lesson -o out",
        "site absent -o out",
        "grade absent",
        "audit .",
    ],
)
def test_unusable_input_exits_with_2(call, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cli(*call.split()).exit_code == 2


def test_list_keeps_its_keys_ids_and_notebooks():
    result = cli("list", "--json")
    assert result.exit_code == 0
    rows = {row["id"]: row for row in json.loads(result.stdout)}
    assert len(set(LESSONS.split())) == 44
    for name in LESSONS.split():
        assert_keys(rows[name], title=str, category=str, evaluation_group=str, record=str | None)
        assert_keys(rows[name], difficulty=int, minutes=int)
        assert_keys(rows[name], track=str, files=list, on_path=bool, teaches=list)
        assert rows[name]["notebook"] == f"{name}.ipynb"
        assert (ROOT / "notebooks" / f"{name}.ipynb").is_file()
    assert (ROOT / "notebooks" / "00-start.ipynb").is_file()


def test_status(workbook):
    def status(*flags):
        result = cli("status", workbook, "--json", *flags)
        assert result.exit_code == 0
        answer = json.loads(result.stdout)
        return answer["continue"], {row["id"]: row for row in answer["lessons"]}

    new = {"state": "new", "solved": None, "hints": 0, "kind": None}
    new |= {"recheck": False, "latest_check_failed": False}
    assert status()[1][BOXES].items() >= new.items()
    assert status("--kinds")[1][BOXES]["kind"] == "boundary"
    lesson = failuremap.open_lesson(BOXES, workbook)
    lesson.hint()
    lesson.check(ATTEMPT)
    begun = new | {"state": "begun", "hints": 1, "latest_check_failed": True}
    following, rows = status()
    assert following == BOXES
    assert rows[BOXES].items() >= begun.items()
    lesson.check(RIGHT)
    solved = new | {"state": "solved", "solved": "with hints", "hints": 1, "kind": "boundary"}
    following, rows = status()
    assert following == MEDIAN
    assert rows[BOXES].items() >= solved.items()


def test_check(workbook, tmp_path):
    lesson = workbook / "lessons" / "packing" / "one_box_short"
    files = [write(tmp_path / f"{n}.py", text) for n, text in enumerate((RIGHT, ATTEMPT, RAISES))]
    assert cli("check", lesson, files[0]).exit_code == 0
    result = cli("check", lesson, *files, "--json", "--timeout", 5)
    assert result.exit_code == 1
    right, wrong, raises = rows = json_lines(result)
    assert [row["file"] for row in rows] == list(map(str, files))
    for row in rows:
        assert_keys(row, passed=bool, reason=str)
    assert (right["passed"], right["counterexample"], right["resembles"]) == (True, None, None)
    assert (wrong["passed"], wrong["resembles"]) == (False, "attempt")
    failure = wrong["counterexample"]
    items, size = failure["input"]
    assert failure["call"] == f"solve({items}, {size})"
    assert (failure["expected"], failure["actual"]) == (items // size, items // size + 1)
    assert failure["error"] is None
    assert raises["counterexample"]["actual"] is None
    assert "KeyError" in raises["counterexample"]["error"]


def test_check_gives_a_single_argument_bare(workbook, tmp_path):
    answer = write(tmp_path / "answer.py", "def solve(scores):\n    return None\n")
    (row,) = json_lines(cli("check", workbook / "lessons" / "scores", answer, "--json"))
    assert row["counterexample"]["call"] == f"solve({row['counterexample']['input']})"


def test_check_takes_a_record_file(tmp_path):
    record = write_record(tmp_path)
    scripts = json.loads(record.read_text(encoding="utf-8"))["implementations"]
    for role, code in (("fixed", 0), ("attempt", 1)):
        answer = write(tmp_path / "answer.py", scripts[role]["source"])
        assert cli("check", record, answer).exit_code == code


def test_grade(workbook, tmp_path):
    hand_ins, marks, page = tmp_path / "class", tmp_path / "marks.csv", tmp_path / "report.html"
    lessons = ("--lessons", workbook / "lessons" / "packing")
    write_notebook(hand_ins / "right", RIGHT)
    assert cli("grade", hand_ins, *lessons).exit_code == 0
    write_notebook(hand_ins / "tempted", ATTEMPT)
    write_notebook(hand_ins / "idle", BROKEN)
    write(hand_ins / "damaged" / "lesson.ipynb", "{")
    result = cli("grade", hand_ins, *lessons, "--json", "--csv", marks, "--html", page)
    assert result.exit_code == 1
    rows = {(row["learner"], row["lesson"]): row for row in json_lines(result)}
    for row in rows.values():
        assert_keys(row, passed=bool, reason=str, file=str | None)
        assert_keys(row, step=str | None, hints=int | None)
    assert {key: (r["status"], r["passed"], r["resembles"]) for key, r in rows.items()} == {
        ("right", BOXES): ("passed", True, None),
        ("tempted", BOXES): ("failed", False, "attempt"),
        ("idle", BOXES): ("not attempted", False, None),
        ("damaged", None): ("problem", False, None),
    }
    assert rows["right", BOXES]["file"].endswith(f"{BOXES}.ipynb")
    assert "tempted" in page.read_text(encoding="utf-8")

    table = csv.DictReader(marks.read_text(encoding="utf-8-sig").splitlines())
    columns = ["learner", "passed", "out of", BOXES, "problems"]
    assert [name for name in table.fieldnames if name in columns] == columns
    cells = {row["learner"]: [row[name] for name in columns[1:]] for row in table}
    assert (cells["right"], cells["tempted"]) == (["1", "1", "1", ""], ["0", "1", "0", ""])
    assert cells["damaged"][-1]


def test_export_verify_and_split(workbook, tmp_path):
    records = tmp_path / "records"
    assert cli("export", workbook / "lessons" / "packing", "-o", records).exit_code == 0
    files = [records / f"workbook-{BOXES}-{number}.json" for number in range(1, 6)]
    assert all(file.is_file() for file in files)
    assert cli("split", records, "--test", 0.2, "--seed", 1, "-o", tmp_path / "sets").exit_code == 0
    sides = [tmp_path / "sets" / name for name in ("train.jsonl", "test.jsonl")]
    assert sum(len(side.read_bytes().splitlines()) for side in sides) == 5

    record = json.loads(files[0].read_text(encoding="utf-8"))
    altered = write(tmp_path / "altered.json", json.dumps(record | {"title": "Altered"}))
    unreadable = write(tmp_path / "unreadable.json", "{")
    results = [cli("verify", path, "--json") for path in (files[0], altered, unreadable)]
    assert [result.exit_code for result in results] == [0, 1, 2]
    (sound,), (mismatched,), (unread,) = map(json_lines, results)
    expected = {"file": str(files[0]), "line": 1, "id": record["id"], "passed": True}
    assert sound.items() >= (expected | {"mismatches": [], "error": None}).items()
    assert mismatched["passed"] is False
    assert_keys(mismatched["mismatches"][0], field=str, problem=str)
    assert (unread["id"], unread["passed"], unread["mismatches"]) == (None, False, [])
    assert_keys(unread, error=str)


def test_init_reset_and_a_graded_workshop(tmp_path):
    name, folder = "undeliverable-mail", tmp_path / "mine"
    write(folder / "workbook.toml", f'format = 1\nlessons = ["{name}"]\n')
    assert cli("init", folder).exit_code == 0
    assert {path.name for path in folder.glob("*.ipynb")} == {"00-start.ipynb", f"{name}.ipynb"}
    edited = write_notebook(folder, RIGHT, name).read_bytes()
    assert cli("reset", name, folder).exit_code == 0
    assert edited in [path.read_bytes() for path in (folder / "backups").rglob("*.ipynb")]
    assert cli("workshop", name, "-o", tmp_path / "class").exit_code == 0
    assert (tmp_path / "class" / "attendees" / f"{name}.ipynb").is_file()
    assert (tmp_path / "class" / "instructor" / "guide.html").is_file()
    write_notebook(tmp_path / "hand-ins" / "ada", RIGHT, "odd-knight-move")
    graded = cli("grade", tmp_path / "hand-ins", "--lessons", tmp_path / "class", "--json")
    assert {row["lesson"]: row["status"] for row in json_lines(graded)}[name] == "missing"


def test_new_and_audit(tmp_path):
    contract = tmp_path / "ordinals"
    assert cli("new", contract, "--lesson", "odd-certificate").exit_code == 0
    assert cli("audit", contract, "--quick").exit_code == 0
    write(contract / "odd_certificate" / "family.toml", "format = 1\n")
    assert cli("audit", contract, "--quick").exit_code == 1
