"""JupyterLite's part of a site, and its settings."""

import json
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from failuremap.browser.site import tools
from failuremap.browser.site.licences import PAGE
from failuremap.browser.site.packages import Package
from failuremap.browser.site.page import SCRIPTS
from failuremap.core.scratch import scratch_folder

KERNEL_PLUGIN = "@jupyterlite/pyodide-kernel-extension:kernel"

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
            "@jupyterlab/docmanager-extension:plugin": {"autosave": False},  # See autosave.js.
        },
    }


def build_lite(
    site: Path, contents: Path, extensions: Iterable[Path], settings: dict[str, Any]
) -> None:
    """Only the extensions in these wheels are used, whatever else this environment has."""
    build = {
        "output_dir": str(site),
        "contents": [str(contents)],
        "ignore_contents": [r"/\.", "/__pycache__"],
        "federated_extensions": [str(wheel) for wheel in extensions],
        "ignore_sys_prefix": True,
        "apps": ["lab"],
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "no_libarchive": True,
    }
    files = {
        "jupyter_lite_config.json": {"LiteBuildConfig": build},
        "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": settings},
    }
    with scratch_folder() as scratch:
        for name, content in files.items():
            (scratch / name).write_text(json.dumps(content), encoding="utf-8")
        command = [sys.executable, "-P", "-m", "jupyterlite_core", "build"]
        tools.run(command, scratch, "JupyterLite could not build the site.")
    for leftover in site.glob("rspack.config*.js"):
        leftover.unlink()
