"""A library of our own making, which pip finds in a folder."""

import hashlib
import re
import shutil
import sys
import zipfile
from types import SimpleNamespace

import pytest

from failuremap.course import wheels
from failuremap.course.index import CONTENT

BROKEN = """\
from shouting.marks import mark
import jsonpointer


def shout(text):
    return text + mark()


def whisper(text):
    return text
"""
ATTEMPT = BROKEN.replace("text + mark()", "text.title() + mark()")
FIXED = BROKEN.replace("text + mark()", "text.upper() + mark()").replace(
    "return text\n", "return text.lower()\n"
)
LESSON = {
    "contract.toml": 'format = 2\ntitle = "Shouting"\ncategory = "Text"\npackage = "shouting"\n'
    'inputs = 20\nlimitations = "None."\n',
    "contract.md": "Capitals, and an exclamation mark.",
    "driver.py": "from shouting import shout\n\n\n"
    "def observe(program, text):\n    return shout(text)\n",
    "checks.py": 'VARIANTS = [[("by subject", "hey", "HEY!")]] * 5\n',
    "inputs.py": "def validate(text):\n    return None\n\n\n"
    "def generate(rng):\n    return ('ab' + str(rng.random()),)\n",
}


def make_wheel(index, project, version, files):
    info = f"{project}-{version}.dist-info"
    path = index / f"{project}-{version}-py3-none-any.whl"
    files = {
        **files,
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {project}\nVersion: {version}\n",
        f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{info}/licenses/LICENSE": f"Do as you like with {project}.\n",
        f"{project}-{version}.data/scripts/run": "not part of the library",
    }
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return f'version = "{version}"\nsha256 = "{hashlib.sha256(path.read_bytes()).hexdigest()}"\n'


@pytest.fixture
def offline(tmp_path, monkeypatch):
    """An empty cache, and a pip whose only source is an empty folder."""
    index = tmp_path / "index"
    index.mkdir()
    monkeypatch.setenv(wheels.CACHE_VARIABLE, str(tmp_path / "cache"))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", index.as_uri())
    monkeypatch.setattr(wheels, "_workbooks", {})
    return index


@pytest.fixture
def published(offline, tmp_path, monkeypatch):
    """The lesson `too-quiet`, in a workbook. Its dependency has the name of one of Jupyter's."""
    pins = [
        make_wheel(
            offline,
            "shouting",
            version,
            {"shouting/__init__.py": code, "shouting/marks.py": "def mark():\n    return '!'\n"},
        )
        for version, code in (("1.0", BROKEN.replace("\n", "\r\n")), ("1.1", ATTEMPT), ("2", FIXED))
    ]
    needed = make_wheel(offline, "jsonpointer", "0.0.1", {"jsonpointer.py": "OURS = True\n"})
    workbook = tmp_path / "workbook"
    folder = workbook / "lessons" / "shouting" / "too_quiet"
    shutil.copytree(CONTENT / "tinydb_queries" / "exam_search_crashes", folder)
    keys = (folder / "family.toml").read_text(encoding="utf-8")
    cell = 'explore = "import my_shouting"'  # As a lesson without a snippet has it.
    (folder / "family.toml").write_text(re.sub("(?s)snippet = '''.*?'''", cell, keys), "utf-8")
    for name, text in LESSON.items():
        (folder.parent / name).write_text(text, encoding="utf-8")
    relevant = 'relevant = ["shouting/__init__.py:6"]\n'
    (folder / "releases.toml").write_text(
        'format = 1\nproject = "shouting"\nhome = "https://example.org"\nlicence = "MIT"\n'
        'start = "shouting/__init__.py"\nfaulty = ["shouting/__init__.py:6"]\n'
        f"[broken]\n{pins[0]}[attempt]\n{pins[1]}{relevant}[fixed]\n{pins[2]}{relevant}"
        f'[[dependencies]]\nproject = "jsonpointer"\n{needed}',
        encoding="utf-8",
    )
    monkeypatch.setattr(sys, "meta_path", list(sys.meta_path))
    monkeypatch.chdir(workbook)
    yield SimpleNamespace(
        index=offline, workbook=workbook, folder=folder, copy=workbook / "too-quiet"
    )
    for name in [name for name in sys.modules if name.startswith("my_")]:
        del sys.modules[name]


@pytest.fixture
def fetched(published):
    shutil.copytree(published.index, wheels.cache_folder())
    shutil.rmtree(published.index)
    return published
