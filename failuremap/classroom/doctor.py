"""Try out what a lesson needs. Imports are late, since any of them may be what is broken."""

import os
import platform
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

from failuremap import __version__
from failuremap.core.scratch import scratch_folder
from failuremap.core.shell import python_command

_REINSTALL = ("-m", "pip", "install", "--force-reinstall")
_REGISTER = python_command("-m", "ipykernel", "install", "--user", "--name", "python3")
_EXTENSION = "@jupyter-widgets/jupyterlab-manager"
_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
_KERNEL_SECONDS = 60
_CELLS = (
    "import sys; print(sys.executable)",
    "import failuremap; print(failuremap.__version__)",
    "import ipywidgets; from failuremap import open_lesson; ipywidgets.Button()",
)


@dataclass(frozen=True)
class Finding:
    subject: str
    ok: bool
    detail: str
    remedy: str = ""


class _TrialFailed(Exception):
    def __init__(self, detail: str, remedy: str = "") -> None:
        super().__init__(detail)
        self.remedy = remedy


def examine(folder: Path) -> Iterator[Finding]:
    outputs = cache(_run_cells)
    python = f"{platform.python_version()} at {sys.executable}, with failuremap {__version__}"
    yield Finding("Python", True, python)
    kernel = _try("Kernel", lambda: _kernel(outputs()), _REGISTER)
    yield kernel
    if kernel.ok:
        yield _try(
            "Widgets", lambda: _widgets(outputs()), python_command(*_REINSTALL, "ipywidgets")
        )
    else:
        yield Finding("Widgets", False, "not tried", "Fix the kernel first.")
    yield _try("JupyterLab", _lab, python_command(*_REINSTALL, "jupyterlab", "jupyterlab_widgets"))
    yield _try(
        "Runner",
        _runner,
        f"Let security software allow {sys.executable} to start copies of itself, and check that "
        "the temporary folder can be written to.",
    )
    yield _try("Folder", lambda: _writable(folder), "Work in a folder of your own.")


def _try(subject: str, check: Callable[[], str], remedy: str) -> Finding:
    try:
        return Finding(subject, True, check())
    except _TrialFailed as failure:
        return Finding(subject, False, str(failure), failure.remedy or remedy)
    except ModuleNotFoundError as error:
        return Finding(subject, False, str(error), "Install failuremap again: it lacks a package.")
    except Exception as error:
        return Finding(subject, False, f"{type(error).__name__}: {error}", remedy)


def _run_cells() -> list[Any]:
    """The last output of each cell, from the kernel that the lessons' notebooks ask for."""
    import ipykernel  # noqa: F401 (without it, no kernel can even be registered)
    from nbclient import NotebookClient
    from nbformat import v4

    notebook = v4.new_notebook(cells=[v4.new_code_cell(source) for source in _CELLS])
    # In a checkout, failuremap could be imported even by a Python that lacks it.
    with scratch_folder() as elsewhere:
        NotebookClient(
            notebook,
            kernel_name="python3",
            allow_errors=True,
            timeout=_KERNEL_SECONDS,
            startup_timeout=_KERNEL_SECONDS,
            shutdown_kernel="immediate",
            resources={"metadata": {"path": str(elsewhere)}},
        ).execute(stderr=subprocess.DEVNULL)
    return [
        next((one for one in reversed(cell.outputs) if one.get("name") != "stderr"), {})
        for cell in notebook.cells
    ]


def _kernel(outputs: list[Any]) -> str:
    python, version = (output.get("text", "").strip() for output in outputs[:2])
    if version != __version__:
        has = f"has failuremap {version}" if version else "cannot import failuremap"
        raise _TrialFailed(f"notebooks run in {python}, which {has}")
    return f"started in {python}"


def _widgets(outputs: list[Any]) -> str:
    shown = outputs[2]
    if "ename" in shown:
        raise _TrialFailed(f"{shown['ename']}: {shown['evalue']}")
    if _WIDGET_VIEW not in shown.get("data", {}):
        raise _TrialFailed("the kernel showed a button as plain text")
    return "the kernel made a button"


def _lab() -> str:
    from jupyter_core.paths import jupyter_path
    from jupyterlab.commands import get_app_dir
    from jupyterlab_server.config import get_page_config

    settings = os.path.join(get_app_dir(), "settings")
    config = get_page_config(jupyter_path("labextensions"), settings)
    if _EXTENSION not in (extension["name"] for extension in config["federated_extensions"]):
        raise _TrialFailed("its widget extension is missing, so controls would show as text")
    for name in config.get("disabledExtensions", ()):
        if name.partition(":")[0] == _EXTENSION:
            remedy = python_command("-m", "jupyter", "labextension", "enable", name)
            raise _TrialFailed("its widget extension is disabled", remedy)
    return f"{metadata.version('jupyterlab')}, with its widget extension"


def _runner() -> str:
    from failuremap.model.limits import Limits
    from failuremap.runner.cases import call
    from failuremap.runner.job import runner

    doubled = call("def solve(n):\n    return 2 * n", (21,))
    if not doubled.gives(42):
        raise _TrialFailed(f"a correct program {doubled.told}")
    endless = call("def solve():\n    while True:\n        pass", (), limits=Limits(seconds=0.2))
    if not endless.fault or endless.fault.kind != "timeout":
        raise _TrialFailed(f"an endless loop {endless.told}")
    cause = runner().why_not_confined()
    sandbox = f"no sandbox, so grade will ask first: {cause}" if cause else "in a sandbox"
    return f"ran a program, and stopped an endless loop ({sandbox})"


def _writable(folder: Path) -> str:
    with tempfile.TemporaryFile(dir=folder):
        return f"progress can be saved in {folder}"
