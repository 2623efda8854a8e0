"""Who gets each mark, on rosters and downloads that were written blind.

python benchmarks/rosters.py CASES.json

CASES.json lists cases with a `name`, a `roster` as text, and `expected`, which gives each file of
a download the roster's lines that its mark belongs on. None means that nobody can tell.
The exit status is 1 if a mark went to the wrong person, or a filled cell changed.
"""

import json
import re
import tempfile
import zipfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
from click.testing import CliRunner

from failuremap.classroom.marks.sheets import read_sheet
from failuremap.cli import main as failuremap
from failuremap.course.index import course
from failuremap.notebook.compose import lesson_notebook

WRONG, CHANGED = "given to the wrong person", "filled cells changed"


def download(folder: Path, names: list[str], solved: str) -> Path:
    """Only one file earns a mark above 0, which shows where its mark goes."""
    family = course()[0]
    with zipfile.ZipFile(path := folder / "download.zip", "w") as archive:
        for name in names:
            notebook = lesson_notebook(family)
            (repair,) = (cell for cell in notebook.cells if cell.id == "repair")
            repair.source = family.programs["fixed" if name == solved else "broken"]
            archive.writestr(name, json.dumps(notebook))
    return path


def outcomes(case: dict[str, Any], name: str, folder: Path) -> Iterator[str]:
    (roster := folder / "list.csv").write_bytes(case["roster"].encode())
    given = download(folder, list(case["expected"]), name)
    arguments = ["grade", given, "--roster", roster, "--lessons", course()[0].id]
    run = CliRunner().invoke(failuremap, list(map(str, arguments)), catch_exceptions=False)
    marked, wanted = set(), set(case["expected"][name])
    if (marks := folder / "list-marks.csv").exists():
        before, after = read_sheet(roster), read_sheet(marks)
        # A platform's file loses the lines above its headings.
        from_the_end = before.lines[::-1], before.rows[::-1], after.rows[::-1]
        for line, old, new in zip(*from_the_end, strict=False):
            for was, now in zip([*old, *[""] * len(new)], new, strict=False):
                if was != now and was.strip() not in ("", "#", "End-of-Line Indicator"):
                    yield CHANGED
                is_mark = was != now and re.fullmatch(r"[\d.,]+", now) and now != "0"
                marked |= {line} if is_mark and "Points Possible" not in old[0] else set()
    if marked - wanted:
        yield WRONG
    elif marked == wanted:
        yield "marked rightly" if wanted else "rightly left unmarked"
    else:
        yield "left for the instructor" if run.exit_code == 2 else "left unmarked without asking"


@click.command(help=__doc__)
@click.argument("file", type=click.Path(exists=True, path_type=Path))
def main(file: Path) -> None:
    counts = Counter[str]()
    for case in json.loads(file.read_bytes()):
        for name in case["expected"]:
            with tempfile.TemporaryDirectory() as folder:
                for outcome in outcomes(case, name, Path(folder)):
                    counts[outcome] += 1
                    if "rightly" not in outcome:
                        click.echo(f"{case['name']}: {name}: {outcome}")
    for outcome, count in counts.most_common():
        click.echo(f"{count:4} {outcome}")
    raise SystemExit(bool(counts[WRONG] or counts[CHANGED]))


if __name__ == "__main__":
    main()
