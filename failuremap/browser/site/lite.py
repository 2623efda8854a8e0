"""JupyterLite's part of a site."""

import json
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from failuremap.browser.site import tools

KERNEL_PLUGIN = "@jupyterlite/pyodide-kernel-extension:kernel"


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
    with tempfile.TemporaryDirectory(prefix="failuremap-", ignore_cleanup_errors=True) as scratch:
        for name, content in files.items():
            Path(scratch, name).write_text(json.dumps(content), encoding="utf-8")
        command = [sys.executable, "-P", "-m", "jupyterlite_core", "build"]
        tools.run(command, Path(scratch), "JupyterLite could not build the site.")
    for leftover in site.glob("rspack.config*.js"):
        leftover.unlink()
