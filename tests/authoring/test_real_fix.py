"""`new` on a commit or on two releases gives a lesson that works unedited, or says why not."""

import io
import json
import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from dataclasses import replace

import pytest

from failuremap import open_lesson
from failuremap.course.load import load_families
from failuremap.workbook.folder import judge_for
from tests.authoring.project import (
    BROKEN,
    FIRST,
    FIXED,
    HALF,
    NEW_TESTS,
    OLD_TESTS,
    PICTURE,
    PRICES,
    REPORTED,
    SECRET,
    commit,
)
from tests.support import cli

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="needs git")

TESTS = "test/test_prices.py"
SKIPS = NEW_TESTS.replace("    def test_", "    @unittest.skip('It is optional')\n    def test_")
UNSTEADY = """\
import time

from shop.prices import price


def test_none():
    assert price(0) == 0


def test_by_chance():
    assert hash("a") == {hash_of_a}


def test_at_length():
    time.sleep(1.2)


def test_needs_more():
    import absent_package
"""


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def new(tmp_path, *arguments):
    return cli("new", tmp_path / "made", "--lesson", "dear-ten", *arguments)


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fix")
    command = [sys.executable, "-c", "print(hash('a'))"]
    seen = subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": "0"}, text=True)
    repo = commit(folder / "repo", FIRST | {"test/test_more.py": UNSTEADY.format(hash_of_a=seen)})
    commit(repo, {PRICES: FIXED, TESTS: NEW_TESTS}, "Count ten as bulk\n\nSigned-off-by: a@b.c")
    before = contents(repo)
    result = new(folder, "--repo", repo, "--fixed", "HEAD")
    assert result.exit_code == 0, result.output
    assert contents(repo) == before
    return folder / "made"


def test_it_finds_the_tests_the_lines_and_an_attempt(made):
    (family,) = load_families(made)
    assert family.failing_tests == (REPORTED, f"{TESTS}::Prices::test_one_is_refunded")
    assert [tuple(place) for place in family.faulty] == [("shop/prices.py", n) for n in (5, 11)]
    assert family.versions["attempt"].files["shop/prices.py"] not in (BROKEN, FIXED)
    ignored = {name.partition("::")[2] for name in family.contract.ignored_tests}
    assert ignored == {"test_by_chance", "test_at_length", "test_needs_more"}


def test_the_message_is_in_the_debrief_and_no_secret_is_anywhere(made):
    (family,) = load_families(made)
    assert "ten as bulk" in family.cause
    assert "ten as bulk" not in " ".join([family.title, family.symptom, *family.hints])
    everything = b"".join(contents(made).values())
    assert SECRET.encode() not in everything and b"a@b.c" not in everything


def test_its_sources_get_their_verdicts(made, tmp_path):
    assert cli("sources", made, "-o", tmp_path).exit_code == 0
    assert (tmp_path / "broken/shop/logo.png").read_bytes() == PICTURE
    shutil.copytree(tmp_path / "fixed", tmp_path / "spoiled")
    # Only a subtest fails, and the learner's copy of the tests hides even that.
    (tmp_path / "spoiled/shop/prices.py").write_text(
        FIXED.replace("count * 10", "min(count, 1) * 10")
    )
    (tmp_path / "spoiled" / TESTS).write_text("")
    folders = (tmp_path / name for name in ("broken", "attempt", "spoiled", "fixed"))
    verdicts = list(map(json.loads, cli("check", made, "--json", *folders).stdout.splitlines()))
    assert [one["passed"] for one in verdicts] == [False, False, False, True]
    assert [one["resembles"] for one in verdicts] == ["broken", "attempt", None, None]
    assert verdicts[2]["counterexample"]["test"] == f"{TESTS}::Prices::test_few"


def test_the_audit_names_drafts_and_the_mutants_that_the_tests_miss(made, tmp_path):
    result = cli("audit", made)
    assert result.exit_code == 1
    assert "`title`" in result.output and "mutant survives" in result.output
    copy = shutil.copytree(made, tmp_path / "made") / "dear_ten/family.toml"
    copy.write_text(copy.read_text("utf-8").replace("A failing test", "Dear goods"), "utf-8")
    output = cli("audit", "--quick", tmp_path / "made").output
    assert "`title`" not in output and "`hints`" in output


