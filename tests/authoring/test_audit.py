"""Each case spoils the sample in one way. `cli` lets any traceback through, to fail the test."""

import shutil

import pytest

from failuremap.authoring.scaffold import new_contract
from failuremap.judge.case_judge import CaseJudge
from failuremap.model.limits import Limits
from failuremap.runner import job as runner
from tests.authoring.draft import FAMILY, PROSE, append, delete, draft, swap, together, write
from tests.support import RURAL, cli

FIRST_CHECK = '("near the front", 1, "1st")'
GENERATED = "return (max(1, hundreds * 100 + ending),)"
ATTEMPT = 'new = "place in"'


def reference_begins(code):
    return swap("reference.py", "-> str:\n", f"-> str:\n    {code}\n")


def generate_does(code):
    return swap("inputs.py", GENERATED, code)


def draw_does(code):
    return append("picture.py", f"def draw(place):\n    {code}")


def attempt_is(condition):
    return swap(FAMILY, ATTEMPT, f'new = "{condition} in"')


# For each mistake: the edit, words that name the cause, and words that name the remedy.
MISTAKES = {
    "check outside the contract": (
        swap("checks.py", FIRST_CHECK, '("near the front", 0, "0th")'),
        "'near the front' is outside the contract", "Correct it in checks.py",
    ),
    "check with an argument too many": (
        swap("checks.py", '40, "40th"', '40, 1, "40th"'),
        "solve takes 1 argument", "Correct it in checks.py",
    ),
    "check that is no literal": (
        swap("checks.py", '40, "40th"', 'range(4), "40th"'), "cannot type", "use short literals",
    ),
    "check expects a tuple": (
        swap("checks.py", '"40th"', '(40, "th")'), "JSON cannot hold", "return only lists",
    ),
    "label twice": (
        swap("checks.py", '"round number", 100', '"in the pack", 100'),
        "Variant 2 uses a label twice", "its own in checks.py",
    ),
    "variants alike": (
        append("checks.py", "VARIANTS = VARIANTS[:1] * 5"), "are the same", "Vary their inputs",
    ),
    "unknown example": (
        swap(FAMILY, '"just behind the leaders"', '"x"'), "example = 'x'", "label from checks.py",
    ),
    "unknown predict": (
        swap(FAMILY, '"in the pack"', '"x"'), "predict = 'x'", "label from checks.py",
    ),
    "predict is the example": (
        swap(FAMILY, "in the pack", "just behind the leaders"),
        "gives away the prediction", "Name another check",
    ),
    "example passes": (
        swap(FAMILY, "just behind the leaders", "round number"),
        "passes the `example`", "Name one that it fails",
    ),
    "wrong expected value": (
        swap("checks.py", '"40th"', '"40st"'),
        "solve(40) should give '40st'", "expected value in checks.py",
    ),
    "reference is not Python": (reference_begins("if"), "line 5", "Fix reference.py"),
    "reference has no solve": (
        swap("reference.py", "def solve", "def ordinal"), "solve", "Fix reference.py",
    ),
    "reference raises on a generated input": (
        reference_begins("assert place < 30_000"), "AssertionError", "Fix reference.py",
    ),
    "reference gives a set on a generated input": (
        reference_begins("if place > 30_000: return {place}"),
        "JSON cannot hold", "Return only lists",
    ),
    "reference is random": (
        reference_begins("if place > 30_000: return __import__('os').urandom(4).hex()"),
        "fails its own judge", "one answer every time",
    ),
    "reference needs a package": (
        append("reference.py", "def unused():\n    from num2words.base import words"),
        "imports num2words,", "only the standard library",
    ),
    "attempt is not Python": (attempt_is("place %"), "The attempt program", "Change [[attempt]]"),
    "broken lacks a name": (
        swap(FAMILY, 'new = ""', 'new = "    sufix\\n"'), "NameError", "Change [[broken]]",
    ),
    "attempt is right": (
        attempt_is("(place + 100) % 100"), "passes every check", "Change [[attempt]]",
    ),
    "variant misses the attempt": (
        swap("checks.py", '513, "513th"', '515, "515th"'),
        "attempt program passes all of variant 3", "Add a check that it fails",
    ),
    "attempt is the broken program": (
        attempt_is("0"), "behaves like the broken program", "Change [[attempt]]",
    ),
    "generate raises": (generate_does("return 1 / 0"), "ZeroDivisionError", "py, line 20"),
    "generate exits": (generate_does("raise SystemExit(0)"), "SystemExit", "Fix inputs.py"),
    "generate gives no tuple": (generate_does("return 5"), "inputs.py", "must return a tuple"),
    "generate gives an object": (
        generate_does("return (rng,)"), "plain data", "Fix it in inputs.py",
    ),
    "generate is narrow": (
        generate_does("return (ending + 100,)"), "only 100 different", "Widen it in inputs.py",
    ),
    "generate has chance of its own": (
        generate_does("return (Random().randint(1, 999_999),)"),
        "differs from run to run", "from the rng",
    ),
    "generate strays": (
        generate_does("return (hundreds * 100 + ending,)"),
        "solve(0), which validate refuses", "Make the two agree",
    ),
    "generate misses the fault": (
        generate_does("return (hundreds * 100 + 50 + ending // 2,)"),
        "Only 0 generated inputs expose the broken", "Aim generate",
    ),
    "validate says True": (
        swap("inputs.py", "return None", "return True"), "returned True", "None for a valid input",
    ),
    "validate says False": (
        swap("inputs.py", 'return "The place', 'return False and "The place'),
        "returned False", "otherwise a sentence",
    ),
    "validate raises": (
        append("inputs.py", "def validate(place):\n    return plaice"),
        "validate(1) raised NameError", "Fix inputs.py",
    ),
    "validate accepts anything": (
        append("inputs.py", "def validate(place):\n    return None"),
        "accepts anything", "Make it refuse",
    ),
    "set_pieces raises": (
        append("inputs.py", "def set_pieces():\n    return [(plaice,)]"),
        "set_pieces() raised NameError", "Fix inputs.py",
    ),
    "set_pieces gives no tuples": (
        append("inputs.py", "def set_pieces():\n    return [11]"),
        "set_pieces() gave 11", "give tuples",
    ),
    "simpler raises": (
        append("inputs.py", "def simpler(place):\n    yield (place[1:],)"),
        "simpler(1) raised TypeError", "Fix inputs.py",
    ),
    "simpler gives no tuples": (
        append("inputs.py", "def simpler(place):\n    yield place // 2"),
        "simpler(1) gave 0", "yield tuples",
    ),
    "draw raises": (draw_does("return 1 / 0"), "draw(1) raised ZeroDivision", "Fix picture.py"),
    "draw raises on a generated input": (
        draw_does("assert place < 30_000"), "raised AssertionError", "Fix picture.py",
    ),
    "draw gives text": (draw_does("return '<b>'"), "returned '<b>'", "or a Grid"),
    "draw gives a flat row": (draw_does("return Grid([Cell()])"), "draw(1)", "lists of Cell"),
    "draw gives bare text in a row": (draw_does("return Grid([['a']])"), "draw(1)", "of Cell"),
    "draw invents a tone": (
        draw_does("return Grid([[Cell('a', 'red')]])"), "tone='red'", "one of plain, label",
    ),
    "short prose": (
        write(PROSE, "## Report\na\n## Primer\nb\n## Why the patch tempts\nc\n## Principle\nd\n"
              "## Elsewhere\ne"),
        "lesson.md", "150 words or more",
    ),
    "empty section": (
        together(swap(PROSE, "## Elsewhere", ""), append(PROSE, "## Elsewhere")),
        "lesson.md", "in every section",
    ),
    "empty contract": (write("contract.md", "\n"), "contract.md is empty", "Say there what"),
    "misspelt kind": (
        swap(FAMILY, '"missing case"', '"Missing-case"'), "'missing case'", "Write it the same way",
    ),
    "hint twice": (
        swap(FAMILY, "`place % 10` is the last digit. What gives the last two?",
             "Find the code for each of the three rules. One of them has none."),
        "Two hints are the same", "narrow the search",
    ),
    "no spoilers": (
        swap(FAMILY, '["last digit alone", "last two digits"]', "[]"),
        "`spoilers`", "a phrase or two",
    ),
    "spoiler in the title": (
        swap(FAMILY, "A certificate nobody", "The Last Two Digits nobody"),
        "'last two digits' in the title", "only the symptom",
    ),
    "fix in the primer": (
        swap(PROSE, "## Primer", "## Primer\n`if place % 100 in (11, 12, 13):`"),
        "in the Primer section gives the cause away", "only the symptom",
    ),
    "bad TOML": (append(FAMILY, "title ="), "family.toml: is not valid TOML", "line"),
    "no family.toml": (delete(FAMILY), "family.toml", "cannot be read"),
    "name of a lesson in the course": (
        lambda folder: (folder / "race").rename(folder / RURAL),
        f"The course has a lesson named {RURAL}", "Rename",
    ),
}  # fmt: skip


