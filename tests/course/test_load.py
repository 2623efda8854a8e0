import codecs
import re
from dataclasses import replace

import pytest

from failuremap.core.errors import InputError
from failuremap.course.load import load_families
from failuremap.judge.cases import load_cases
from failuremap.model.hashes import checks_hash
from tests.authoring.draft import FAMILY, PROSE, append, delete, draft, family_in, swap, write


def set_key(line):
    return swap(FAMILY, "minutes = 15", f"minutes = 15\n{line}")


MISTAKES = [
    (swap(FAMILY, "minutes = 15", "minutes 15"), "family.toml: is not valid TOML", "line 9"),
    (swap(FAMILY, "minutes = ", "minutes =\xa0"), "not valid TOML", r"'minutes =\xa015'"),
    (swap(FAMILY, '"place in"', r'"\d"'), "not valid TOML", "backslash in 'single quotes'"),
    (swap(FAMILY, "minutes =", "minute ="), "`minutes` is missing", "Did you mean `minutes`?"),
    (set_key("author = 'me'"), "`author` is not a known key", "remove it"),
    (append(FAMILY, "faulty = []"), "`faulty` stands under [[attempt]]", "Move it above"),
    (append(FAMILY, "why = 1"), "`why` of entry 1 of `attempt` is not a known key", "remove"),
    (swap(FAMILY, "format = 1", "format = 4"), "has format 4", "Upgrade failuremap"),
    (swap("contract.toml", "format = 1", "format = 4\nx = 1"), "contract.toml: has", "Upgrade"),
    (swap(FAMILY, "format = 1", "format = '1'"), "`format` must be a whole number", "quotes"),
    (swap(FAMILY, "format = 1", ""), "`format` is missing", "Add it"),
    (swap(FAMILY, "difficulty = 1", "difficulty = 6"), "`difficulty`", "5 or less"),
    (swap(FAMILY, "difficulty = 1", "difficulty = 0"), "`difficulty`", "1 or more"),
    (swap(FAMILY, '"missing case"', '" "'), "`kind` is empty", "Write something"),
    (swap(FAMILY, "hints = [", "hints = ['a',"), "`hints`", "exactly three, or none"),
    (swap(FAMILY, '    "Compare 12', '#'), "`hints`:", "exactly three, or none"),
    (swap(FAMILY, '"last digit alone"', "1"), "entry 1 of `spoilers` must be text", "quotes"),
    (swap(FAMILY, "[[broken]]", "[broken]"), "`broken` must be a list", "double brackets"),
    (set_key("reports = ['https://example.org']"), "`reports` must be a table", "[[heading]]"),
    (set_key("opens_course = 'yes'"), "`opens_course`", "true or false"),
    (append(FAMILY, "[[reports]]\ntitle='a'\nshows='b'\nurl='x.org'"), "`url`", "https://"),
    (
        swap(FAMILY, 'old = "place % 100 in"', 'old = "if place%100 in (11,12,13):"'),
        "attempt: 'if place%100 in (11,12,13):' stands 0 times",
        "nearest line is 'if place % 100 in (11, 12, 13):'",
    ),
    (swap(FAMILY, '"place % 100 in"', '"place %"'), "stands 2 times", "enough text around it"),
    (append(FAMILY, "[[attempt]]\nold='% 100'\nnew=''"), "as the edits before it leave", "Copy"),
    (set_key("faulty = ['suffix']"), "is on 2 lines of the broken program", "exactly one"),
    (swap(PROSE, "## Primer", "### Primer"), "'## Primer' is missing", "in this order"),
    (append(PROSE, "## Notes"), "'## Notes' is not one of them", "exactly these headings"),
    (swap(PROSE, "## Report", "Welcome!\n## Report"), "would never be shown", "Move it"),
    (lambda folder: (folder / PROSE).write_bytes(b"caf\xe9"), "lesson.md", "again as UTF-8"),
    (lambda folder: (folder / "race").rename(folder / "My Race"), "My Race", "a-z"),
    (delete("contract.toml"), "has no contract.toml", "inside the folder of its contract"),
    *[
        (delete(name), name.rpartition("/")[2], "cannot be read")
        for name in ("contract.md", "reference.py", "checks.py", "inputs.py", PROSE)
    ],
    (write("inputs.py", "x = 1\ny = ("), "SyntaxError", "line 2"),
    (write("inputs.py", "x = 1\nimport reference"), "inputs.py, line 2", "ModuleNotFoundError"),
    (write("inputs.py", "raise SystemExit"), "SystemExit", "Fix inputs.py"),
    (swap("inputs.py", "def validate", "def valid"), "inputs.py", "must define validate"),
    (write("picture.py", ""), "picture.py", "must define draw"),
    (write("checks.py", "CHECKS = []"), "checks.py", "must define VARIANTS"),
    (append("checks.py", "VARIANTS.pop()"), "checks.py", "a list of 5 lists"),
    (append("checks.py", "VARIANTS[2] = []"), "variant 3", "one check or more"),
    (swap("checks.py", '"in the pack", 33', "33"), "variant 2 holds (33, '33rd')", "(label, "),
]  # fmt: skip


