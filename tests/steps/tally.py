"""One small lesson with all six steps, as a package or as a repair cell."""

from failuremap.course.load import load_families
from failuremap.views.notebook import NotebookLesson

_SUMS = """def weigh(amount):
    return amount


def total(amounts):
    kept = []
    for amount in amounts:
        kept.append(amount)
    return sum(map(weigh, kept))
"""
_SPARE = "".join(f'def spare_{n}():\n    """Spare."""\n    return {n}\n\n\n' for n in range(60))
_BUG = "if all(weigh(other) != amount for other in kept):\\n            kept.append(amount)"
_EDIT = 'file = "tally/sums.py", old = "{}", new = "{}"'.format
_CHORES = [
    f'{{ message = "Renumber spare {n}", undo = [{{ file = "tally/spare.py", '
    f'old = "return {n}\\n", new = "return -{n}\\n" }}] }},'
    for n in range(1, 5)
]
_FAMILY = f"""format = 2
title = "The stock is off"
kind = "boundary"
difficulty = 1
minutes = 10
steps = ["report", "reduce", "hypothesis", BISECT "profile", "invariant", "repair", "patches",
         "compare", "debrief"]
example = "twins"
patch_note = "Look only at the last."
cause = "Repeats are dropped."
attempt_fault = "Neighbours still are."
repair = "Add them all."
hints = ["Count.", "Print.", "Look at `kept`."]
spoilers = []
broken = [{{ {_EDIT("kept.append(amount)", _BUG)} }}]
attempt = [{{ {_EDIT("kept.append(amount)", "kept += [amount] * (kept[-1:] != [amount])")} }}]
patches = [
  {{ note = "<b>Few</b>", right = false, why = "Neighbours.", edits = [
    {{ {_EDIT("in kept)", "in kept[-1:])")} }}] }},
  {{ note = "All", right = true, why = "Nothing is dropped.", edits = [
    {{ {_EDIT("in kept)", "in ())")} }}] }},
]

[reduce]
file = "stock.csv"
header = 1
smallest = [9, 202]

[hypothesis]
explanations = [{{ text = "The last is lost." }}, {{ text = "Repeats are lost.", right = true }},
                {{ text = "The first is lost." }}]
probes = [
  {{ question = "A last one?", code = "run([0, 5])", predicts = ["0", "5", "5"] }},
  {{ question = "A first one?", code = "case = [5, 0]\\nrun(case)", predicts = ["5", "5", "0"] }},
  {{ question = "None?", code = "run(None)", predicts = {["'raises TypeError'"] * 3} }},
]

[profile]
code = "run(range(size))"
size = 20
culprits = ["total"]
why = "It looks through `all` that it has kept."

[invariant]
starter = "def holds(result, amounts):\\n    return True"
answer = "def holds(result, amounts):\\n    return result == sum(amounts)"
"""
ANSWER = "import tally\nassert tally.total([1, 1]) == 2\n"
_BISECT = f'''
[bisect]
starter = "import tally"
answer = """{ANSWER}"""
commits = [
  {_CHORES[0]}
  {{ message = "Tidy", culprit = true, undo = [{{ {_EDIT(_BUG, "kept.append(amount)")} }}] }},
  {"".join(_CHORES[1:])}
]
'''
_FILES = {
    "contract.md": "`total` adds up the amounts.",
    "contract.toml": 'format = 2\ntitle = "T"\ncategory = "S"\nlimitations = "Few."\ninputs = 30\n',
    "driver.py": "def observe(program, amounts):\n    return program.total(amounts)\n",
    "checks.py": "VARIANTS = [[('twins', [n, n], 2 * n)] for n in range(1, 6)]\n",
    "inputs.py": (
        "def generate(rng):\n    return ([rng.randrange(4) for _ in range(rng.randrange(5))],)\n"
        "def validate(amounts):\n    return None if type(amounts) is list else 'Give a list.'\n"
    ),
    "off/reduce.py": (
        "def make():\n    return 'amount\\n' + ''.join(f'{n}\\n' for n in [*range(200), 7])\n"
        "def case(text):\n    return ([int(line) for line in text.split()[1:]],)\n"
    ),
    "off/lesson.md": "".join(
        f"## {name}\n\nWords.\n\n"
        for name in ("Report", "Primer", "Why the patch tempts", "Principle", "Elsewhere")
    ),
}


def family_in(folder, *, package=True, swap=("", "")):
    files = dict(_FILES)
    if package:
        files["contract.toml"] += 'package = "tally"\n'
        files["off/family.toml"] = _FAMILY.replace("BISECT", '"bisect",') + _BISECT
        files["reference/tally/__init__.py"] = "from tally.sums import total\n"
        files |= {"reference/tally/sums.py": _SUMS, "reference/tally/spare.py": _SPARE}
    else:
        files |= {"off/family.toml": _FAMILY.replace("BISECT", ""), "reference.py": _SUMS}
    assert swap[0] in files["off/family.toml"]
    files["off/family.toml"] = files["off/family.toml"].replace(*swap)
    for name, text in files.items():
        path = folder / "lessons" / "tally" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    (family,) = load_families(folder / "lessons")
    return family


def lesson_in(folder, **options):
    return NotebookLesson(family_in(folder, **options), folder)
