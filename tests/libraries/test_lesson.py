import importlib
import subprocess
import sys

import jsonpointer
import pytest

from failuremap import open_lesson
from failuremap.authoring.libraries import library_complaints, reading_of
from failuremap.core.errors import InputError
from failuremap.course.wheel_files import Splice, Spliced
from failuremap.judge.mutants import reference_mutants
from failuremap.views.library_code import without_source
from failuremap.workbook.folder import Workbook
from tests.support import cli


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def test_the_copy_has_a_name_of_its_own_and_shadows_nothing(fetched):
    lesson = open_lesson("too-quiet", fetched.workbook)
    names = {"shouting": importlib.import_module("my_shouting")}
    assert names["shouting"].jsonpointer.OURS
    assert names["shouting"].__file__ == str(fetched.copy / "shouting" / "__init__.py")
    assert importlib.import_module("jsonpointer") is jsonpointer
    assert importlib.util.find_spec("shouting") is None
    edit(fetched.copy / "shouting" / "marks.py", "!", "?")
    lesson.workspace.package.refresh(names)
    assert names["shouting"].shout("a") == lesson.run("a") == "a?"
    assert sys.modules["jsonpointer"] is jsonpointer


def test_a_repair_is_judged_and_guarded_against_the_releases(fetched):
    lesson = open_lesson("too-quiet", fetched.workbook)
    assert lesson.check().status == "not attempted"
    edit(fetched.copy / "shouting" / "__init__.py", "text + ", "text.swapcase() + ")
    assert lesson.check().passed
    (fetched.copy / "tests" / "test_regression.py").write_text(
        "import jsonpointer, shouting\n\n\ndef test_it():\n"
        "    assert jsonpointer.OURS and shouting.shout('ab') == 'AB!'\n",
        encoding="utf-8",
    )
    assert lesson.guard().feedback.status == "guarded"
    # As when one of pytest's plugins has loaded the installed package first.
    run = "import jsonpointer, pytest; raise SystemExit(pytest.main(['-p', 'no:nbval']))"
    assert subprocess.run([sys.executable, "-P", "-c", run], cwd=fetched.copy).returncode == 0


def test_init_restores_a_missing_file_and_keeps_an_edit(fetched):
    open_lesson("too-quiet", fetched.workbook)
    edit(fetched.copy / "shouting" / "__init__.py", "text + ", "text * 2 + ")
    (fetched.copy / "shouting" / "marks.py").unlink()
    Workbook(fetched.workbook).write_settings(lessons=[], presenter=False)
    assert "Restored" in cli("init", fetched.workbook).stdout
    assert open_lesson("too-quiet", fetched.workbook).run("a") == "aa!"


def test_only_the_relevant_change_is_shown_and_mutated(fetched):
    family = Workbook(fetched.workbook).find("too-quiet")
    fixed = family.versions["fixed"]
    assert "lower" in fixed.text
    assert "upper" in fixed.shown.text and "lower" not in fixed.shown.text
    assert {slip.name.rpartition(",")[0] for slip in reference_mutants(family)} == {
        "shouting/__init__.py, line 6"
    }
    assert "text.upper() - mark()" in "".join(
        reading_of(family, s.name) for s in reference_mutants(family)
    )


@pytest.mark.parametrize("step", ["report", "trace", "review", "check", "compare"])
def test_no_saved_view_holds_the_code(fetched, step):
    from IPython.core.formatters import DisplayFormatter

    lesson = open_lesson("too-quiet", fetched.workbook)
    edit(fetched.copy / "shouting" / "__init__.py", "text + mark()", "text + mark() + 1")
    saved, _ = DisplayFormatter().format(getattr(lesson.show, step)())
    assert saved["text/html"]
    assert "mark()" not in saved["text/html"] + saved["text/plain"]


def test_a_traceback_keeps_its_places():
    calls = "Traceback:\n  a.py, line 3, in f\n    secret()\nValueError: no"
    assert without_source(calls) == "Traceback:\n  a.py, line 3, in f\nValueError: no"


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('project = "shouting"', 'project = "--pre"', "the name that pip knows"),
        ('version = "1.1"', 'version = ">=1"', "one exact version"),
        ('sha256 = "', 'sha256 = "x', "64 characters"),
        ('faulty = ["shouting/__init__.py:6"]', 'faulty = ["a.py"]', "name lines of a.py"),
        ("[fixed]", '[[edits]]\nfile = "a.py"\nline = 1\n[fixed]', "either as"),
        ("format = 1", "format = 3", "Upgrade failuremap"),
    ],
)
def test_a_faulty_releases_file_is_explained(published, old, new, told):
    edit(published.folder / "releases.toml", old, new)
    with pytest.raises(InputError, match=told):
        Workbook(published.workbook).find("too-quiet")


def test_the_audit_holds_the_positions_against_the_wheels(fetched):
    def complaints():
        return list(library_complaints(Workbook(fetched.workbook).find("too-quiet")))

    assert complaints() == []
    edit(fetched.folder / "releases.toml", ":6", ":60")
    edit(fetched.folder / "releases.toml", 'start = "', 'start = "src/')
    assert [text.split()[0] for text in complaints()] == ["`start`", "`faulty`", *["shouting"] * 2]


def test_edits_name_the_lines_of_the_release_and_may_not_overlap():
    base = {"a.py": "1\n2\n3\n"}
    edits = Splice("a.py", 1, 1, "x\ny"), Splice("a.py", 3, 1, ""), Splice("a.py", 4, 0, "z")
    assert Spliced(base, edits)["a.py"] == "x\ny\n2\nz\n"
    with pytest.raises(InputError, match="runs into another edit"):
        dict(Spliced(base, (Splice("a.py", 1, 2, ""), Splice("a.py", 2, 1, ""))))
