"""Whatever a program does, it is explained as elsewhere, and the kernel is as it was."""

import pytest

from tests.pyodide_kernel import probes
from tests.runner.test_accidents import ACCIDENTS

pytestmark = pytest.mark.slow

SHORT = 0.1


def solve(body, *imports):
    return "".join(f"import {name}\n" for name in imports) + f"def solve():\n    {body}"


ENDLESS = {
    "catches everything": solve(
        "while 1:\n        try:\n            while 1: pass\n        except BaseException: pass"
    ),
    "returns in finally": solve("try:\n        while True: pass\n    finally: return 1"),
    "regular expression": solve("re.match('(a+)+$', 'a' * 50 + 'b')", "re"),
    "sleep": solve("time.sleep(100)", "time"),
    "empty queue": solve("queue.Queue().get()", "queue"),
    "deadlock of tasks": solve("asyncio.run(asyncio.Event().wait())", "asyncio"),
    "task that catches everything": "async def spin():\n    while True:\n"
    "        try: await asyncio.sleep(0)\n        except BaseException: pass\n"
    + solve("asyncio.run(spin())", "asyncio"),
}
NO_LIMIT = "import functools, sys\nsys.setrecursionlimit(10**6)\n"
TOO_DEEP = {
    "plain": NO_LIMIT + solve("solve()"),
    "cache": NO_LIMIT + "@functools.cache\n" + solve("solve()"),
    "generator": NO_LIMIT + solve("sum(solve() for _ in 'a')"),
    "sort key": solve("sorted('a', key=lambda _: solve())"),
    "attribute": "class A:\n    def __getattr__(self, _): self.x\n" + solve("A().y"),
}
HARMLESS = {
    "short sleep": solve("time.sleep(0.01)", "time"),
    "timer": solve("return asyncio.run(asyncio.sleep(0.01, 3))", "asyncio"),
    "standard input": solve("return sys.stdin.read()", "sys"),
    "pdb": solve("pdb.set_trace()\n    return 1", "pdb"),
    "database": solve("return sqlite3.connect('a').execute('select 1').fetchone()[0]", "sqlite3"),
    "raised limit": NO_LIMIT + "def f(n): return n and f(n - 1) + 1\n" + solve("return f(1_300)"),
    "endless finaliser": "class A:\n    def __del__(self):\n        while True: pass\na = A()\n"
    + solve("return 1"),
    "no built-ins": solve("vars(builtins).update(dict.fromkeys(vars(builtins)))", "builtins"),
    "notebook's names": solve("import probes"),
}


@pytest.mark.parametrize("name", ACCIDENTS)
def test_accident_gets_the_same_words(lite, name):
    source, explanation = ACCIDENTS[name]
    seconds = SHORT if explanation == "timed out" else 2
    there = lite.call(probes.verdict, source, seconds)
    assert not there["passed"] and explanation in there["reason"]
    if "syntax" not in explanation:  # Python's own wording depends on its version.
        assert there["reason"] == probes.verdict(source, seconds)["reason"]


@pytest.mark.parametrize("name", ENDLESS)
def test_endless_code_is_stopped(lite, name):
    assert lite.call(probes.outcome, ENDLESS[name], SHORT).startswith("timed out")


@pytest.mark.parametrize("name", TOO_DEEP)
def test_deep_recursion_is_explained(lite, name):
    assert "its recursion never ends" in lite.call(probes.outcome, TOO_DEEP[name])


@pytest.mark.parametrize("name", HARMLESS)
def test_odd_code_gives_what_it_gives_elsewhere(lite, name):
    assert lite.call(probes.outcome, HARMLESS[name]) == probes.outcome(HARMLESS[name])


@pytest.mark.parametrize(
    "body", ["keep = ['x' * 10**6 + str(n) for n in range(500)]", "'x' * (2 * 10**9)"]
)
def test_memory_has_a_limit_each_time(lite, body):
    for _ in range(2):
        assert lite.call(probes.outcome, solve(body), 20, 100).startswith("ran out of memory")
    assert int(lite.run("import pyodide_js; pyodide_js._module.HEAP8.length")) < 2**30


@pytest.mark.parametrize(
    ("source", "hint"),
    [
        (solve("'x' * 10**10"), "cannot be over 2,147,483,647"),
        (solve("threading.Thread().start()", "threading"), "cannot start a thread"),
        (solve("subprocess.run('ls')", "subprocess"), "cannot start a thread or a process"),
    ],
)
def test_what_only_a_browser_cannot_do_is_named(lite, source, hint):
    assert hint in lite.call(probes.outcome, source)


def test_endless_trace_keeps_its_steps(lite):
    found = lite.call(probes.traced, solve("x = 9\n    return 9 ** 9 ** x"), SHORT)
    assert found["lines"] == [2, 3] and "timed out" in found["cut"]


STATE = """
import builtins, calendar, csv, decimal, fractions, gc, json, logging, os, random, sys, warnings

def state():
    return repr([
        hasattr(builtins, "mark"), "left" in sys.modules, "left" in sys.path, len(sys.meta_path),
        json.dumps([1]), str(fractions.Fraction(1, 2)), calendar.mdays, calendar.firstweekday(),
        decimal.getcontext().prec, decimal.DefaultContext.prec, csv.list_dialects(),
        os.environ.get("LEFT"), os.path.exists("left"), gc.isenabled(), sys.gettrace(),
        sys.getprofile(), sys.getrecursionlimit() > 500, sys.get_int_max_str_digits(),
        logging.root.level, len(logging.root.handlers), logging.getLogger("a").level,
        [entry[0] for entry in warnings.filters], getattr(sys.stdout, "closed", None),
    ])
"""
SPOIL = """
import colorsys
def solve():
    builtins.mark = sys.modules["left"] = os.environ["LEFT"] = "left"
    sys.path.append("left"), sys.meta_path.append(sys.meta_path[0])
    json.dumps = fractions.Fraction.__str__ = colorsys.rgb_to_hsv = repr
    calendar.mdays[2] = decimal.getcontext().prec = decimal.DefaultContext.prec = 3
    calendar.setfirstweekday(3), csv.register_dialect("left"), random.seed(1), gc.disable()
    logging.basicConfig(level=1), logging.getLogger("a").setLevel(1), warnings.simplefilter("error")
    open("left", "w").close(), os.chdir("/tmp"), sys.stdout.close()
    sys.set_int_max_str_digits(0), sys.setrecursionlimit(300)
    sys.settrace(lambda *_: None), sys.setprofile(lambda *_: None)
"""


@pytest.mark.parametrize("ending", ["return 1", "while True: pass", "os._exit(1)"])
def test_no_state_reaches_the_next_run_or_the_kernel(lite, ending):
    in_a_job = STATE + solve("return state() + repr(colorsys.rgb_to_hsv.__name__)", "colorsys")
    in_the_kernel = STATE + "state(), os.getcwd(), hash(random.getstate()), sys.getrecursionlimit()"
    clean = lite.call(probes.outcome, STATE + solve("return state()")) + "'rgb_to_hsv'"
    before = lite.run(in_the_kernel)
    told = lite.call(probes.outcome, f"{STATE}{SPOIL}    {ending}", 0.5)
    assert told == 1 or told.startswith(("timed out", "ended its own"))
    assert lite.run(in_the_kernel) == before
    assert lite.call(probes.outcome, in_a_job) == clean
