"""Tiny lessons with a driver, which are judged in a moment."""

from failuremap.course.load import load_families

SHORT, LONG, JAR = "stock-runs-short", "stock-runs-long", "jar-runs-short"

_SUMS = "def total(amounts):\n    kept = list(amounts)\n    return sum(kept)\n"
_SHARED = {
    "contract.md": "`total` adds up the amounts.",
    "driver.py": "def observe(program, amounts):\n    return program.total(amounts)\n",
    "checks.py": "VARIANTS = [[('two', [n, 2], n + 2), ('none', [], 0)] for n in range(1, 6)]\n",
    "inputs.py": (
        "def generate(rng):\n    return ([rng.randrange(9) for _ in range(rng.randrange(5))],)\n"
        "def validate(amounts):\n    return None if type(amounts) is list else 'Give a list.'\n"
    ),
}
_CONTRACT = 'format = 2\ntitle = "Pantry"\ncategory = "Stock"\nlimitations = "Few."\ninputs = 20\n'
_FAMILY = """format = 2
title = "The stock is off"
kind = "boundary"
difficulty = 1
minutes = 10
example = "two"
patch_note = "Count from the front."
cause = "A slice loses or repeats an amount."
attempt_fault = "It drops the other end."
repair = "Add them all."
hints = ["Count.", "Print.", "Look at `kept`."]
spoilers = []
[[broken]]
file = "pantry/sums.py"
old = "list(amounts)"
new = "{broken}"
[[attempt]]
file = "pantry/sums.py"
old = "list(amounts)"
new = "amounts[:-1]"
"""
_SECTIONS = ("Report", "Primer", "Why the patch tempts", "Principle", "Elsewhere")


def write_lessons(folder):
    files = {
        f"{owner}/{name}": text for owner in ("pantry", "jar") for name, text in _SHARED.items()
    }
    files |= {
        "pantry/contract.toml": _CONTRACT + 'package = "pantry"\n',
        "pantry/reference/README.md": "# Pantry\n",
        "pantry/reference/pantry/__init__.py": "from pantry.sums import total\n",
        "pantry/reference/pantry/sums.py": _SUMS,
        "jar/contract.toml": _CONTRACT,
        "jar/reference.py": _SUMS,
    }
    for owner, lesson, broken in (
        ("pantry", SHORT, "amounts[1:]"),
        ("pantry", LONG, "amounts + amounts[:1]"),
        ("jar", JAR, "amounts[1:]"),
    ):
        place = f"{owner}/{lesson.replace('-', '_')}"
        files[f"{place}/family.toml"] = _FAMILY.format(broken=broken)
        files[f"{place}/lesson.md"] = "".join(f"## {name}\n\nWords.\n\n" for name in _SECTIONS)
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def lesson_in(folder, lesson=SHORT):
    return next(family for family in load_families(folder) if family.id == lesson)


def files_of(folder, role, under=f"{SHORT}/", lesson=SHORT):
    files = lesson_in(folder, lesson).versions[role].files
    return {under + name: text.encode() for name, text in files.items()}
