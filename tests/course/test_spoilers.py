from dataclasses import replace

from failuremap.authoring.conflicts import clashes
from failuremap.course.index import course, find_family
from failuremap.course.spoilers import shown_in
from failuremap.model import Program
from tests.progress.learner import write_lesson
from tests.support import cli

FILLER = "".join(f"NUMBER_{n} = {n}\n" for n in range(8))
SHOP = f"""\
def price(item):
    cost = item.cost
    note = 1
    note = 2
    note = 3
    note = 4
    return cost * item.count

{FILLER}
def tax(total):
    return total // 5
"""


def lesson(name):
    return find_family(name, course())


def project(name, old, new):
    fixed = Program({"shop.py": SHOP}, "shop")
    broken = fixed.with_files({"shop.py": SHOP.replace(old, new)})
    versions = {"broken": broken, "attempt": broken, "fixed": fixed}
    return replace(lesson("undeliverable-mail"), id=name, versions=versions)


def test_a_one_cell_lesson_shows_all_its_code_even_to_another_contract():
    assert shown_in(lesson("address-left-long"), [lesson("undeliverable-mail")])
    assert shown_in(lesson("odd-knight-move"), [lesson("one-letter-too-many")])
    assert not shown_in(lesson("one-letter-too-many"), [lesson("odd-knight-move")])


def test_a_fix_that_only_removes_lines_is_known_by_the_lines_that_meet():
    assert shown_in(lesson("fallback-never-arrives"), [lesson("setting-springs-back")])
    assert not shown_in(lesson("fallback-never-arrives"), [lesson("wrong-column-values")])


def test_a_project_shows_only_the_functions_that_its_versions_differ_in():
    cost = project("cost", "item.cost", "item.list_price")
    assert shown_in(project("count", "cost * item.count", "cost"), [cost]) is cost
    assert not shown_in(project("tax", "// 5", "// 4"), [cost])


def test_the_audit_objects_only_if_both_are_on_the_path():
    first, sibling = lesson("undeliverable-mail"), lesson("address-left-long")
    assert list(clashes(sibling, [first])) == []
    (told,) = clashes(replace(sibling, path=99), [])
    assert "undeliverable-mail comes before address-left-long on the path" in told


def test_the_audit_finds_a_spoiler_among_an_authors_own_lessons(tmp_path):
    for name, place in (("alpha", 2), ("beta", 1)):
        file = write_lesson(tmp_path, name) / "family.toml"
        file.write_text(f"path = {place}\n{file.read_text('utf-8')}", "utf-8")
    result = cli("audit", tmp_path / "lessons", "--quick")
    assert result.exit_code == 1 and "beta comes before alpha" in " ".join(result.stdout.split())
