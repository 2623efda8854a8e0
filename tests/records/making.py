"""Records of our own, in layouts unlike the published ones."""

import json
from functools import cache

from failuremap.model import ROLES
from failuremap.records.families import families_from
from failuremap.records.format import record_hash, report_in, source_hash
from failuremap.records.judge import RecordJudge
from failuremap.runner.scripts import run_script

HEAD = "import json\nobservations = []\n"
CHECK = """\
def check(label, actual, expected):
    observations.append(
        {"check": label, "actual": actual, "expected": expected, "passed": actual == expected})
"""
REPORT = """\
ok = all(row["passed"] for row in observations)
print(json.dumps({"observations": observations, "passed": ok}, ensure_ascii=False))
raise SystemExit(0 if ok else 1)
"""


def script(program, checks, head=HEAD):
    return f"{head}{program}\n{CHECK}{checks}\n{REPORT}"


DOUBLE = "def solve(x):\n    return @@"
DOUBLING = ("x + 2", "x * x", "x * 2")

# Each layout is a script in which @@ stands for the broken, the attempted and the fixed code.
ISOLATED = {
    "table": (
        script(
            f"N = 1\n{DOUBLE}",
            "rows = [[('two', 2, 4), ('more', n, 2 * n)] for n in range(3, 8)]\n"
            "for label, x, wanted in rows[N - 1]:\n    check(label, solve(x), wanted)",
        ),
        DOUBLING,
    ),
    "arguments-helpers-tuples": (
        script(
            "from math import gcd\nSIGNS = {}\nfor sign in (1, -1):\n    SIGNS[sign > 0] = sign\n"
            "# Lowest terms.\ndef reduce(a, b):\n    return @@\n"
            "def solve(a, b, *, flip=False):\n    a, b = reduce(a, b)\n"
            "    return (b, a * SIGNS[True]) if flip else (a, b)",
            "check('lowest', solve(1, 2), (1, 2))\ncheck('halves', solve(2, 4), (1, 2))\n"
            "check('flipped', solve(3, 9, flip=True), (3, 1))",
        ),
        ("a, b", "a // 2, b // 2", "a // gcd(a, b), b // gcd(a, b)"),
    ),
    "expression-recursion": (
        script(
            "def solve(n):\n    return [] if n == 0 else solve(n - 1) + [@@]",
            "check('length', len(solve(3)), 3)\ncheck('sum', sum(solve(2)) + sum(solve(3)), 9)\n"
            "check('no call', 1 + 1, 2)\nlast = solve(4)\ncheck('first', last[0], 1)\n"
            "check('last', last[-1], 4)",
        ),
        ("n - 1", "n + 1", "n"),
    ),
    "expects-exception": (
        script(
            "def solve(x):\n    if @@:\n        raise ValueError(x)\n    return x > 5",
            "for x, wanted in [(9, True), (0, 'refused'), (1, False)]:\n    try:\n"
            "        got = solve(x)\n    except ValueError:\n        got = 'refused'\n"
            "    check(f'x is {x}', got, wanted)",
        ),
        ("x < 0", "x < 2", "x < 1"),
    ),
    "swallows-everything": (
        script(
            DOUBLE,
            "for x in (2, 3):\n    try:\n        got = solve(x)\n    except BaseException:\n"
            "        got = None\n    check(str(x), got, 2 * x)",
        ),
        DOUBLING,
    ),
    "main-function": (
        f"from __future__ import annotations\nimport json, sys\n{DOUBLE}\n"
        "def main() -> Unknown:\n    got = [solve(x) for x in (2, 3)]\n"
        "    rows = [dict(check=str(x), actual=y, expected=2 * x, passed=y == 2 * x)\n"
        "            for x, y in zip((2, 3), got)]\n    ok = all(r['passed'] for r in rows)\n"
        "    json.dump(dict(observations=rows, passed=ok), sys.stdout)\n    return int(not ok)\n"
        "if __name__ == '__main__':\n    sys.exit(main())\n",
        DOUBLING,
    ),
    "generator-of-sets": (
        script(
            "def solve(words):\n    for word in sorted(words):\n        yield @@",
            "check('upper', list(solve({'ab', 'cd', 'ef'})), ['AB', 'CD', 'EF'])",
        ),
        ("word", "word.title()", "word.upper()"),
    ),
    "registry-tolerance": (
        "import json\nOPS = {}\ndef register(f):\n    OPS[f.__name__] = f\n    return f\n"
        "@register\ndef third(x):\n    return @@\ndef solve(name, x):\n    return OPS[name](x)\n"
        "got = solve('third', 1)\nok = abs(got - 0.333) < 0.001\n"
        "row = {'check': 'third', 'actual': got, 'expected': 0.333, 'passed': ok}\n"
        'print(\'{"observations": [%s], "passed": %s}\' % (json.dumps(row), json.dumps(ok)))\n'
        "raise SystemExit(not ok)\n",
        ("x // 3", "x * 0.3", "x / 3"),
    ),
}
WHOLE = {
    "no-solve": (
        script(
            "class Stack:\n    def __init__(self, items):\n        self.items = items\n"
            "    def top(self):\n        return self.items[@@]",
            "stack = Stack([1, 2, 3])\ncheck('top', stack.top(), 3)",
        ),
        ("0", "1", "-1"),
    ),
    "reads-n": (
        script("N = 1\ndef solve(x):\n    return @@", "check('shift', solve(5), 5 + N)"),
        ("x", "x - N", "x + N"),
    ),
    "shared-class": (
        script(
            "class Refused(Exception):\n    pass\n"
            "def solve(x):\n    if @@:\n        raise Refused\n    return x",
            "for x, wanted in [(0, 'refused'), (1, 1)]:\n    try:\n        got = solve(x)\n"
            "    except Refused:\n        got = 'refused'\n    check(str(x), got, wanted)",
        ),
        ("x < 0", "x < 2", "x < 1"),
    ),
    "shared-state": (
        script("log = []\ndef solve(x):\n    log.append(@@)", "solve(3)\ncheck('log', log, [6])"),
        DOUBLING,
    ),
    "all-inside-main": (
        "import json\ndef main():\n    def solve(x):\n        return @@\n    got = solve(3)\n"
        "    rows = [{'check': 'three', 'actual': got, 'expected': 6, 'passed': got == 6}]\n"
        "    print(json.dumps({'observations': rows, 'passed': got == 6}))\n"
        "    return int(got != 6)\nraise SystemExit(main())\n",
        DOUBLING,
    ),
}
LAYOUTS = ISOLATED | WHOLE


