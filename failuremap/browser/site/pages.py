"""What failuremap adds to JupyterLite's pages, and the settings that it gives them."""

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from failuremap.browser.site.licences import PAGE
from failuremap.browser.site.lite import KERNEL_PLUGIN
from failuremap.browser.site.packages import Package

RUNTIME = "pyodide"
SCRIPTS = "failuremap"

_BROWSER = Path(__file__).with_name("browser")
_HEAD = f"""\
<link rel="stylesheet" href="../{SCRIPTS}/page.css">
<script defer src="../{SCRIPTS}/page.js"></script>
"""
_LICENCES = {"text": "Licences of This Site", "url": f"../{PAGE}", "newBrowserTab": True}
_HELP = {"id": "jp-mainmenu-help", "items": [{"command": "help:open", "args": _LICENCES}]}


def settings_for(packages: Sequence[Package]) -> dict[str, Any]:
    kernel = {
        "pyodideUrl": f"./{SCRIPTS}/kernel.js",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {
            # The kernel installs what it does not find here. `kernel.js` leaves Jedi for later.
            "packages": [*(package.name for package in packages if package.at_start), "jedi"],
            "env": {
                "PYTHONHASHSEED": "0",  # So that verdicts repeat.
                "PYDANTIC_DISABLE_PLUGINS": "1",  # There are none, and the search is slow.
            },
        },
    }
    return {
        "appName": "failuremap",
        "exposeAppInBrowser": True,
        "litePluginSettings": {KERNEL_PLUGIN: kernel},
        "settingsOverrides": {
            "@jupyterlab/mainmenu-extension:plugin": {"menus": [_HELP]},
            "@jupyterlab/docmanager-extension:plugin": {"autosave": False},  # `keeping` does it.
        },
    }


def add_pages(site: Path) -> None:
    shutil.copytree(_BROWSER, site / SCRIPTS, ignore=shutil.ignore_patterns("__pycache__"))
    (site / SCRIPTS / "index.html").replace(site / "index.html")
    lab = site / "lab" / "index.html"
    page = lab.read_text(encoding="utf-8")
    lab.write_text(page.replace("</head>", f"{_HEAD}</head>"), encoding="utf-8")
    (site / ".nojekyll").touch()  # Or GitHub Pages would leave out names that start with "_".
