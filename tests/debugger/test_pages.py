"""The ways in that write a page: `failuremap debug`, `pytest --failuremap` and `save`."""

import base64
import json
import os
import re
import subprocess
import sys
import tomllib
import zlib
from pathlib import Path

import pandas as pd
import pytest

import failuremap
from tests.debugger.recorded import load, of_kind, transcript

ROOT = Path(__file__).parents[2]


def content_of(page):
    packed = re.search(r'id="recording">(.*?)<', page.read_text(encoding="utf-8"))[1]
    content = json.loads(zlib.decompress(base64.b64decode(packed)))
    del content["modules"]
    return content


def run_in(page):
    return content_of(page)["runs"][0]


def python(folder, *args):
    extra = {"PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = [sys.executable, *args]
    return subprocess.run(
        command, cwd=folder, env=os.environ | extra, capture_output=True, text=True
    )


PROGRAM = """\
import atexit, pickle, sys, threading
class Box:
    pass
def late():
    threading.main_thread().join()
    print("thread", len(pickle.dumps(Box())))
print(__name__, __file__, sys.argv, sys.path[0], sys.stdout.errors)
print([name for name in ("IPython", "pandas", "failuremap.course") if name in sys.modules])
atexit.register(print, "exit")
threading.Thread(target=late).start()
if sys.argv[1] == "-o":
    sys.exit(3)
import json
json.loads(sys.argv[1])
"""


@pytest.mark.parametrize(
    "words", [("app/job.py", "1"), ("app/job.py", "{"), ("-m", "app.job", "-o", "--help")]
)
def test_a_program_runs_as_python_would_run_it(words, tmp_path):
    (tmp_path / "app").mkdir()
    (tmp_path / "app/job.py").write_text(PROGRAM, encoding="utf-8")
    plain = python(tmp_path, *words)
    ours = python(tmp_path, "-m", "failuremap", "debug", "-o", "out/run.html", *words)
    assert (ours.returncode, ours.stdout) == (plain.returncode, plain.stdout)
    assert ours.stderr.startswith(plain.stderr) and "run.html" in ours.stderr
    assert ("--follow json" in ours.stderr) == ("{" in words)
    run = run_in(tmp_path / "out/run.html")
    assert run["failed"] == bool(plain.returncode) == bool(of_kind("failed", run["events"]))
    assert len({call[-1] for call in of_kind("call", run["events"])}) == 2


@pytest.mark.parametrize(
    ("words", "cause"), [(("absent.py",), "absent.py"), (("-o", "job.py", "job.py"), ".html")]
)
def test_unusable_arguments_are_refused_before_anything_runs(words, cause, tmp_path):
    (tmp_path / "job.py").write_text("print('ran')", encoding="utf-8")
    done = python(tmp_path, "-m", "failuremap", "debug", *words)
    assert (done.returncode, done.stdout) == (2, "") and cause in done.stderr


TESTS = """\
import sys, pytest
runs = []

@pytest.fixture(scope="session")
def rows():
    made = [1, 2]
    yield made
    closed = True

@pytest.fixture(scope="module")
def broken():
    return {}["key"]

def test_passes(rows):
    assert "failuremap.debugger.session" not in sys.modules

@pytest.mark.parametrize("name", ["a/b", "a?b"])
def test_fails(rows, name):
    print("so far", name)
    assert sum(rows) == 4

def test_setup(broken):
    pass

def test_once():
    runs.append(1)
    assert len(runs) > 1
"""


def test_pytest_writes_a_page_for_each_failing_test(tmp_path):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    command = ("-m", "pytest", "-q", "-p", project["entry-points"]["pytest11"]["failuremap"])
    (tmp_path / "test_it.py").write_text(TESTS, encoding="utf-8")
    plain, ours = python(tmp_path, *command), python(tmp_path, *command, "--failuremap", "pages")
    for done in (plain, ours):
        assert done.returncode == 1 and "3 failed, 1 passed, 1 error" in done.stdout
    pages = sorted(tmp_path.glob("pages/*.html"))
    assert [re.findall(r"test_\w+", page.name)[1] for page in pages] == [
        *("test_fails", "test_fails", "test_once", "test_setup")
    ]
    fails, _, once, setup = map(run_in, pages)
    assert {"made", "closed"} <= {name for step in transcript(fails["events"]) for name in step[3]}
    assert "so far" in str(of_kind("output", fails["events"]))
    assert "assert 3 == 4" in fails["ending"] and not fails["note"] and not setup["note"]
    assert transcript(setup["events"])[-1][:3] == (12, "raise", "KeyError: 'key'")
    assert "differently" in once["note"] and ours.stdout.count("differently") == 1


SECRETS = """\
import os
DB_PASSWORD = "in-the-source"
class Client:
    def __init__(self, value):
        self.apiKey = value
def solve(password, given, table):
    region, short = os.environ["ZONE"], os.environ["UNIT"]
    header = f"sent {password} to {region}"
    client = Client(given.pop())
    credentials = {"user": ["x", given.pop()]}
    pairs = [("Authorization", given.pop())]
    pin = {"a": 1}
    pin["secret"] = 4 + 903
    copy, visible = dict(os.environ), "plain text"
    print(password, client.apiKey)
    raise ValueError(header * 30)
"""


def test_secrets_are_masked_wherever_they_turn_up(tmp_path, monkeypatch):
    monkeypatch.setenv("ZONE", "north-of-nowhere")
    monkeypatch.setenv("UNIT", "q7")
    (path := tmp_path / "secret.py").write_text(SECRETS, encoding="utf-8")
    given = ["basic-xyzzy", "nested-plugh", "k3y-" + "plover" * 90]
    table = pd.DataFrame({"user": ["ann"], "token": ["in-a-cell"]})
    solve = load(SECRETS, str(path))["solve"]
    debugger = failuremap.debug(solve, "hunter2\\é" * 6, given, table)
    secrets = ["in-the-source", "hunter2", "north-of", "'q7'", "xyzzy", "plugh", "plover", "'907'"]
    for mask in (True, False):
        debugger.save(page := tmp_path / "page.html", mask=mask)
        text = json.dumps(content_of(page)).replace('"', "'") + page.read_text(encoding="utf-8")
        shown = [secret for secret in (*secrets, "in-a-cell") if secret in text]
        assert shown == ([] if mask else [*secrets, "in-a-cell"])
        assert transcript(run_in(page)["events"])[-1][3]["visible"] == "'plain text'"


def test_the_programs_text_is_no_markup_on_a_page(tmp_path):
    failuremap.debug(lambda text: text, "</title><img src=x>").save(tmp_path / "page.html")
    assert "<img" not in (tmp_path / "page.html").read_text(encoding="utf-8")