def assert_complains(result, cause, remedy):
    assert result.exit_code == 1, result.output
    listed = [line for line in result.output.splitlines() if line.startswith("     - ")]
    assert any(cause in line and remedy in line for line in listed), result.output
    assert len(listed) <= 5, "One mistake must not bury its author in complaints."


@pytest.mark.parametrize(("change", "cause", "remedy"), MISTAKES.values(), ids=MISTAKES)
@pytest.mark.slow
def test_mistake_is_named_with_its_remedy(tmp_path, change, cause, remedy):
    assert_complains(cli("audit", "--quick", draft(tmp_path, change)), cause, remedy)


@pytest.mark.parametrize(
    ("change", "cause", "remedy"),
    [
        (reference_begins("while True: pass"), "the reference timed out", "Fix reference.py"),
        (reference_begins("while place > 30_000: pass"), "reference timed out", "Fix reference"),
        (attempt_is("any(iter(int, 1))"), "attempt program timed out", "Change [[attempt]]"),
        (
            attempt_is("place > 30_000 and any(iter(int, 1)) or place"),
            "attempt program hangs on a generated input",
            "Give its loop a bound",
        ),
    ],
)
def test_endless_loop_is_stopped(tmp_path, monkeypatch, change, cause, remedy):
    monkeypatch.setattr(CaseJudge, "own_limits", Limits(seconds=1.0))
    assert_complains(cli("audit", "--quick", draft(tmp_path, change)), cause, remedy)


