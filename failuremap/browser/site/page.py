"""Add failuremap's own scripts and styles, from browser/page/, to JupyterLite's page."""

import json
import shutil
from pathlib import Path

from failuremap.browser.site.contents import Projects
from failuremap.browser.site.pins import FFLATE, npm_files
from failuremap.browser.storage import SUMMARY
from failuremap.workbook import download, stamp
from failuremap.workbook.folder import OWN_LESSONS, SETTINGS_FILE

# A site's folders. A browser may have cached an earlier edition's page, which asks for these names.
RUNTIME, SCRIPTS, STORAGE = "pyodide", "failuremap", "keeping"

_SOURCE = Path(__file__).parents[1] / "page"
_HEAD = f"""\
<link rel="stylesheet" href="../{SCRIPTS}/page.css">
<link rel="stylesheet" href="../{STORAGE}/style.css">
<script defer src="../{SCRIPTS}/page.js"></script>
<script type="module" src="../{STORAGE}/main.js"></script>
"""


def add_page(site: Path, projects: Projects) -> None:
    shutil.copytree(_SOURCE, site / SCRIPTS, ignore=shutil.ignore_patterns("__pycache__", "*.ts"))
    (site / SCRIPTS / "index.html").replace(site / "index.html")
    (site / SCRIPTS / "storage").rename(site / STORAGE)
    (site / STORAGE / "fflate.js").write_bytes(npm_files(FFLATE)["esm/browser.js"])
    (site / STORAGE / "projects").mkdir()
    for lesson, entries in projects.items():
        (site / STORAGE / "projects" / f"{lesson}.json").write_text(json.dumps(entries), "utf-8")
    describe_edition(site)
    ours, worker = site / SCRIPTS / "service-worker.js", site / "service-worker.js"
    worker.write_bytes(ours.read_bytes() + worker.read_bytes())
    ours.unlink()
    lab = site / "lab" / "index.html"
    page = lab.read_text(encoding="utf-8")
    lab.write_text(page.replace("</head>", f"{_HEAD}</head>"), encoding="utf-8")
    (site / ".nojekyll").touch()  # Or GitHub Pages would leave out names that start with "_".


def describe_edition(site: Path) -> None:
    """Write the `Edition` of page/storage/types.js."""
    files = site / "files"
    copies = {path.name: stamp.copy_at(path) for path in sorted(files.glob("*.ipynb"))}
    along = (files / SETTINGS_FILE, *sorted((files / OWN_LESSONS).rglob("*")))
    edition = {
        "notebooks": {
            name: {"lesson": copy.lesson or "", "edition": copy.edition}
            for name, copy in copies.items()
            if copy
        },
        "projects": sorted(path.stem for path in (site / STORAGE / "projects").iterdir()),
        "along": [path.relative_to(files).as_posix() for path in along if path.is_file()],
        "incidental": sorted(stamp.INCIDENTAL - {"failuremap"}),
        "defaults": stamp.DEFAULTS,
        "summary": SUMMARY,
        "label": {"name": download.LABEL, "format": download.FORMAT},
    }
    (site / STORAGE / "edition.json").write_text(json.dumps(edition), encoding="utf-8")