def sealed(record):
    for implementation in record["implementations"].values():
        implementation["sha256"] = source_hash(implementation["source"])
    return record | {"sha256": record_hash(record)}


@cache
def _recorded(source):
    run = run_script(source)
    report = report_in(run.stdout) or {"observations": [], "passed": False}
    return json.dumps(
        {"exit_code": run.exit_code, "stdout": run.stdout, "stderr": run.stderr} | report
    )


def record_from(template, codes=DOUBLING, name="own", **fields):
    sources = {role: template.replace("@@", code) for role, code in zip(ROLES, codes, strict=True)}
    record = {
        "id": f"T-{name}",
        "family": f"secret-cause-{name}",
        "evaluation_group": f"group-{name}",
        "category": "Arithmetic",
        "variant": 1,
        "title": "The secret cause · case 01",
        "abstract": "The secret cause shows.",
        "contract": "Do the sum.",
        "root_cause": "The secret cause.",
        "failed_approach": "The attempt misses.",
        "repair": "Do it right.",
        "limitations": "A toy.",
        "method": "By fixtures.",
        "variant_policy": "Variants share a model.",
        "implementations": {role: {"source": source} for role, source in sources.items()},
        "verification": {role: json.loads(_recorded(source)) for role, source in sources.items()},
    }
    return sealed(record | fields)


def record(layout="table", **fields):
    return record_from(*LAYOUTS[layout], name=layout, **fields)


def bench_from(*records):
    (family,) = families_from(records)
    return RecordJudge(family)


@cache
def judge(layout):
    return bench_from(record(layout))


def write(path, *records):
    path.write_text("".join(json.dumps(one) + "\n" for one in records), encoding="utf-8")
    return path