def test_survivors_must_be_listed_exactly_and_the_printed_name_can_be_pasted(tmp_path):
    folder = draft(tmp_path, swap("contract.toml", '"""solve: ', '"""gone: '))
    result = cli("audit", folder)
    assert_complains(result, "This mutant survives", "[[survivors]] in contract.toml")
    assert_complains(result, "listed as a survivor but is not one", "Remove it")
    name = result.output.partition("This mutant survives: ")[2].partition(". Make inputs.py")[0]
    head = (folder / "contract.toml").read_text(encoding="utf-8").partition("[[survivors]]")[0]
    write("contract.toml", f"{head}[[survivors]]\nmutants = [{name}]\nreason = 'Alike.'")(folder)
    assert cli("audit", folder).exit_code == 0


def test_reference_without_mutants_is_not_called_measured(tmp_path):
    hidden = "{'th' if place % 100 in (11, 12, 13) else 'tsnrtttttthtddhhhhhh'[place % 10 :: 10]}"
    folder = draft(
        tmp_path,
        write("reference.py", f'def solve(place):\n    return f"{{place}}{hidden}"\n'),
        swap(
            FAMILY, """\n    if place % 100 in (11, 12, 13):\n        suffix = "th"\n""", "11, 12, "
        ),
    )
    assert_complains(cli("audit", folder), "No mutant can be made", "Write its logic out")


def test_one_faulty_lesson_does_not_hide_the_others(tmp_path):
    draft(tmp_path, append(FAMILY, "]"))
    new_contract(tmp_path / "sound", None)
    shutil.copytree(tmp_path / "sound", tmp_path / "twin")
    result = cli("audit", "--quick", tmp_path)
    assert "FAIL ordinals/race" in result.output
    assert "ok   sound/sound" in result.output
    assert_complains(result, "has the same name", "Rename one")
    assert "1 of 3 lessons are sound" in result.output


def test_a_later_lesson_of_a_contract_needs_inputs_that_expose_it_too(tmp_path):
    rare = "VARIANTS = [[*checks, ('rare', 70_001, '70001st')] for checks in VARIANTS]"
    folder = draft(tmp_path, append("checks.py", rare))
    shutil.copytree(folder / "race", folder / "second")
    swap("second/family.toml", ATTEMPT, 'new = "(11 if place == 70_001 else place % 100) in"')(
        folder
    )
    result = cli("audit", "--quick", folder)
    assert "ok   ordinals/race" in result.output
    assert_complains(result, "generated inputs expose the attempt", "Aim generate")


def test_folder_without_lessons_is_unusable(tmp_path):
    result = cli("audit", tmp_path)
    assert result.exit_code == 2
    assert "failuremap new" in result.output


def test_lesson_is_not_blamed_when_no_code_can_be_run(tmp_path, monkeypatch):
    def refuse(job):
        raise runner.RunnerUnavailable("no processes left")

    monkeypatch.setattr(runner.runner(), "run", refuse)
    result = cli("audit", draft(tmp_path))
    assert result.exit_code == 2
    assert "FAIL" not in result.output
