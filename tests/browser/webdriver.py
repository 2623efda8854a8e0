"""Firefox and WebKit, through Selenium. Playwright drives only its own builds of them."""

import os
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager

from tests.browser.lab import COMMAND, IS_SHOWN, KERNEL_READY, PATIENCE, SELECT_CELL

ENTER = "\ue007"
_SET_TEXT = """text => {
    const { content, context } = jupyterapp.shell.currentWidget;
    (content.activeCell ?? context).model.sharedModel.setSource(text);
}"""


def _program(*names):
    """Given no path, Selenium would download one."""
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"Install {names[0]}, as .ci/browsers does."
    return found


def firefox(_stack):
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.set_preference("layout.frame_rate", 10)  # Drawing takes time from Python.
    options.set_preference("ui.prefersReducedMotion", 1)
    return webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver")))


def webkit(stack):
    """It has no headless mode."""
    from selenium import webdriver

    command = [_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    stack.callback(screen.terminate)
    environment = os.environ | {
        "DISPLAY": f":{int(screen.stdout.readline())}",
        "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # An imitated graphics card only costs time.
    }
    service = webdriver.WebKitGTKService(_program("WebKitWebDriver"), env=environment)
    return webdriver.WebKitGTK(service=service)


@contextmanager
def window(launch):
    with ExitStack() as stack:
        driver = stack.enter_context(launch(stack))
        driver.set_window_size(1366, 900)
        driver.set_script_timeout(PATIENCE)
        yield Window(driver)


class Window:
    """What `Lab` is to Playwright. A `part` is a CSS selector."""

    def __init__(self, driver):
        self.driver = driver

    def evaluate(self, function, argument=None):
        return self.driver.execute_script(f"return ({function})(arguments[0])", argument)

    def wait(self, function, argument=None):
        deadline = time.monotonic() + PATIENCE
        while not (found := self.evaluate(function, argument)):
            if time.monotonic() > deadline:
                shown = self.evaluate("() => document.body.innerText")
                raise AssertionError(f"Waited for {argument or function} in:\n{shown}")
            time.sleep(0.2)
        return found

    def find(self, part, text=""):
        script = """([part, text]) => [...document.querySelectorAll(part)]
            .find(node => node.checkVisibility() && node.innerText.includes(text))"""
        return self.wait(script, [part, text])

    def click(self, part, text=""):
        node = self.find(part, text)
        self.evaluate("node => node.scrollIntoView({block: 'center'})", node)
        node.click()

    def upload(self, part, path):
        self.driver.find_element("css selector", part).send_keys(str(path))

    def command(self, name, **arguments):
        self.evaluate(COMMAND, [name, arguments])

    def wait_for(self, path):
        self.wait(IS_SHOWN, path)
        if path.endswith(".ipynb"):
            self.wait(KERNEL_READY)

    def open(self, path):
        self.command("docmanager:open", path=path)
        self.wait_for(path)

    def cell(self, cell_id):
        return f"[data-cell='{self.evaluate(SELECT_CELL, cell_id)}']"

    def set_text(self, text):
        """Of the selected cell, or of the file."""
        self.evaluate(_SET_TEXT, text)

    def run(self, cell_id, source=None):
        cell = self.cell(cell_id)
        if source is not None:
            self.set_text(source)
        self.command("notebook:run-cell")
        return f"{cell} .jp-OutputArea"
