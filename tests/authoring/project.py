"""A small project with a history, in which a fix comes with its test."""

import os
import subprocess

PICTURE = b"\x89PNG\r\n\x1a\n\x00\xff"
SECRET = "hunter2"
PRICES = "src/shop/prices.py"
REPORTED = "test/test_prices.py::Prices::test_bulk_begins_at_ten"
BROKEN = """\
from units import CENT


def price(count):
    if count > 10:
        return count * 9 * CENT
    return count * 10 * CENT


def refund(count):
    return -price(count) if count > 1 else 0
"""
HALF = BROKEN.replace("count > 10", "count >= 10")
FIXED = HALF.replace("count > 1 ", "count > 0 ")
OLD_TESTS = """\
import unittest
from pathlib import Path

import shop
from shop.prices import price, refund


class Prices(unittest.TestCase):
    def test_few(self):
        for count in (1, 2):
            with self.subTest(count):
                self.assertEqual(price(count), count * 10)

    def test_logo(self):
        self.assertEqual(Path(shop.__file__).with_name("logo.png").read_bytes()[-1], 255)
"""
NEW_TESTS = f"""{OLD_TESTS}
    def test_bulk_begins_at_ten(self):
        self.assertEqual(price(10), 90)

    def test_one_is_refunded(self):
        self.assertEqual(refund(1), -10)
"""
FIRST = {
    ".gitignore": "_version.py\nlocal.py\n",
    ".env": SECRET,
    "LICENSE": "Do as you like.\n",
    "pytest.ini": "[pytest]\naddopts = --cov\n",
    "deploy.py": f"KEY = {SECRET!r}\n",
    "src/shop/__init__.py": (
        "from ._version import version\n\ntry:\n    from . import local\n"
        "except ImportError:\n    pass\n"
    ),
    "src/shop/_version.py": "version = '1.0'\n",
    "src/shop/local.py": f"KEY = {SECRET!r}\n",
    "src/shop/keys.json": f'"{SECRET}"\n',
    "src/shop/logo.png": PICTURE,
    PRICES: BROKEN,
    "src/units/__init__.py": "CENT = 1\n",
    "test/conftest.py": "import shop\n",
    "test/test_prices.py": OLD_TESTS,
}


def git(folder, *arguments):
    settings = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    who = ["-c", "user.name=a", "-c", "user.email=a@example.org"]
    subprocess.run(
        ["git", *who, *arguments], cwd=folder, env=os.environ | settings, capture_output=True
    ).check_returncode()


def commit(folder, files, message="Change something"):
    """A file that is None is removed."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if content is None:
            (folder / name).unlink()
        else:
            (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    git(folder, "init")
    git(folder, "add", "--all")
    git(folder, "commit", "-m", message)
    return folder
