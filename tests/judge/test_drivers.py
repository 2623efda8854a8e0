"""What a contract can declare, and what its driver can observe."""

import subprocess
import sys

import pytest

from failuremap.authoring.audit import complaints
from failuremap.core.errors import InputError
from failuremap.core.files import write_whole
from failuremap.course.load import load_families
from failuremap.lesson.lesson import Lesson
from tests.surface.samples import FAMILY, PROSE

INPUTS = """
def generate(rng):
    return ([rng.randrange(99) for _ in range(rng.randrange(1, 6))],)

def validate(items):
    return None if type(items) is list and items else "Give a list."
"""


def lesson_on(folder, reference, edit, check, *, driver="", settings="", inputs=""):
    old, broken, attempt = edit
    files = {
        "contract.toml": f'format = 2\ntitle = "T"\ncategory = "C"\nlimitations = "L"\n'
        f"inputs = 40\n{settings}",
        "contract.md": "Do it.",
        "reference.py": reference,
        "checks.py": f"VARIANTS = [[('reported', *{check!r})]] * 5",
        "inputs.py": INPUTS + inputs,
        "one/lesson.md": PROSE,
        "one/family.toml": FAMILY.format(
            kind="k", example="reported", predict="", old=old, broken=broken, attempt=attempt
        ),
    } | ({"driver.py": f"from failuremap.driving import *\n{driver}"} if driver else {})
    for name, text in files.items():
        write_whole(folder / "contract" / name, text)
    (family,) = load_families(folder / "contract")
    return Lesson(family, folder)


def passes(lesson):
    return [lesson.check(lesson.family.programs[role]).passed for role in ("attempt", "fixed")]


def test_a_fault_that_needs_an_earlier_case_shows_nowhere_and_the_audit_says_so(tmp_path):
    reference = "def solve(items, seen=()):\n    seen += tuple(items)\n    return list(seen)\n"
    lesson = lesson_on(tmp_path, reference, ("=()", "=[]", "=[0]"), ([1], [1]))
    assert lesson.example.outcome.value == lesson.trace().outcome.value == [1]
    assert {tuple(r.outcome.value) for r in lesson.compare(5).results["broken"]} == {(1,)}
    assert any("fresh program" in complaint for complaint in complaints(lesson.judge))


@pytest.mark.slow
def test_calls_are_replayed_on_an_object_and_saved_tests_use_the_driver(tmp_path):
    reference = (
        "class Bag:\n    def __init__(self, items=()):\n        self.items = list(items)\n"
        "    def add(self, item):\n        self.items.append(1 // item)\n"
        "        return self.items\n"
    )
    driver = (
        "def observe(program, items):\n"
        "    return replay(program.Bag(), [['add', item] for item in items], (ArithmeticError,))"
    )
    right = [[1], {"raises": "ArithmeticError"}, [1, 0]]
    edit = ("list(items)", "[5]", "[6]")
    lesson = lesson_on(tmp_path, reference, edit, ([1, 0, 2], right), driver=driver)
    assert passes(lesson) == [False, True]
    assert lesson.guard([([1, 0, 2], right)]).feedback.right
    command = [sys.executable, "-m", "pytest", "-q", lesson.save_tests()]
    assert b"1 passed" in subprocess.run(command, capture_output=True).stdout


def test_an_endless_generator_is_drained_and_a_coroutine_awaited(tmp_path):
    reference = (
        "async def first(items):\n    return items[0]\n"
        "def forever(item):\n    while True:\n        yield item\n"
    )
    driver = (
        "async def observe(program, items):\n"
        "    return drain(program.forever(await program.first(items)), 2)"
    )
    edit = ("items[0]", "items[-1]", "min(items)")
    lesson = lesson_on(tmp_path, reference, edit, ([2, 1], [2, 2]), driver=driver)
    assert passes(lesson) == [False, True]
    assert lesson.run([7]) == [7, 7]


def test_data_frames_are_compared_within_a_tolerance(tmp_path):
    pytest.importorskip("pandas")
    reference = "def third(frame):\n    return frame.where(frame > 0) / 3\n"
    driver = (
        "import pandas\ndef observe(program, items):\n"
        "    return table(program.third(pandas.DataFrame({'n': items})))"
    )
    right = {"columns": ["n"], "rows": [[None], [0.3333333333]]}
    settings = 'needs = ["pandas"]\ncompare = "close"\ntolerance = 1e-6'
    edit = ("/ 3", "// 3", "* 0.333")
    lesson = lesson_on(tmp_path, reference, edit, ([0, 1], right), driver=driver, settings=settings)
    assert passes(lesson) == [False, True]
    assert lesson.check(reference.replace("/ 3", "* 0.33333333")).passed


def test_any_answer_that_the_rule_accepts_is_right_everywhere(tmp_path):
    rule = "def accepts(result, expected, items):\n    return items[result] == items[expected]"
    reference = "def solve(items):\n    return items.index(max(items))\n"
    edit = ("max(items)", "min(items)", "items[0]")
    lesson = lesson_on(
        tmp_path, reference, edit, ([1, 5, 5], 1), settings='compare = "rule"', inputs=rule
    )
    assert passes(lesson) == [False, True]
    assert not lesson.check("def solve(items):\n    return 'nonsense'").passed
    assert lesson.check("def solve(x):\n    return len(x) - 1 - x[::-1].index(max(x))").passed
    assert lesson.compare_on([1, 5, 5]).results["yours"][0].passed
    assert lesson.break_it([2, 7, 7], expected=2).right


def test_too_slow_needs_no_clock(tmp_path):
    reference = (
        "def distinct(items):\n    seen = set(items)\n    return sum(x in seen for x in items)"
    )
    driver = (
        "def observe(program, items):\n    many = [counted(n) for n in range(300 + items[0])]\n"
        "    with operations(20 * len(many)):\n        return program.distinct(many)"
    )
    edit = ("set(items)", "list(items)", "tuple(items)")
    lesson = lesson_on(tmp_path, reference, edit, ([1], 301), driver=driver)
    assert passes(lesson) == [False, True]
    assert lesson.example.outcome.brief == lesson.trace().outcome.brief == "raises TooSlow"


def test_a_contract_sets_its_limits_and_names_what_to_install(tmp_path):
    reference, edit = "def solve(items):\n    return 1\n", ("1", "2", "3")
    lesson = lesson_on(tmp_path, reference, edit, ([1], 1), settings="[limits]\nseconds = 0.25")
    assert "after 0.25 s" in lesson.check("def solve(items):\n    while True: pass").reason
    lesson = lesson_on(tmp_path, reference, edit, ([1], 1), settings='needs = ["not_installed"]')
    with pytest.raises(InputError, match="-m pip install not_installed"):
        lesson.check(reference)


def test_opening_a_lesson_loads_neither_psutil_nor_the_records_code(tmp_path):
    code = (
        "import sys, IPython, ipywidgets; sys.modules['psutil'] = None\n"
        "from failuremap import open_lesson; open_lesson('undeliverable-mail')\n"
        "assert not [name for name in sys.modules if name.startswith('failuremap.records')]"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=tmp_path).returncode == 0
