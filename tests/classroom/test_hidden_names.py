"""A name is planted in every place that a learner controls."""

import json
import re

from failuremap.classroom.reports.anonymity import aliases
from failuremap.model.hashes import fault_hash
from failuremap.workbook.journal import Journal
from tests.classroom.handing_in import notebook, program, put, put_all, put_zip, repair_cell
from tests.classroom.pantry import LONG, SHORT, files_of, lesson_in
from tests.classroom.test_report import text_of, written
from tests.support import RURAL, cli

NAME, NUMBER = "Quill Feather", 20260071
PLANTED = re.compile(rf"quill|feather|{NUMBER}", re.IGNORECASE)
BODIES = (
    f"# {NAME}\n    '{NAME}'\n    quill = {NUMBER}\n    return line",
    f"return {NAME!r}",
    f"return {NUMBER}",
    f"return {{{NAME!r}: [{NUMBER}]}}",
    "return 'qui' + 'll'",
    "return type('Quill', (), {})()",
    f"print({NAME!r}); import logging; logging.error({NAME!r})",
    f"raise KeyError({NAME!r})",
    "class Quill(Exception): pass\n    raise Quill",
    "import quill",
    f"raise SystemExit({NAME!r})",
    f"return input({NAME!r})",
    f"{NAME}, '",
)


def plant(folder, pantry):
    for number, body in enumerate(BODIES):
        put(folder / f"{NAME} {number}/{NAME}.ipynb", notebook(f"def solve(line):\n    {body}"))
    unknown = notebook("fixed")
    for holder in (unknown, repair_cell(unknown)):
        holder["metadata"]["failuremap"]["lesson"] = NAME
    members = {
        f"{NAME}.ipynb": unknown,
        f"{NAME} torn.ipynb": b"{",
        f"{NAME}.7z": b"",
        f"{NAME}/copy.ipynb": notebook(f"{program('attempt')}\n# {NAME}"),
        f"{NAME}/{RURAL} {NAME}.py": b"def solve(quill): pass",
        f"{NAME} progress.jsonl": NAME.encode(),
    }
    put_zip(folder / f"{NAME} zipped.zip", members)
    sums = f"{SHORT}/pantry/sums.py"
    strays = {
        f"{SHORT}/{NAME} notes.py": b"quill(",
        f"{SHORT}/pantry/sums ({NAME} conflicted copy).py": files_of(pantry, "fixed")[sums],
        f"{SHORT}/README.md": NAME.encode(),
        f"{SHORT}/tests/test_quill.py": b"def test_quill(): assert False",
    }
    for role in ("fixed", "attempt"):
        put_all(folder / f"{NAME} {role}", files_of(pantry, role) | strays)
    renamed = {n.replace("sums", "quill"): text for n, text in files_of(pantry, "fixed").items()}
    put_all(folder / f"{NAME} renamed", renamed)
    unreadable = files_of(pantry, "broken", f"{LONG}/", LONG) | {f"{LONG}/{NAME}.py": b"'\xe9'"}
    put_all(folder / f"{NAME} unreadable", unreadable)
    journal, fault = Journal(folder / f"{NAME} 0"), fault_hash(lesson_in(pantry))
    journal.record(RURAL, "hint", number=NUMBER)
    journal.record(RURAL, "verdict", passed=True, source=f"def solve(line): return {NAME!r}")
    journal.record(SHORT, "verdict", passed=True, files={"quill.py": NAME}, puzzle=fault)
    journal.record(NAME, "hint")


def test_nothing_of_a_learners_is_shown_and_the_results_are_the_same(tmp_path, pantry):
    plant(folder := tmp_path / NAME, pantry)
    roster = put(tmp_path / "list.csv", f"{NAME} 1\n{NAME} absent".encode())
    flags = ("--lessons", pantry, "--roster", roster, "--feedback", tmp_path / "pages")
    assert all(map(PLANTED.search, shown := written(folder, *flags)))
    hidden = written(folder, *flags, "--hide-names", "--json")
    for text in (*hidden, text_of(hidden[1]), cli("grade", folder, *flags, "--hide-names").output):
        assert not PLANTED.findall(text.replace(str(tmp_path), ""))
    totals = [sorted(re.findall(r">\d+ of \d+", page)) for page in (shown[1], hidden[1])]
    assert totals[0] == totals[1]
    lines = [json.loads(line) for line in hidden[0].splitlines() if line.startswith("{")]
    assert sum(line["passed"] for line in lines) == 1


def test_the_courses_own_code_and_results_are_still_shown(tmp_path):
    put(tmp_path / "a/n.ipynb", notebook("attempt"))
    shown, hidden = (text_of(written(tmp_path, *flags)[1]) for flags in ((), ["--hide-names"]))
    assert shown.partition("Smallest")[2] == hidden.partition("Smallest")[2] != ""


def test_an_error_names_no_file(tmp_path):
    names = ["Quill - n.ipynb", "Quill - n(1).ipynb"]
    put_all(tmp_path, dict.fromkeys(names, notebook("fixed")))
    assert PLANTED.search(cli("grade", tmp_path).stderr)
    result = cli("grade", tmp_path, "--hide-names")
    assert result.exit_code == 2 and not PLANTED.search(result.output)


def test_numbers_do_not_follow_the_alphabet():
    names = [f"synthetic-{number:02}" for number in range(30)]
    numbered = aliases(names)
    assert list(numbered) != names and sorted(numbered) == names
    assert list(numbered.values()) == [f"Learner {number:02}" for number in range(1, 31)]
