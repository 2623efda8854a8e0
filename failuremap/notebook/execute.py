"""Run a notebook, and keep the outputs that nbval can compare and a reader can see."""

import copy
import os
import re
import subprocess
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from failuremap.core.errors import InputError
from failuremap.notebook.save_hook import drop_widget_views

_CELL_SECONDS = 120


def executed(notebook: NotebookNode, folder: Path) -> NotebookNode:
    ran = copy.deepcopy(notebook)
    client = NotebookClient(
        ran,
        timeout=_CELL_SECONDS,
        store_widget_state=False,
        record_timing=False,
        coalesce_streams=True,
        shutdown_kernel="immediate",
        resources={"metadata": {"path": os.fspath(folder)}},
    )
    try:
        client.execute(stderr=subprocess.DEVNULL)
    except (CellExecutionError, CellTimeoutError, DeadKernelError, RuntimeError) as error:
        name = notebook.metadata.failuremap.get("lesson", "the start page")
        cause = re.sub(r"\x1b\[[0-9;]*m", "", str(error)).strip().splitlines()[-1:]
        raise InputError(f"{name}: its notebook does not run: {''.join(cause)}") from error
    ran.metadata = notebook.metadata  # The kernel adds its version, which differs between machines.
    drop_widget_views(ran)
    _make_tracebacks_portable(ran)
    return ran


def _make_tracebacks_portable(notebook: NotebookNode) -> None:
    """IPython's own have this machine's paths, and differ from one of its releases to the next."""
    for cell in notebook.cells:
        for output in cell.get("outputs", ()):
            if output.output_type == "error":
                output.traceback = [f"{output.ename}: {output.evalue}"]


def as_file(notebook: NotebookNode) -> str:
    return str(nbformat.writes(notebook)) + "\n"