@pytest.mark.slow
def test_a_class_can_take_it(made, tmp_path):
    result = cli("workshop", made, "-o", tmp_path / "day")
    assert result.exit_code == 0, result.output
    book = shutil.copytree(tmp_path / "day/attendees", tmp_path / "class/ann")
    pytest_in = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]
    nbval = subprocess.run(
        [*pytest_in, "--nbval", "--nbval-current-env", "dear-ten.ipynb"], cwd=book
    )
    assert nbval.returncode == 0
    own_run = subprocess.run(pytest_in, cwd=book / "dear-ten", capture_output=True, text=True)
    assert "2 failed" in own_run.stdout
    lesson = open_lesson("dear-ten", book)
    assert "100 != 90" in lesson.example.outcome.fault.traceback
    assert lesson.pick_line(5, "shop/prices.py").right
    reviews = [lesson.review(test, approve=False).right for test in lesson.family.failing_tests]
    assert sorted(reviews) == [False, True] and not lesson.review("no_such", approve=False).right
    (book / "dear-ten/shop/prices.py").write_text(FIXED)
    assert lesson.check().passed
    assert cli("grade", tmp_path / "class", "--lessons", tmp_path / "day", "--trust").exit_code == 0


@pytest.mark.slow
def test_a_fix_may_add_and_remove_files_and_be_chosen_by_its_test(tmp_path):
    repo = commit(tmp_path / "repo", FIRST | {"src/shop/old.py": "BULK = 11\n"})
    old = BROKEN.replace("> 10", ">= BULK").replace("CENT\n", "CENT\nfrom .old import BULK\n", 1)
    commit(repo, {PRICES: old})
    fixed = old.replace(".old", ".limits").replace("count > 1 ", "count > 0 ")
    files = {PRICES: fixed, "src/shop/old.py": None, "src/shop/limits.py": "BULK = 10\n"}
    commit(repo, files | {TESTS: NEW_TESTS})
    result = new(tmp_path, "--repo", repo, "--fixed", "HEAD", "--test", "bulk")
    assert result.exit_code == 0, result.output
    (family,) = load_families(tmp_path / "made")
    assert family.failing_tests == (REPORTED,) and "review" not in family.steps
    assert "shop/limits.py" not in family.starter.files and "shop/old.py" in family.starter.files
    assert "count > 1 " in family.versions["fixed"].files["shop/prices.py"]
    assert cli("workshop", tmp_path / "made", "-o", tmp_path / "day").exit_code == 0


@pytest.mark.parametrize(
    ("files", "told"),
    [
        ({PRICES: FIXED}, "comes with no test"),
        ({"src/shop/tax.py": "RATE = 1\n", TESTS: f"{OLD_TESTS}\nimport shop.tax\n"}, "only adds"),
        ({"README.md": "Hello"}, "changes no test"),
        ({PRICES: FIXED, TESTS: OLD_TESTS + "\n"}, "pass before the fix too"),
        (
            {
                PRICES: f"try:\n    import absent\nexcept ImportError:\n    pass\n{FIXED}",
                TESTS: SKIPS,
            },
            "pip install absent",
        ),
        ({"src/shop/fast.c": "int x;", TESTS: NEW_TESTS}, "compiled"),
        ({PRICES: f"from . import local\n{FIXED}", TESTS: NEW_TESTS}, "may hold secrets"),
        (
            {PRICES: f"import absent\n{FIXED}", TESTS: NEW_TESTS, "requirements.txt": "PyAbsent>1"},
            "pip install PyAbsent",
        ),
    ],
)
def test_an_unfit_commit_is_refused_and_leaves_nothing(tmp_path, files, told):
    repo = commit(commit(tmp_path / "repo", FIRST), files)
    result = new(tmp_path, "--repo", repo, "--fixed", "HEAD")
    assert result.exit_code == 2 and told in result.output, result.output
    assert not (tmp_path / "made").exists()


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["--repo", "repo", "--fixed", "--all"], "has no commit --all"),
        (["--repo", "repo", "--fixed", "HEAD"], "has no parent"),
        (["--repo", "repo"], "--fixed"),
        (["--broken", "HEAD~", "--fixed", "HEAD"], "give --repo too"),
        (["--broken", "shop==1", "--fixed", "till==2"], "one project"),
    ],
)
def test_unfit_arguments_are_refused(tmp_path, monkeypatch, arguments, told):
    monkeypatch.chdir(tmp_path)
    commit(tmp_path / "repo", FIRST)
    result = new(tmp_path, *arguments)
    assert result.exit_code == 2 and told in result.output, result.output


