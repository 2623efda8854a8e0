"""The interpreter that the benchmarks compare with."""

import os
import venv
from pathlib import Path


def bare_python(folder: Path) -> Path:
    """An empty environment. Installed packages' start-up hooks would flatter every ratio."""
    home = folder / "bare"
    venv.create(home, symlinks=os.name != "nt")
    return home / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
