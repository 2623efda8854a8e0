"""A saved page in Chromium, with no server."""

import pytest

from tests.browser.lab import QUIET_BROWSER, chromium
from tests.debugger.test_browser import CONTRAST
from tests.debugger.test_pages import python

pytestmark = pytest.mark.browser
playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect

PROGRAM = """\
import threading

def price(row):
    return row["count"] * row["each"]

def work(rows, totals):
    for row in rows:
        totals.append(price(row))
        print("</script><b>", totals[-1])

def main():
    password = "hunter" + str(2)
    for turn in range(31_000):
        pass
    rows, totals = [{"count": 1, "each": 170}, {"count": 2, "each": 8.5}], []
    for name in ("north", "south"):
        worker = threading.Thread(target=work, args=(rows, totals), name=name)
        worker.start()
        worker.join()
    try:
        price({"count": 3})
    finally:
        try:
            int("tidying up")
        except ValueError:
            pass

main()
"""


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    (folder / "job.py").write_text(PROGRAM, encoding="utf-8")
    assert python(folder, "-m", "failuremap", "debug", "job.py").returncode == 1
    return (folder / "recording.html").as_uri()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_opens_at_the_failure_and_finds_a_value_in_a_thread(address, scheme):
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium(), args=QUIET_BROWSER)
        page, errors, requests = browser.new_page(color_scheme=scheme), [], []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: requests.append(request.url.partition(":")[0]))
        page.goto(address)
        status = page.get_by_role("status")
        expect(status).to_have_text("main: Line 4 raises KeyError: 'each'", timeout=60_000)
        expect(page.locator(".fmd-call", has_text="main")).to_contain_text("raises KeyError")
        page.keyboard.press("u")
        expect(page.locator(".fmd-variable", has_text="password")).to_contain_text("•••")
        expect(page.locator(".fmd-printed").first).to_contain_text("</script><b>")
        for name in ("status", "source", "keyword", "string", "error", "faint"):
            assert page.locator(f".fmd-{name}").first.evaluate(CONTRAST) >= 4.5, name

        page.get_by_role("button", name="south").click()
        expect(status).to_contain_text("south: ")
        for query, lane in (("17.0", "north"), ("[170, 17.0, 170]", "south"), ("absent", "absent")):
            page.get_by_role("searchbox").fill(query)
            page.keyboard.press("Enter")
            expect(status).to_contain_text(lane)
        assert not errors and set(requests) <= {"file", "blob"}
        browser.close()