@pytest.mark.parametrize(("change", "cause", "remedy"), MISTAKES, ids=[m[1] for m in MISTAKES])
def test_mistake_is_named(tmp_path, change, cause, remedy):
    folder = draft(tmp_path, change)
    with pytest.raises(InputError, match=re.escape(cause)) as caught:
        load_cases(family_in(folder))
    assert remedy in str(caught.value)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode("utf-8"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    ],
    ids=["BOM and CRLF", "UTF-16"],
)
def test_files_saved_on_windows_give_the_same_lesson(tmp_path, save):
    folder = draft(tmp_path, swap(PROSE, "running club", "café"))
    before = family_in(folder)
    checks, stamp = load_cases(before).variants, checks_hash(before)
    for file in folder.rglob("*.*"):
        file.write_bytes(save(file.read_text(encoding="utf-8")))
    after = family_in(folder)
    assert (after, load_cases(after).variants, checks_hash(after)) == (before, checks, stamp)


@pytest.mark.parametrize("name", ["reference.py", FAMILY])
def test_edits_match_whatever_spaces_end_a_line(tmp_path, name):
    folder = draft(tmp_path)
    before = family_in(folder).programs
    swap(name, "13):\n", "13):  \n")(folder)
    after = family_in(folder).programs
    assert after["broken"] == before["broken"] != after["fixed"]


def test_prose_may_have_a_title_and_headings_in_any_case(tmp_path):
    folder = draft(tmp_path)
    before = family_in(folder)
    swap(PROSE, "## Report", "# My lesson\n\n## REPORT  ")(folder)
    append(PROSE, "```python\n## a comment\n```")(folder)
    elsewhere = f"{before.elsewhere}\n\n```python\n## a comment\n```"
    assert family_in(folder) == replace(before, elsewhere=elsewhere)


@pytest.mark.parametrize(
    ("level", "dropped"), [(3, []), (4, ["predict"]), (5, ["predict", "trace"])]
)
def test_hard_lessons_drop_steps(tmp_path, level, dropped):
    family = family_in(draft(tmp_path, swap(FAMILY, "difficulty = 1", f"difficulty = {level}")))
    assert [step for step in ("predict", "trace") if step not in family.steps] == dropped


def test_faulty_lines_surround_missing_code_unless_they_are_named(tmp_path):
    folder = draft(tmp_path)
    assert [place.line for place in family_in(folder).faulty] == [5, 6]
    set_key("faulty = ['SUFFIXES.get']")(folder)
    assert [place.line for place in family_in(folder).faulty] == [5]


def test_a_lessons_own_checks_replace_the_contracts(tmp_path):
    folder = draft(tmp_path)
    stamp = checks_hash(family_in(folder))
    write("race/checks.py", "VARIANTS = [[('own', 5, '5th')]] * 5")(folder)
    assert [check.label for check in load_cases(family_in(folder)).variants[0]] == ["own"]
    assert checks_hash(family_in(folder)) != stamp


def test_two_lessons_cannot_share_an_id(tmp_path):
    draft(tmp_path).rename(tmp_path / "first")
    draft(tmp_path)
    with pytest.raises(InputError, match="Rename one"):
        load_families(tmp_path)


def test_hidden_folders_are_passed_over(tmp_path):
    folder = draft(tmp_path)
    (folder / "race" / ".ipynb_checkpoints").mkdir()
    write("race/.ipynb_checkpoints/family.toml", "]")(folder)
    assert family_in(folder).id == "race"
