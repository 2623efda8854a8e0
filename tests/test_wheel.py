"""The package as users get it: installed with no extras, and run away from this checkout."""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import urllib.request
from pathlib import Path

import nbformat
import pytest

from failuremap.course.index import course
from tests.browser.lab import server
from tests.support import ROOT, RURAL, judge_of

pytestmark = pytest.mark.slow


class Installation:
    """A fresh virtual environment, used as if it had been activated."""

    def __init__(self, folder, requirement):
        self.scripts = folder / ("Scripts" if os.name == "nt" else "bin")
        run([sys.executable, "-m", "venv", folder], folder.parent)
        python = shutil.which("python", path=self.scripts)
        run([python, "-I", "-m", "pip", "install", "--quiet", requirement], folder.parent)
        where = run([python, "-I", "-c", "import failuremap as f; print(f.__file__)"], folder)
        assert Path(where.strip()).resolve().is_relative_to(folder.resolve())
        self.command = shutil.which("failuremap", path=self.scripts)

    def activate(self, monkeypatch, folder):
        monkeypatch.setenv("PATH", str(self.scripts), prepend=os.pathsep)
        monkeypatch.delenv("PYTHONPATH", raising=False)
        monkeypatch.setenv("JUPYTER_DATA_DIR", str(folder / ".jupyter"))
        monkeypatch.chdir(folder)

    def __call__(self, *arguments, status=0):
        return run([self.command, *arguments], Path.cwd(), status)


def run(command, folder, status=0):
    done = subprocess.run(
        command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace", timeout=900
    )
    assert done.returncode == status, f"{command}\n{done.stdout}{done.stderr}"
    return done.stdout


@pytest.fixture(scope="module")
def from_wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run([sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, ROOT], folder)
    (wheel,) = folder.glob("failuremap-*.whl")
    return Installation(folder / "environment", wheel)


@pytest.fixture
def failuremap(from_wheel, tmp_path, monkeypatch):
    from_wheel.activate(monkeypatch, tmp_path)
    return from_wheel


def test_init_gives_every_notebook_with_its_outputs(failuremap):
    failuremap("init", "workbook")
    assert Path("workbook", "00-start.ipynb").exists()
    bare = [
        family.id
        for family in course()
        if not any(
            cell.get("outputs") for cell in nbformat.read(f"workbook/{family.notebook}", 4).cells
        )
    ]
    assert bare == [], "Either the wheel lacks these notebooks, or `failuremap build` is due."


def test_list_has_the_whole_course(failuremap):
    listed = [row["id"] for row in json.loads(failuremap("list", "--json"))]
    assert listed == [family.id for family in course()]


def test_check_tells_the_three_programs_apart(failuremap):
    programs = judge_of(RURAL).family.programs
    for role, source in programs.items():
        Path(role).write_text(source, encoding="utf-8")
    lines = failuremap("check", "--json", RURAL, "broken", "attempt", "fixed", status=1)
    verdicts = [(row["passed"], row["resembles"]) for row in map(json.loads, lines.splitlines())]
    assert verdicts == [(False, "broken"), (False, "attempt"), (True, None)]


def apply_diff(diff):
    header, *lines = diff.splitlines()
    path = Path(header.removeprefix("--- "))
    text = path.read_text(encoding="utf-8")
    for old, new in zip(lines[::2], lines[1::2], strict=True):
        assert (old[0], new[0], text.count(old[1:])) == ("-", "+", 1)
        text = text.replace(old[1:], new[1:])
    path.write_text(text, encoding="utf-8")


def test_authoring_walk_through_works_as_written(failuremap):
    page = (ROOT / "docs" / "authoring.md").read_text(encoding="utf-8")
    walk = page.partition("## Walk-through\n")[2].partition("\n## ")[0]
    printed, commands = "", {}
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```", walk, re.MULTILINE | re.DOTALL):
        if language == "diff":
            apply_diff(block)
        elif language == "text":
            assert block in printed
        else:
            for line in block.splitlines():
                program, *arguments = shlex.split(line, comments=True)
                assert program == "failuremap"
                printed = failuremap(*arguments, status=int(line.endswith("# exits with 1")))
                commands[arguments[0]] = arguments
    assert list(commands) == ["new", "audit", "import", "check", "export", "verify", "grade"]
    assert len(list(Path("records").glob("*.json"))) == 5

    (path,) = Path("class").glob("*/*.ipynb")
    notebook = nbformat.read(path, 4)
    assert "12nd" in re.sub(r"<[^>]*>", "", json.dumps([c.get("outputs") for c in notebook.cells]))
    (repair,) = (cell for cell in notebook.cells if cell.id == "repair")
    repair.source = Path("ordinals", "reference.py").read_text(encoding="utf-8")
    nbformat.write(notebook, path)
    grade = json.loads(failuremap(*commands["grade"], "--json"))
    assert (grade["lesson"], grade["passed"]) == ("odd-certificate", True)


@pytest.mark.skipif(os.name == "nt", reason="it sends SIGINT")
def test_a_site_is_built_and_served_once_its_advice_is_followed(failuremap):
    failuremap("workshop", RURAL, "-o", "workshop")
    command = [failuremap.command, "site", "workshop", "-o", "site", "--serve", "--port=0"]
    refused = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert refused.returncode == 2
    run(shlex.split(refused.stderr.partition("To add it, run: ")[2]), Path.cwd())

    def allow_interrupts():  # A job in the background inherits SIGINT as ignored.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(command, preexec_fn=allow_interrupts, **pipes) as serving:
        try:
            said = ""
            while "Ctrl-C" not in said and (line := serving.stdout.readline()):
                said += line
            assert "Ctrl-C" in said, said
            listing = re.search(r"http://127\.0\.0\.1:\d+/", said)[0] + "api/contents/all.json"
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(listing, timeout=60) as response:
                served = {entry["name"] for entry in json.load(response)["content"]}
        finally:
            serving.send_signal(signal.SIGINT)
        assert (serving.stdout.read(), serving.wait(60)) == ("", 0)
    assert served == {"00-start.ipynb", f"{RURAL}.ipynb", "workbook.toml"}
    assert (
        "Permission is hereby granted"
        in (Path("site", "licences.html").read_text(encoding="utf-8").partition("</details>")[0])
    )


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="this is not a git checkout")
def test_install_from_a_git_url_serves_the_workbook(tmp_path, monkeypatch):
    """pip takes the last commit, so this also finds a file that was never committed."""
    failuremap = Installation(tmp_path / "environment", f"git+{ROOT.as_uri()}")
    failuremap.activate(monkeypatch, tmp_path)
    failuremap("init", "workbook")
    with server(tmp_path / "workbook", tmp_path, command=[failuremap.command]) as url:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(url.replace("/?", "/api/contents?"), timeout=60) as response:
            served = {entry["name"] for entry in json.load(response)["content"]}
    assert {"00-start.ipynb", f"{RURAL}.ipynb"} <= served
