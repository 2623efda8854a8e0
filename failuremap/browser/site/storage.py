"""What a built site needs in order to keep a learner's work."""

import json
import shutil
from pathlib import Path

from failuremap.browser.overlay import SUMMARY
from failuremap.core.files import write_whole
from failuremap.workbook import download as archive
from failuremap.workbook import stamp
from failuremap.workbook.folder import OWN_LESSONS, SETTINGS_FILE

_FOLDER = "keeping"
_TAGS = (
    f'<link rel="stylesheet" href="../{_FOLDER}/keeping.css">'
    f'<script type="module" src="../{_FOLDER}/main.js"></script>'
)


def add_to_site(site: Path) -> None:
    shutil.copytree(Path(__file__).with_name("storage_js"), site / _FOLDER, dirs_exist_ok=True)
    write_whole(site / _FOLDER / "edition.json", json.dumps(_edition(site / "files")))
    page = site / "lab" / "index.html"
    text = page.read_text(encoding="utf-8").replace(_TAGS, "")
    write_whole(page, text.replace("</head>", f"{_TAGS}</head>", 1))


def _edition(files: Path) -> dict[str, object]:
    """browser/types.js describes it."""
    copies = {path.name: stamp.copy_at(path) for path in sorted(files.glob("*.ipynb"))}
    along = (files / SETTINGS_FILE, *sorted((files / OWN_LESSONS).rglob("*")))
    return {
        "notebooks": {
            name: {"lesson": copy.lesson or "", "edition": copy.edition}
            for name, copy in copies.items()
            if copy
        },
        "along": [path.relative_to(files).as_posix() for path in along if path.is_file()],
        "incidental": sorted(stamp.INCIDENTAL - {"failuremap"}),
        "defaults": stamp.DEFAULTS,
        "summary": SUMMARY,
        "label": {"name": archive.LABEL, "format": archive.FORMAT},
    }
