import json
import shutil
import subprocess
import sys
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from failuremap.course.index import CONTENT
from failuremap.records.store import load_stored, stored_ids
from tests.records.making import DOUBLE, LAYOUTS, record, record_from, script, write
from tests.support import PUBLISHED, cli, needs_published_records

HOSTILE = "../<script>alert(1)</script><img src=x onerror=y> [z](javascript:1) ```\n# \"'{{7*7}}"


def passes_nbval(folder):
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "-q", "."]
    run = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stdout[-3000:]
    assert "skipped" not in run.stdout


class Markup(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


def test_hostile_text_stays_text_and_inside_the_folder(tmp_path):
    template = script(f"# {HOSTILE!r}\n{DOUBLE}", f"check({HOSTILE!r}, solve(3), 6)")
    hostile = record_from(template)
    hostile |= {key: HOSTILE for key, value in hostile.items() if isinstance(value, str)}
    source = write(
        tmp_path / "r.json", hostile | {"relevance": "[a link](https://example.com) " + HOSTILE}
    )
    assert cli("import", source, "--into", tmp_path / "a" / "book").exit_code == 0
    outside = [p for p in tmp_path.rglob("*") if p.is_file() and "book" not in p.parts]
    assert outside == [source]
    (notebook,) = (tmp_path / "a" / "book").glob("record-*.ipynb")
    html = ""
    for cell in json.loads(notebook.read_bytes())["cells"]:
        if cell["cell_type"] == "markdown":
            html += MarkdownIt().render("".join(cell["source"]))
        for output in cell.get("outputs", ()):
            assert not {"text/markdown", "text/latex"} & set(output.get("data", ()))
            html += "".join(output.get("data", {}).get("text/html", ()))
    page = Markup(html)
    assert page.text.count("<script>alert(1)</script>") >= 3
    linked = [tag for tag in page.tags if tag[0] in ("script", "img", "a")]
    assert {(tag, found.get("href")) for tag, found in linked} <= {("a", "00-start.ipynb")}


def test_importing_again_adds_variants_and_keeps_the_learners_work(tmp_path):
    book = tmp_path / "book"
    assert cli("import", write(tmp_path / "a", record()), "--into", book).exit_code == 0
    (notebook,) = book.glob("record-*.ipynb")
    edited = notebook.read_bytes().replace(b"return x + 2", b"return x + x")
    assert edited != notebook.read_bytes()
    notebook.write_bytes(edited)
    assert cli("import", write(tmp_path / "b", record(variant=2)), "--into", book).exit_code == 0
    assert notebook.read_bytes() == edited
    assert len(load_stored(book, notebook.stem).records) == 2


@pytest.mark.parametrize(
    ("options", "wanted"),
    [
        ([], ["T-table", "T-reads-n", "T-no-solve"]),
        (["--category", "STACK"], ["T-no-solve"]),
        (["--id", "t-table", "--id", "group-reads-*"], ["T-table", "T-reads-n"]),
        (["--text", "shift", "--category", "arith"], ["T-reads-n"]),
    ],
)
def test_filters_choose_families(tmp_path, options, wanted):
    records = [
        record(),
        record("reads-n", contract="Shift."),
        record("no-solve", category="Stacks"),
    ]
    source = write(tmp_path / "r.jsonl", *records)
    result = cli("import", source, "--into", tmp_path / "book", "--list", *options)
    assert [line.split()[0] for line in result.stdout.splitlines()[:-1]] == wanted
    assert not (tmp_path / "book").exists()


@pytest.mark.parametrize(
    ("options", "message"), [(["--id", "none"], "Nothing matches"), (["--limit", 1], "2 families")]
)
def test_no_match_and_too_many_are_refused(tmp_path, options, message):
    source = write(tmp_path / "r.jsonl", record(), record("reads-n"))
    result = cli("import", source, "--into", tmp_path / "book", *options)
    assert result.exit_code == 2
    assert message in result.stderr


def test_records_that_make_no_lesson_are_named_and_the_rest_goes_on(tmp_path):
    unfixed = record_from(script(DOUBLE, "check('a', solve(3), 7)"), name="unfixed")
    unbroken = record_from(script(DOUBLE, "check('a', solve(2), 4)"), name="unbroken")
    source = write(tmp_path / "r.jsonl", unfixed, {}, unbroken, record("shared-class"))
    result = cli("import", source, "--into", tmp_path / "book")
    assert result.exit_code == 2
    for message in ("'T-unfixed' cannot judge", "line 2: field id", "'T-unbroken' is no lesson"):
        assert message in result.stderr
    assert len(stored_ids(tmp_path / "book")) == len([*tmp_path.glob("book/record-*.ipynb")]) == 1


@pytest.mark.slow
def test_an_authors_folder_is_imported(tmp_path):
    shutil.copytree(CONTENT / "rural_route", tmp_path / "mine")
    for lesson in [*tmp_path.glob("mine/*/family.toml")]:
        lesson.parent.rename(lesson.parent.with_name(f"my_{lesson.parent.name}"))
    result = cli("import", tmp_path / "mine", "--into", tmp_path / "book", "--id", "my-undeliv*")
    assert result.exit_code == 0
    assert (tmp_path / "book" / "my-undeliverable-mail.ipynb").exists()


@pytest.mark.slow
def test_notebooks_of_every_layout_pass_nbval(tmp_path):
    source = write(tmp_path / "r.json", *map(record, LAYOUTS))
    assert cli("import", source, "--into", tmp_path / "book").exit_code == 0
    assert len([*tmp_path.glob("book/record-*.ipynb")]) == len(LAYOUTS)
    passes_nbval(tmp_path / "book")


@pytest.mark.slow
@needs_published_records
def test_notebooks_of_the_published_records_pass_nbval(tmp_path):
    assert cli("import", PUBLISHED, "--into", tmp_path).exit_code == 0
    assert len([*tmp_path.glob("record-*.ipynb")]) == 3
    passes_nbval(tmp_path)
