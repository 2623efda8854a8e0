"""What JupyterLab is told, so that it opens on the workbook's start page and nothing else."""

import json
import os
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from jupyterlab_server.workspaces_handler import WorkspacesManager

from failuremap.workbook.notebook_index import NotebookIndex

LAYOUT = ".jupyter-layout"

_DEFAULT_SETTINGS = Path(__file__).with_name("jupyter")
_ROOT_FLAGS = ("root_dir", "notebook-dir", "notebook_dir")
_NO_SIDEBAR = {"layout-restorer:data": {"left": {"collapsed": True, "visible": True}}}


def flags_for(folder: Path, given: Sequence[str]) -> list[str]:
    """Ours overrule the user's configuration files, and yield to the user's own flags."""
    root = _root_among(given, folder)
    try:
        page = Path(os.path.relpath(NotebookIndex(folder).start_page, root or folder)).as_posix()
    except ValueError:  # The root is on another drive.
        page = ""
    settings = {
        "LabApp.default_url": f"/lab/tree/{quote(page)}",
        "ContentsManager.pre_save_hook": "failuremap.notebook.save_hook.before_save",
    }
    if os.name == "posix" and not sys.stdout.isatty():
        # Jupyter would then start a login shell, which may set the PATH anew.
        shell = {"shell_command": [os.environ.get("SHELL", "sh")]}
        settings["ServerApp.terminado_settings"] = json.dumps(shell)
    if not root:
        names = ("ServerApp.root_dir", "FileContentsManager.root_dir")
        settings |= dict.fromkeys([*names, "FileContentsManager.preferred_dir"], str(folder))
    if _has_layout(folder / LAYOUT):
        settings["LabApp.workspaces_dir"] = str(folder / LAYOUT)
    ours = [f"--{k}={v}" for k, v in settings.items() if not any(k in flag for flag in given)]
    return [*ours, *given]


def environment() -> dict[str, str]:
    """The terminal and `!` find our `python`, `pytest` and `failuremap`, and no news is offered.

    A choice made in JupyterLab's settings still wins.
    """
    programs = [sysconfig.get_path("scripts"), os.path.dirname(sys.executable)]
    paths = {
        "PATH": [*dict.fromkeys(programs), os.environ.get("PATH", os.defpath)],
        "JUPYTER_CONFIG_PATH": [os.environ.get("JUPYTER_CONFIG_PATH", ""), str(_DEFAULT_SETTINGS)],
    }
    return {name: os.pathsep.join(filter(None, parts)) for name, parts in paths.items()}


def _root_among(flags: Sequence[str], folder: Path) -> Path | None:
    for flag, following in zip(flags, [*flags[1:], ""], strict=False):
        name, _, value = flag.partition("=")
        if name.startswith("-") and name.endswith(_ROOT_FLAGS):
            return folder / os.path.expanduser(value or following)
    return None


def _has_layout(place: Path) -> bool:
    """The workbook keeps its own tabs and sidebars. At first, the list of files is folded away."""
    try:
        if not any(place.glob("*")):
            workspace = {"data": _NO_SIDEBAR, "metadata": {"id": "default"}}
            WorkspacesManager(str(place)).save("default", json.dumps(workspace))
    except OSError:
        return False
    return os.access(place, os.W_OK)
