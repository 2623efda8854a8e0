"""A site from `failuremap site`, on a host that knows few file types, and Chromium driving it."""

import json
import os
import threading
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from urllib.parse import quote

from failuremap.browser.site.serve import LOOPBACK, Files, Server
from tests.browser.lab import PATIENCE, QUIET_BROWSER, Lab, chromium

SUB_FOLDER = "/classes/debugging/"
LONG_AGO = 1_600_000_000
_NO_LIMIT = "import functools, sys\nsys.setrecursionlimit(10**6)\n"
# By what the verdict says. Each browser has a stack of its own size, and none is like Node's.
ACCIDENTS = {
    "timed out": "def solve(x):\n    while True: pass",
    "fewer nested calls": _NO_LIMIT + "solve = functools.cache(lambda x: solve(x))",
    "waited for typing": "def solve(x): return input()",
    "its recursion never ends": _NO_LIMIT + "def solve(x): return solve(x)",
    "called exit()": "def solve(x): exit()",
}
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
        running = playwright.chromium.launch(executable_path=chromium(), args=QUIET_BROWSER)
        context = running.new_context(viewport={"width": 1366, "height": 900}, **options)
        context.set_default_timeout(PATIENCE * 1000)
        yield context
        running.close()


def visit(context, url, notebook=None):
    """Follow the site's link in a new tab, or go straight to a notebook; wait for its kernel."""
    lab = Lab(context.new_page())
    lab.page.goto(f"{url}lab/index.html?path={quote(notebook)}" if notebook else url)
    lab.wait_for(notebook or "00-start.ipynb")
    return lab


def publish(site, path, data):
    """The file looks as old as the one before it."""
    (site / path).write_bytes(data)
    os.utime(site / path, (LONG_AGO, LONG_AGO))


def publish_copy(site, notebook, name):
    """A later edition, with one more notebook."""
    listing = json.loads((site / "api/contents/all.json").read_bytes())
    given = next(entry for entry in listing["content"] if entry["name"] == notebook)
    listing["content"].append(given | {"name": name, "path": name})
    publish(site, "api/contents/all.json", json.dumps(listing).encode())
    publish(site, f"files/{name}", (site / "files" / notebook).read_bytes())