def test_a_test_file_that_is_only_imported_does_not_count(tmp_path):
    helper = "def test_of_another_fix():\n    assert False\n"
    repo = commit(tmp_path / "repo", FIRST | {"test/test_base.py": helper})
    commit(repo, {PRICES: FIXED, TESTS: f"import test_base\n{NEW_TESTS}"})
    assert new(tmp_path, "--repo", repo, "--fixed", "HEAD").exit_code == 0
    (family,) = load_families(tmp_path / "made")
    assert family.contract.ignored_tests == ("test/test_base.py",)


def test_a_fix_without_a_test_takes_the_authors_own(tmp_path):
    repo = commit(commit(tmp_path / "repo", FIRST), {PRICES: FIXED})
    (tmp_path / "own").mkdir()
    test = "from shop.prices import price\n\n\ndef test_ten():\n    assert price(10) == {}\n"
    arguments = ["--repo", repo, "--fixed", "HEAD", "--hidden-tests", tmp_path / "own"]
    (tmp_path / "own/test_ten.py").write_text(test.format(91))
    assert "fails with the fix" in new(tmp_path, *arguments).output
    (tmp_path / "own/test_ten.py").write_text(test.format(90))
    assert new(tmp_path, *arguments).exit_code == 0
    (family,) = load_families(tmp_path / "made")
    assert family.failing_tests == ("tests/hidden/test_ten.py::test_ten",)
    assert TESTS in family.starter.files and "test_ten" not in "".join(family.starter.files)


def publish(index, version, prices):
    index.mkdir(exist_ok=True)
    with zipfile.ZipFile(index / "units-2.0-py3-none-any.whl", "w") as wheel:
        wheel.writestr(zipfile.ZipInfo("units/__init__.py"), "CENT = 1\n")
    code = {"shop/__init__.py": "", "shop/prices.py": prices}
    with zipfile.ZipFile(index / f"shop-{version}-py3-none-any.whl", "w") as wheel:
        for name, text in {**code, "shop/logo.png": PICTURE}.items():
            wheel.writestr(name, text)
        about = "Name: shop\nRequires-Dist: units>1\nRequires-Dist: absent; extra == 'docs'\n"
        wheel.writestr(f"shop-{version}.dist-info/METADATA", about)
    with tarfile.open(index / f"shop-{version}.tar.gz", "w:gz") as source:
        for name, text in {**code, TESTS: NEW_TESTS}.items():
            member = tarfile.TarInfo(f"shop-{version}/{name}")
            member.size = len(text)
            source.addfile(member, io.BytesIO(text.encode()))


@pytest.mark.slow
def test_releases_are_narrowed_to_one_fix_and_none_of_their_code_is_kept(tmp_path, monkeypatch):
    attempt = BROKEN.replace("> 10", "> 1")
    for version, prices in (("1.2", BROKEN), ("1.3", attempt), ("1.4", FIXED)):
        publish(tmp_path / "index", version, prices)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path / "index"))
    monkeypatch.setenv("FAILUREMAP_CACHE", str(tmp_path / "cache"))
    result = new(
        tmp_path, "--broken", "shop==1.2", "--attempt", "shop==1.3", "--fixed", "shop==1.4"
    )
    assert result.exit_code == 0 and "test_one_is_refunded" in result.output, result.output
    assert b"count >" not in b"".join(contents(tmp_path / "made").values())
    (family,) = load_families(tmp_path / "made")
    assert family.versions["fixed"].shown.files["shop/prices.py"] == HALF
    assert str(family.origin.wheels[-1]) == "units 2.0" and not family.contract.needs
    assert cli("import", tmp_path / "made", "--into", tmp_path / "book", "--trust").exit_code == 0
    assert "count >" not in (tmp_path / "book/dear-ten.ipynb").read_text("utf-8")
    lesson = open_lesson("dear-ten", tmp_path / "book")
    (tmp_path / "book/dear-ten/shop/prices.py").write_text(HALF)
    assert lesson.check().passed
    # The attempt and the fixed release differ here too, but not because of this fix.
    other_change = "from my_shop.prices import refund\nrefund(1)"
    assert lesson.review(other_change, approve=False).status == "outside contract"
    # Whatever is wrong with the excerpt of the fix, a test that the fixed release passes counts.
    spoiled = family.starter.with_files({"shop/prices.py": HALF.replace("* 10", "* 11")})
    excerpt = family.starter.with_files({"shop/prices.py": "def"})
    versions = {**family.versions, "fixed": replace(family.versions["fixed"], excerpt=excerpt)}
    assert not judge_for(replace(family, versions=versions)).verdict(spoiled).passed
