"""A real JupyterLab on loopback, started with `failuremap start`, and Chromium driving it."""

import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

QUIET_BROWSER = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-gpu",  # An imitated graphics card only costs time.
]
KERNEL_READY = """() => {
    const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
    return kernel?.status === "idle" && kernel.connectionStatus === "connected";
}"""
POLL_MS = 100  # Looking at every frame would keep the browser drawing.
PATIENCE = 180  # Seconds. Only a test that fails waits so long.
COMMAND = "async ([name, args]) => { await jupyterapp.commands.execute(name, args); }"
IS_SHOWN = """path => {
    const context = window.jupyterapp?.shell.currentWidget?.context;
    return context?.path === path && context.isReady;
}"""
SELECT_CELL = """async id => {
    const notebook = jupyterapp.shell.currentWidget.content;
    const index = notebook.widgets.findIndex(cell => cell.model.id === id);
    notebook.deselectAll();
    notebook.activeCellIndex = index;
    await notebook.scrollToItem(index, "start");
    notebook.widgets[index].node.dataset.cell = notebook.parent.id + id;
    return notebook.parent.id + id;
}"""
CLOSE_ALL = """async () => {
    const widgets = [...jupyterapp.shell.widgets("main")];
    await Promise.all(widgets.map(widget => widget.sessionContext?.shutdown()));
    widgets.forEach(widget => widget.dispose());
}"""
_ADDRESS = re.compile(rb"(?s)is running at.*(http://127\.0\.0\.1:([1-9]\d*)/)")


def chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def address_of(process, log):
    """Wait until JupyterLab listens, which is a moment after it says where."""
    deadline = time.monotonic() + 300
    while process.poll() is None and time.monotonic() < deadline:
        if found := _ADDRESS.search(log.read_bytes()):
            with socket.socket() as client:
                if client.connect_ex(("127.0.0.1", int(found[2]))) == 0:
                    return found[1].decode()
        time.sleep(0.1)
    raise AssertionError(log.read_text(encoding="utf-8"))


@contextmanager
def server(folder, scratch, command=(sys.executable, "-m", "failuremap"), page=None):
    settings = scratch / "settings" / "@jupyterlab" / "apputils-extension"
    settings.mkdir(parents=True, exist_ok=True)
    news = json.dumps({"fetchNews": "false", "checkForUpdates": False})
    (settings / "notification.jupyterlab-settings").write_text(news, encoding="utf-8")
    environment = os.environ | {
        "JUPYTER_CONFIG_DIR": str(scratch / "config"),
        "JUPYTER_DATA_DIR": str(scratch / "data"),
        "JUPYTERLAB_SETTINGS_DIR": str(scratch / "settings"),
        "JUPYTERLAB_WORKSPACES_DIR": str(scratch / "workspaces"),
    }
    token, log_path = secrets.token_hex(16), scratch / "lab.log"
    flags = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",  # A port that was free a moment ago may be another test's by now.
        f"--IdentityProvider.token={token}",
        "--LabApp.expose_app_in_browser=True",
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    with log_path.open("wb") as log:
        process = subprocess.Popen(
            [*command, "start", str(folder), *flags], env=environment, stdout=log, stderr=log
        )
    try:
        path = f"lab/tree/{page}" if page else ""
        yield f"{address_of(process, log_path)}{path}?token={token}"
    finally:
        process.terminate()
        process.wait(60)


@contextmanager
def browser(url, height=900):
    from playwright.sync_api import sync_playwright

    assert chromium(), "Install Chromium, or set CHROMIUM to its path."
    with sync_playwright() as playwright:
        running = playwright.chromium.launch(executable_path=chromium(), args=QUIET_BROWSER)
        page = running.new_page(viewport={"width": 1366, "height": height})
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(url)
        lab = Lab(page)
        lab.wait_for_kernel()
        yield lab
        running.close()


class Lab:
    def __init__(self, page):
        self.page = page

    def command(self, name, **arguments):
        self.page.evaluate(COMMAND, [name, arguments])

    def wait_for_kernel(self):
        self.page.wait_for_function(KERNEL_READY, polling=POLL_MS)

    def wait_for(self, path):
        self.page.wait_for_function(IS_SHOWN, arg=path, polling=POLL_MS)
        if path.endswith(".ipynb"):
            self.wait_for_kernel()

    def open(self, path):
        self.command("docmanager:open", path=path)
        self.wait_for(path)

    def close_all(self):
        """Their kernels end too, and nothing is saved."""
        self.page.evaluate(CLOSE_ALL)

    def run_all(self):
        self.command("notebook:run-all-cells")
        self.wait_for_kernel()

    def theme(self, name):
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        self.page.wait_for_selector(
            f"body[data-jp-theme-name='JupyterLab {name}']", state="attached"
        )
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def cell(self, cell_id):
        """Select the cell with this id, scroll to it, and give a locator for it."""
        return self.page.locator(f"[data-cell='{self.page.evaluate(SELECT_CELL, cell_id)}']")

    def type_in(self, editor, text):
        editor.locator(".cm-content").click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text)

    def edit_file(self, text):
        self.type_in(self.page.locator(".jp-FileEditor:visible"), text)

    def run(self, cell_id, source=None):
        cell = self.cell(cell_id)
        if source is not None:
            self.type_in(cell, source)
        self.command("notebook:run-cell")
        return cell
