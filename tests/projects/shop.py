"""A tiny project lesson, as an author would write it."""

from failuremap.core.files import write_whole
from failuremap.workbook.folder import Workbook
from tests.surface.samples import PROSE

LESSON = "short-bill"
PRICES = "shop/prices.py"
FIXED, BROKEN, ATTEMPT = "-(-count // 6)", "count // 6", "count // 6 + 1"

FILES = {
    "contract.toml": """\
format = 2
title = "A till"
category = "Shops"
limitations = "Only eggs."
package = "shop"
inputs = 40
""",
    "contract.md": "Eggs are sold by the box of six. Give the total after each purchase.\n",
    "driver.py": """\
from failuremap.driving import replay


def observe(program, counts):
    return replay(program.Till(), [["buy", count] for count in counts])
""",
    "checks.py": """\
VARIANTS = [
    [("whole boxes", [6 * n], [2 * n]), ("one over", [6 * n + 1, 6], [2 * n + 2, 2 * n + 4])]
    for n in range(1, 6)
]
""",
    "inputs.py": """\
def generate(rng):
    return ([rng.randrange(40) for _ in range(rng.randrange(1, 4))],)


def validate(counts):
    if type(counts) is list and all(type(count) is int and count >= 0 for count in counts):
        return None
    return "Give a list of counts."
""",
    "reference/README.md": "# shop\n",
    "reference/shop/__init__.py": "from .till import Till\n\n__all__ = ['Till']\n",
    "reference/shop/box.txt": "2\n",
    "reference/shop/till.py": """\
import logging

from . import prices

log = logging.getLogger(__name__)
SOLD = []


class Till:
    def buy(self, count):
        try:
            SOLD.append(prices.price(count))
        except ArithmeticError as error:
            raise ValueError("no price") from error
        log.debug("sold %d eggs", count)
        return sum(SOLD)
""",
    f"reference/{PRICES}": f"""\
from pathlib import Path

BOX = int(Path(__file__).with_name("box.txt").read_text(encoding="utf-8"))


def price(count):
    return BOX * ({FIXED})
""",
    "reference/tests/test_shop.py": """\
from shop import Till


def test_a_box_costs_something():
    assert Till().buy(count=6) > 0
""",
    "short_bill/lesson.md": PROSE + "\nWords. " * 150,
    "short_bill/family.toml": f"""\
format = 2
title = "A short bill"
kind = "boundary"
difficulty = 2
minutes = 5
example = "one over"
explore = "from shop import Till\\n\\nTill().buy(7)"
patch_note = "One more box."
cause = "It rounds down."
attempt_fault = "It charges for an empty box."
repair = "Round up."
hints = ["One.", "Two.", "Three."]
spoilers = ["rounds down"]

[[broken]]
file = "{PRICES}"
old = "{FIXED}"
new = "{BROKEN}"

[[attempt]]
file = "{PRICES}"
old = "{FIXED}"
new = "{ATTEMPT}"
""",
}


def write_contract(folder):
    for name, text in FILES.items():
        write_whole(folder / name, text)
    return folder


def workbook_with_shop(folder):
    write_contract(folder / "lessons" / "till")
    Workbook(folder).write_settings(lessons=[], presenter=False)
    return folder
