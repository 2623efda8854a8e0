"""The page with the licences of all that a site ships."""

import json
import re
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import PackageNotFoundError, files
from pathlib import Path

from markupsafe import Markup

from failuremap.browser.site.archives import unzipped
from failuremap.browser.site.pins import FFLATE, PYODIDE, PYTHON_VERSION, npm_files

PAGE = "licences.html"

_NOTICE = re.compile(
    r"[^/]+\.dist-info/(licenses/.+|(LICEN[CS]E|COPYING|NOTICE|AUTHORS).*)", re.IGNORECASE
)
_PAGE = Markup("""\
<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Licences</title>
<style>
body {{ max-width: 50em; margin: 2em auto; padding: 0 1em; font: 15px/1.5 system-ui, sans-serif }}
pre {{ white-space: pre-wrap }}
</style>
<h1>Licences</h1>
<p>This site holds the software below, each part under its own licence.</p>
{}
</html>
""")
_PYODIDE = """\
Pyodide is under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/
Its source, which names the C libraries built into it: https://github.com/pyodide/pyodide
This site adds bytecode to its standard library, and has its own list of packages."""
_PYTHON = """\
Copyright (c) 2001 Python Software Foundation. All Rights Reserved.
Its licence, and those of the software within it: https://docs.python.org/3/license.html"""

Entry = tuple[str, str]


def write_licences(site: Path, packages: Iterable[Path], libraries: Iterable[Path]) -> None:
    """`packages` and `libraries` are wheels: those that the site runs on, and its lessons'."""
    sections = {
        "The workbook": [("failuremap", _ours())],
        "Libraries that the lessons debug": [*map(_of_wheel, sorted(libraries))],
        "Python": [
            (f"Pyodide {PYODIDE.version}", _PYODIDE),
            (f"Python {PYTHON_VERSION}", _pythons()),
        ],
        "Python packages": [*map(_of_wheel, sorted(packages))],
        "Writing zip files": [(str(FFLATE), npm_files(FFLATE)["LICENSE"].decode("utf-8"))],
        "JupyterLite": [("jupyterlite-core", _of_installed("jupyterlite-core"))],
        "JavaScript within JupyterLite and its extensions": sorted(set(_of_scripts(site))),
    }
    entry = Markup("<details><summary>{}</summary><pre>{}</pre></details>\n")
    body = Markup().join(
        Markup("<h2>{}</h2>\n{}").format(title, Markup().join(entry.format(*e) for e in entries))
        for title, entries in sections.items()
        if entries
    )
    (site / PAGE).write_text(_PAGE.format(body), encoding="utf-8")


def _of_wheel(path: Path) -> Entry:
    content = unzipped(path)
    texts = [data for name, data in content.items() if _NOTICE.fullmatch(name)]
    if not texts:
        metadata = (data for name, data in content.items() if name.endswith(".dist-info/METADATA"))
        texts = re.findall(rb"(?m)^(?:License|Classifier: License).*", b"".join(metadata))
    text = b"\n\n".join(texts).decode("utf-8", "replace")
    return " ".join(path.name.split("-")[:2]), text or "Its wheel names no licence."


def _of_installed(project: str) -> str:
    notices = (file for file in files(project) or () if _NOTICE.fullmatch(file.as_posix()))
    return "\n\n".join(file.read_text(encoding="utf-8") for file in notices)


def _ours() -> str:
    try:
        return _of_installed("failuremap") or "MIT"
    except PackageNotFoundError:
        return "MIT"


def _pythons() -> str:
    """Pyodide comes without the text, so it is that of the Python that builds the site."""
    places = (
        Path(folder, "LICENSE.txt") for folder in (sysconfig.get_path("stdlib"), sys.base_prefix)
    )
    texts = (path.read_text(encoding="utf-8", errors="replace") for path in places if path.exists())
    return f"{_PYTHON}\n\n{next(texts, '')}"


def _of_scripts(site: Path) -> Iterator[Entry]:
    for path in site.rglob("third-party-licenses.json"):
        for package in json.loads(path.read_bytes())["packages"]:
            title = f"{package['name']} {package['versionInfo']} ({package['licenseId']})"
            yield title, package["extractedText"] or f"{package['licenseId']}; it ships no text."
