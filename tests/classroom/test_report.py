import csv
import html
import io
import re
from html.parser import HTMLParser

import pytest

from failuremap.classroom.grading import Grade, Grading
from failuremap.classroom.hand_ins.work import HandIn, Learner
from failuremap.classroom.reports.data import gradebook
from failuremap.classroom.reports.report import report
from failuremap.workbook.journal import Journal
from tests.classroom.handing_in import (
    notebook,
    program,
    put,
    put_zip,
)
from tests.support import RURAL, cli

MARKUP = "<script>alert(1)</script><img src=x onerror=alert(1)>"


def text_of(page):
    return html.unescape(re.sub(r"<[^>]*>", "", page))


def tags_in(page):
    tags, parser = set(), HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.add(tag)
    parser.feed(page)
    return tags


def written(folder, *flags):
    page, table = folder / "report.html", folder / "marks.csv"
    result = cli("grade", folder, "--html", page, "--csv", table, *flags)
    return result.output, page.read_text(encoding="utf-8"), table.read_text(encoding="utf-8-sig")


def test_wrong_repairs_are_grouped_by_what_they_do(tmp_path):
    sources = {
        "a": program("attempt") + "\nlonger = 'and different'",
        "b": program("attempt"),
        "c": program("broken") + "\nedited = True",
        "d": "def solve(line):\n    return ''",
        "e": "solve = lambda line: line[:0]",
        "f": "def solve(line):\n    return 'x'",
        "g": program("fixed"),
    }
    for learner, source in sources.items():
        put(tmp_path / learner / "n.ipynb", notebook(source))
    Journal(tmp_path / "a").record(RURAL, "hint", number=3)
    _, page, table = written(tmp_path)
    cards = [text_of(card) for card in re.findall(r"<section.*?</section>", page, re.DOTALL)]
    assert [card.split("\n")[2] for card in cards] == ["a; b", "d; e", "c", "f"]
    assert "tempting patch" in cards[0] and "longer" not in cards[0]
    assert "Same as the broken code" in cards[2]
    assert all("solve('" in card and "Expected" in card for card in cards)
    assert "reached Repair · 3 hints" in page
    rows = list(csv.reader(io.StringIO(table)))
    assert rows[0][:5] == ["learner", "passed", "out of", RURAL, "problems"]
    assert [row[:5] for row in rows[-2:]] == [["f", "0", "1", "0", ""], ["g", "1", "1", "1", ""]]


def test_code_and_file_names_stay_text_and_the_page_stands_alone(tmp_path):
    returning = f"def solve(line):\n    return {MARKUP!r} + '\\ud800'"
    raising = f"def solve(line):\n    raise ValueError({MARKUP!r})"
    put_zip(tmp_path / "a.zip", {"n.ipynb": notebook(returning), f"{MARKUP}.ipynb": b"{"})
    put(tmp_path / "b" / "n.ipynb", notebook(raising))
    put(tmp_path / "c" / "n.ipynb", notebook("half = '\ud800'"))
    _, page, _ = written(tmp_path)
    assert text_of(page).count(MARKUP) >= 4
    assert not tags_in(page) & {"script", "img", "link", "iframe"}
    assert not re.search(r'href="[^#]|url\(', page)


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@A1", " =1", "\t=1", "a;=1", '"=1', MARKUP])
def test_a_name_is_neither_markup_nor_a_formula(name):
    grades = {name: {None: Grade(name, None, "problem", (name,))}}
    grading = Grading(grades, {name: HandIn(Learner(name, id=name))})
    assert "script" not in tags_in(report(grading, name))
    for separator in ",;":
        rows = list(csv.reader(io.StringIO(gradebook(grading)), delimiter=separator))
        assert len(rows) == 2
        assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in rows[1])
    assert list(csv.reader(io.StringIO(gradebook(grading))))[1][0].replace("'", "") == name
