"""A site from `failuremap site`, on a host that knows few file types, and Chromium driving it."""

import threading
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from urllib.parse import quote

from failuremap.browser.site.serve import LOOPBACK, Files, Server
from tests.browser.lab import QUIET_BROWSER, Lab, chromium

SUB_FOLDER = "/classes/debugging/"
_FLAGS = [*QUIET_BROWSER, "--disable-gpu"]  # An imitated graphics card only costs time.
_KNOWN_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}
_KNOWN_TYPES[".svg"] = "image/svg+xml"


class PlainHost(Files):
    """Serves from a sub-folder, withholds hidden files, and notes what it sends."""

    def guess_type(self, path):
        return self.server.types.get(Path(path).suffix, "application/octet-stream")

    def translate_path(self, path):
        is_served = path.startswith(SUB_FOLDER) and self.server.withheld not in path
        return super().translate_path(path[len(SUB_FOLDER) - 1 :] if is_served else "/not-there")

    def send_header(self, keyword, value):
        if keyword == "Content-Length":
            self.server.sent.append((self.path.removeprefix(SUB_FOLDER), int(value)))
        super().send_header(keyword, value)


@contextmanager
def host(site, more_types=None):
    """The server has `url`, and `sent`: the path and size of each answer."""
    with Server((LOOPBACK, 0), partial(PlainHost, directory=str(site))) as server:
        server.url, server.sent = f"http://{LOOPBACK}:{server.server_port}{SUB_FOLDER}", []
        server.withheld = "/."
        server.types = _KNOWN_TYPES | (more_types or {})
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def profile(**options):
    """A browser with empty storage. Its pages are the tabs of one learner."""
    from playwright.sync_api import sync_playwright

    assert chromium(), "Install Chromium, or set CHROMIUM to its path."
    with sync_playwright() as playwright:
        running = playwright.chromium.launch(executable_path=chromium(), args=_FLAGS)
        context = running.new_context(viewport={"width": 1366, "height": 900}, **options)
        context.set_default_timeout(180_000)
        yield context
        running.close()


def visit(context, url, notebook=None):
    """Follow the site's link in a new tab, or go straight to a notebook; wait for its kernel."""
    lab = Lab(context.new_page())
    lab.page.goto(f"{url}lab/index.html?path={quote(notebook)}" if notebook else url)
    lab.page.wait_for_function("() => window.jupyterapp")
    lab.wait_for(notebook or "00-start.ipynb")
    return lab
