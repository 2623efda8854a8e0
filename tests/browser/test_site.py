"""The browser edition, from a sub-folder of a plain host, as a learner meets it."""

import re

import pytest

from tests.browser.lite import host, profile

pytestmark = pytest.mark.browser


def test_a_download_that_fails_is_told(site):
    with host(site) as server, profile() as context:
        server.withheld = "pyodide.asm"
        page = context.new_page()
        page.goto(server.url)
        page.get_by_text("Python could not start. Check your connection").wait_for()


def test_blocked_service_workers_and_opening_as_a_file_are_explained(site):
    with host(site) as server, profile(service_workers="block") as context:
        page = context.new_page()
        page.goto(server.url)
        page.get_by_role("alert").get_by_text("needs a service worker").wait_for()
        page.goto((site / "index.html").as_uri())
        page.get_by_role("alert").get_by_text("cannot be opened as a file").wait_for()


def test_all_that_is_shipped_has_its_licence(site):
    page = (site / "licences.html").read_text(encoding="utf-8")
    for file in (site / "files" / "wheels").iterdir():
        name, version = re.match(r"(.+?)-(\d.*?)(?:-|\.tar\.gz)", file.name).groups()
        assert f"<summary>{name.replace('-', '_')} {version}</summary>" in page
    for name in ("Pyodide", "fflate", "ipython", "numpy", "@jupyterlab/application"):
        assert f"<summary>{name} " in page
    assert "names no licence" not in page
