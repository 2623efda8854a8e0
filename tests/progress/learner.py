"""A learner's folder of tiny lessons, so that tests do not depend on the course's wording."""

import errno
import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from datetime import UTC, datetime

import nbformat
import pytest
from nbclient import NotebookClient

from failuremap.lesson.lesson import Lesson
from failuremap.workbook.folder import Workbook
from failuremap.workbook.journal import Journal
from failuremap.workbook.progress import standings
from tests.support import ROOT, cli

STORED = ROOT / "tests" / "stored" / "format-1"
RIGHT = "def solve(books):\n    return -(-books // 10)"
WRONG = "def solve(books):\n    return 1"


def replace_in(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def write_lesson(folder, name, kind="boundary", domain="Libraries"):
    """A lesson on a contract of its own. Returns the lesson's folder."""
    contract = folder / "lessons" / f"{name}_contract"
    shutil.copytree(STORED / "lessons" / "shelf_count", contract)
    lesson = (contract / "one_shelf_short").rename(contract / name)
    replace_in(contract / "contract.toml", "Libraries", domain)
    replace_in(lesson / "family.toml", "boundary", kind)
    replace_in(lesson / "family.toml", "Books on the floor", f"Title of {name}")
    return lesson


def tiny_course(folder):
    """Alpha and gamma are one kind of failure, in two domains."""
    write_lesson(folder, "alpha")
    write_lesson(folder, "beta", kind="stale state")
    write_lesson(folder, "gamma", domain="Shops")
    Workbook(folder).write_settings(lessons=[], presenter=False)
    return folder


def lesson_in(folder, name="alpha"):
    return Lesson(Workbook(folder).find(name), folder)


def standings_in(folder, now=None):
    events = Journal(folder).read().events
    return standings(Workbook(folder).families(), events, now or datetime.now(UTC))


def status(folder, *flags):
    """The answer of `status --json`, with its lessons by id."""
    answer = json.loads(cli("status", folder, "--json", *flags).stdout)
    return answer["continue"], {lesson["id"]: lesson for lesson in answer["lessons"]}


def recorded(folder):
    return [(event.lesson, event.event) for event in Journal(folder).read().events]


def files_in(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


def cell(notebook, cell_id):
    return next(found for found in notebook.cells if found.id == cell_id)


@contextmanager
def editing(path):
    notebook = nbformat.read(path, 4)
    yield notebook
    nbformat.write(notebook, path)


def write_repair(path, source=RIGHT):
    with editing(path) as notebook:
        cell(notebook, "repair").source = source


def run_all(path):
    """Run and save a notebook, with all the metadata that running leaves behind."""
    with editing(path) as notebook:
        resources = {"metadata": {"path": str(path.parent)}}
        NotebookClient(notebook, timeout=120, resources=resources).execute()
    return notebook


def python(script, *arguments, **options):
    command = [sys.executable, "-c", script, *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", cwd=ROOT, **options)


def _free(folder):
    return 2**20 - sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


@contextmanager
def small_disk(folder):
    """A quota of one megabyte, which shows as a file is flushed, as it does on a network disk."""

    def fsync(_descriptor):
        if _free(folder) < 0:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    folder.mkdir()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", fsync)
        yield folder


def fill_disk(folder, leave=0):
    filler = folder / "filler"
    filler.write_bytes(b"x" * (_free(folder) - leave))
    return filler
