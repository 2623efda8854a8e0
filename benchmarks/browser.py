"""A first visit to a lesson on a site, against a bare JupyterLite notebook with one button.

python benchmarks/browser.py [--site DIR] [--rounds N]

Each visit starts a browser with an empty cache, opens the notebook, runs its cells up to the first
widget, and waits until that shows. The host is on loopback and compresses nothing.

There are two bare notebooks. "As published" is JupyterLite as its makers ship it, with unchanged
wheels, and with ipywidgets listed so that it needs no %pip. "Tuned" has all that a site does for
speed, such as bytecode, so the lesson's distance from it is what failuremap itself costs.
"""

import hashlib
import json
import shutil
import statistics
import sys
import tempfile
import time
from dataclasses import astuple, dataclass
from pathlib import Path

import click
import psutil
from nbformat import v4, write

from failuremap.browser.site.build import build_site
from failuremap.browser.site.contents import selection_from
from failuremap.browser.site.lite import KERNEL_PLUGIN, build_lite, settings_for
from failuremap.browser.site.packages import KERNEL, packages_from
from failuremap.browser.site.page import RUNTIME, SCRIPTS
from failuremap.browser.site.pins import pinned_wheels
from failuremap.browser.site.runtime import LOCK, unpack_pyodide

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from tests.browser.lite import host, profile, visit

LESSON = "undeliverable-mail.ipynb"
BARE = "bare.ipynb"
BUTTON = 'import ipywidgets\n\nipywidgets.Button(description="Press")'
# What the kernel and ipywidgets depend on, as in Pyodide's own lock file.
DEPENDS = {
    "micropip": [],
    "jedi": ["parso"],
    "ipywidgets": ["comm", "ipython"],
    "ipython": [
        "asttokens", "executing", "ipython-pygments-lexers", "matplotlib-inline", "prompt-toolkit",
        "pure-eval", "pygments", "stack-data", "traitlets", "wcwidth",
    ],
}  # fmt: skip
NEEDED = {*DEPENDS, *(name for names in DEPENDS.values() for name in names)}
RUN_UP_TO = """id => {
    const notebook = jupyterapp.shell.currentWidget.content;
    const index = notebook.widgets.findIndex(cell => cell.model.id === id);
    notebook.activeCellIndex = 0;
    notebook.extendContiguousSelectionTo(index);
    jupyterapp.commands.execute("notebook:run-cell");
}"""


@dataclass(frozen=True)
class Visit:
    seconds: float
    processor_seconds: float
    megabytes: float


def build_bare(folder: Path, wheels: dict[str, Path]) -> Path:
    site, contents = folder / "published", folder / "notebooks"
    contents.mkdir()
    kernelspec = {"name": "python", "display_name": "Python", "language": "python"}
    cells = [v4.new_code_cell(BUTTON, id="button")]
    write(v4.new_notebook(cells=cells, metadata={"kernelspec": kernelspec}), contents / BARE)
    kernel = {"pyodideUrl": f"./{RUNTIME}/pyodide.mjs", "disablePyPIFallback": True}
    settings = {"exposeAppInBrowser": True, "litePluginSettings": {KERNEL_PLUGIN: kernel}}
    build_lite(site, contents, [wheels["jupyterlab-widgets"], wheels[KERNEL]], settings)
    unpack_pyodide(site / RUNTIME)
    lock = json.loads((site / RUNTIME / LOCK).read_bytes())
    lock["packages"] = {}
    for package in packages_from(wheels):
        if package.name in NEEDED:
            wheel = Path(shutil.copy(wheels[package.name], site / RUNTIME))
            lock["packages"][package.name] = {
                "name": package.name,
                "version": package.version,
                "file_name": wheel.name,
                "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
                "imports": package.imports,
                "depends": DEPENDS.get(package.name, []),
                "install_dir": "site",
                "package_type": "package",
            }
    (site / RUNTIME / LOCK).write_text(json.dumps(lock), encoding="utf-8")
    return site


def tune(bare: Path, ours: Path, wheels: dict[str, Path]) -> Path:
    site = Path(shutil.copytree(bare, bare.with_name("tuned")))
    shutil.rmtree(site / RUNTIME)
    for name in (RUNTIME, SCRIPTS):
        shutil.copytree(ours / name, site / name)
    wanted = {*NEEDED, "piplite", "ipykernel", "pyodide-kernel"}
    settings = json.loads((site / "jupyter-lite.json").read_bytes())
    settings["jupyter-config-data"]["litePluginSettings"] = settings_for(
        [package for package in packages_from(wheels) if package.name in wanted]
    )["litePluginSettings"]
    (site / "jupyter-lite.json").write_text(json.dumps(settings), encoding="utf-8")
    return site


def processor_seconds() -> float:
    children = psutil.Process().children(recursive=True)
    return sum(sum(child.cpu_times()[:2]) for child in children if "chrom" in child.name())


def first_visit(site: Path, notebook: str, cell: str, types: dict[str, str]) -> Visit:
    with host(site, types) as server, profile() as context:
        started, before = time.perf_counter(), processor_seconds()
        lab = visit(context, server.url, notebook)
        lab.page.evaluate(RUN_UP_TO, cell)
        lab.cell(cell).locator(".jp-OutputArea button").first.wait_for()
        seconds, used = time.perf_counter() - started, processor_seconds() - before
        return Visit(seconds, used, sum(size for _, size in server.sent) / 1e6)


@click.command(help=__doc__)
@click.option("--site", type=click.Path(exists=True, path_type=Path), help="One already built.")
@click.option("--rounds", type=click.IntRange(min=1), default=3, show_default=True)
def main(site: Path | None, rounds: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder, wheels = Path(name).resolve(), pinned_wheels()
        if site is None:
            site = folder / "ours"
            build_site(site, selection_from(None), print)
        bare = build_bare(folder, wheels)
        usual_types = {".mjs": "text/javascript", ".wasm": "application/wasm"}
        cases = {
            "bare, as published": (bare, BARE, "button", usual_types),
            "bare, tuned": (tune(bare, site, wheels), BARE, "button", {}),
            "lesson": (site, LESSON, "show-predict", {}),
        }
        visits: dict[str, list[Visit]] = {title: [] for title in cases}
        for _ in range(rounds):
            for title, case in cases.items():
                visits[title].append(first_visit(*case))
    medians = {
        title: Visit(*map(statistics.median, zip(*map(astuple, found), strict=True)))
        for title, found in visits.items()
    }
    print(f"Medians of {rounds}:    first widget   processor   download")
    for title, median in medians.items():
        print("{:<20} {:>8.1f} s {:>9.1f} s {:>7.1f} MB".format(title, *astuple(median)))
    lesson = medians.pop("lesson")
    for title, median in medians.items():
        print(
            f"The lesson against {title}: {lesson.seconds / median.seconds:.2f} times "
            f"({lesson.processor_seconds / median.processor_seconds:.2f} in processor time)"
        )


if __name__ == "__main__":
    main()
