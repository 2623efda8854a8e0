import html
import os
import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from markdown_it import MarkdownIt

from failuremap.cli import build_command
from failuremap.course.index import course
from failuremap.notebook.compose import as_text, lesson_notebook, start_notebook
from failuremap.notebook.execute import as_file
from failuremap.notebook.shipped import SEAL, built_copy
from failuremap.workbook.folder import START_PAGE
from tests.support import ROOT, RURAL, cli


def visible(cell):
    """A cell's text and saved output, without what is folded away."""
    outputs = "".join(one.get("data", {}).get("text/html", "") for one in cell.get("outputs", ()))
    unfolded = re.sub(r"<details>.*</details>", "", outputs, flags=re.DOTALL)
    return cell.source + html.unescape(re.sub(r"<[^>]+>", "", unfolded))


def test_every_committed_notebook_is_the_start_page_or_a_lesson():
    committed = {path.name for path in (ROOT / "notebooks").glob("*.ipynb")}
    assert committed == {START_PAGE, *(family.notebook for family in course())}


@pytest.mark.parametrize("family", [None, *course()], ids=lambda f: f.id if f else "start")
def test_a_committed_notebook_is_what_build_would_write(family):
    """nbval compares the outputs. This checks all else, and that nbval passes over none."""
    name = family.notebook if family else START_PAGE
    composed = lesson_notebook(family) if family else start_notebook(course())
    text = (ROOT / "notebooks" / name).read_text(encoding="utf-8")
    assert built_copy(name, composed.metadata.failuremap.edition) == text, "Run failuremap build."
    assert not re.search("nbval[-_](ignore|skip)|pytest_validate_ignore", text, re.IGNORECASE)
    notebook = nbformat.reads(text, 4)
    assert as_file(notebook) == text
    code = (cell for cell in notebook.cells if cell.cell_type == "code")
    for count, cell in enumerate(code, 1):
        assert cell.execution_count == count  # Without one, nbval compares nothing.
        for output in cell.outputs:
            assert set(output.get("data", ())) <= {"text/plain", "text/html"}
            assert not output.get("metadata")
            if output.output_type == "error":
                assert output.traceback == [f"{output.ename}: {output.evalue}"]
        cell.update(execution_count=None, outputs=[])
    del notebook.metadata.failuremap[SEAL]
    assert notebook == composed


@pytest.mark.parametrize("family", course(), ids=lambda family: family.id)
def test_a_committed_notebook_gives_nothing_away_before_the_repair(family):
    notebook = nbformat.read(ROOT / "notebooks" / family.notebook, 4)
    (verdict,) = (i for i, c in enumerate(notebook.cells) if "Repair not attempted" in visible(c))
    if not family.files:
        assert notebook.cells[verdict].metadata.tags == ["repair"]
        assert notebook.cells[verdict].source + "\n" == family.programs["broken"]
    above = "".join(map(visible, notebook.cells[: verdict + 2]))
    known = family.programs["broken"] + family.contract.text
    secrets = [line.strip() for line in family.programs["fixed"].splitlines()] + [family.cause]
    assert [
        text for text in secrets if len(text) > 15 and text not in known and text in above
    ] == []


@pytest.mark.slow
def test_nbval_fails_when_the_fixed_code_is_sabotaged(tmp_path):
    shutil.copytree(ROOT / "failuremap", tmp_path / "failuremap")
    shutil.copy(ROOT / "notebooks" / f"{RURAL}.ipynb", tmp_path)

    def nbval():
        command = [
            sys.executable,
            "-m",
            "pytest",
            "--nbval",
            "--nbval-current-env",
            f"{RURAL}.ipynb",
        ]
        environment = os.environ | {"PYTHONPATH": str(tmp_path)}
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True)

    assert nbval().returncode == 0
    # Only the fixed version changes: the broken one replaces this line, and the attempt is kept.
    reference = tmp_path / "failuremap" / "content" / "rural_route" / "reference.py"
    family = reference.with_name("undeliverable_mail") / "family.toml"
    reference.write_bytes(reference.read_bytes().replace(b'["RR", word[2:]]', b'["RR", word[1:]]'))
    family.write_bytes(family.read_bytes().replace(b'["RR", word[2:]]', b'["RR", word[1:]]'))
    sabotaged = nbval()
    assert sabotaged.returncode == 1
    assert b"mismatch" in sabotaged.stdout


@pytest.mark.slow
def test_build_check_finds_a_stale_notebook_and_build_replaces_it(tmp_path, monkeypatch):
    (tmp_path / "pyproject.toml").touch()
    monkeypatch.setattr(build_command, "CONTENT", tmp_path / "failuremap" / "content")
    monkeypatch.setattr(build_command, "course", lambda: course()[:1])
    assert cli("build", "--check").exit_code == 1
    assert not (tmp_path / "notebooks").exists()
    assert cli("build").exit_code == 0
    name = course()[0].notebook
    assert (tmp_path / "notebooks" / name).read_bytes() == (ROOT / "notebooks" / name).read_bytes()


def test_titles_stay_text_in_markdown():
    title = "<img src=x> *a* _b_ [c](d) `e` &amp; # www.example.com"
    rendered = MarkdownIt().renderInline(as_text(title))
    assert "<" not in rendered
    assert html.unescape(rendered) == title
