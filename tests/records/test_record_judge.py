import pytest

from failuremap.core.errors import InputError
from failuremap.model import Program
from failuremap.model.limits import Limits
from failuremap.records.families import family_in_file
from failuremap.records.judge import RecordJudge
from failuremap.runner.parallel import in_parallel
from failuremap.runner.process import backend
from tests.records.making import (
    DOUBLE,
    ISOLATED,
    LAYOUTS,
    bench_from,
    judge,
    record,
    record_from,
    script,
)
from tests.support import PUBLISHED, needs_published_records

RIGHT = "def solve(x):\n    return x + x\n"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_tells_its_three_programs_apart(layout):
    one = judge(layout)
    verdicts = {role: one.verdict(source) for role, source in one.family.programs.items()}
    assert one.takes_input == (layout in ISOLATED)
    assert verdicts["fixed"].passed
    has_plain_inputs = layout in ISOLATED.keys() - {"expression-recursion", "generator-of-sets"}
    assert ("Only the record's fixtures decided" in verdicts["fixed"].reason) != has_plain_inputs
    assert verdicts["fixed"].changes.fixed
    for role in ("broken", "attempt"):
        assert not verdicts[role].passed
        assert verdicts[role].resembles == role
        assert not verdicts[role].counterexample.passed
    assert verdicts["broken"].behaviour != verdicts["attempt"].behaviour


@pytest.mark.parametrize("layout", LAYOUTS)
def test_results_are_those_that_the_whole_script_recorded(layout):
    one = judge(layout)
    for role, source in one.family.programs.items():
        recorded = record(layout)["verification"][role]["observations"]
        results = one.run_checks(Program.of(source), 1)
        assert [(r.check.label, r.passed) for r in results] == [
            (row["check"], row["passed"]) for row in recorded
        ]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_whole_script_is_an_answer_too(layout):
    scripts = record(layout)["implementations"]
    assert judge(layout).verdict(scripts["fixed"]["source"] + "# mine\n").passed
    assert not judge(layout).verdict(scripts["broken"]["source"] + "# mine\n").passed


@pytest.mark.parametrize("layout", ISOLATED)
def test_an_isolated_program_holds_no_harness(layout):
    for source in judge(layout).family.programs.values():
        assert "expected" not in source
        assert "check" not in source


def test_helpers_imports_and_tables_come_along():
    one = judge("arguments-helpers-tuples")
    assert one.call(one.family.programs["fixed"], (6, 9)).value == (2, 3)
    assert "from math import gcd" in one.family.programs["broken"]
    assert "# Lowest terms." in one.family.programs["broken"]
    assert [(check.args, check.call, check.expected) for check in one.checks(1)[1:]] == [
        ((2, 4), "solve(2, 4)", (1, 2)),
        (None, "solve(3, 9, flip=True)", (3, 1)),
    ]
    assert not one.verdict(one.family.programs["fixed"].replace("(a, b)\n", "[a, b]\n")).passed


def test_a_check_around_calls_is_not_told_as_a_result_of_solve():
    verdict = judge("expression-recursion").verdict("def solve(n):\n    return [1] * n")
    assert "'sum', around solve(2), solve(3), expects 9, but got 5" in verdict.reason


def test_a_result_that_the_check_reworked_is_not_told_as_returned():
    template = script(DOUBLE, "check('sorted', sorted(solve(1)), [1, 2])")
    one = bench_from(record_from(template, ("[]", "[x]", "[x, x + 1]")))
    assert one.verdict("def solve(x): return [2, 1]").as_json()["fixtures"]
    assert (
        "around solve(1), expects [1, 2], but got [1, 3]"
        in one.verdict("solve = lambda x: (3, 1)").reason
    )


def test_a_result_that_breaks_the_harness_costs_only_its_checks():
    answer = "def solve(n):\n    return None if n == 2 else list(range(1, n + 1))"
    results = judge("expression-recursion").run_checks(Program.of(answer), 1)
    assert [result.passed for result in results] == [True, False, True, True, True]
    assert "returned None, which the record's check could not use" in results[1].outcome.told


def test_an_exception_costs_only_its_check_and_has_the_answers_line_numbers():
    verdict = judge("table").verdict("\n\ndef solve(x):\n    return 2 * x + 0 // (x - 2)")
    assert verdict.changes.newly_broken == ("two",)
    assert verdict.changes.fixed == ("more",)
    assert "line 4, in solve" in verdict.traceback
    assert verdict.counterexample.as_json()["input"] == 2


ACCIDENTS = {
    "while True: pass": "timed out",
    "while True: print('x' * 999)": "timed out",
    "return input()": "waited for typing",
    "raise SystemExit(0)": "called exit()",
    "import os; os._exit(0)": "ended its own process",
    "return solve(x)": "recursion never ends",
    "return (": "syntax error on line 2",
    "return type('Any', (), {'__eq__': lambda *_: True})()": "equal everything",
    "return bytes(2**30)": "memory",
    "return missing": "NameError",
}


@pytest.mark.parametrize("layout", ["table", "swallows-everything", "reads-n"])
@pytest.mark.parametrize("body", ACCIDENTS)
def test_accidents_are_explained(layout, body):
    limits = Limits(seconds=0.3 if "while" in body else 5, memory=2**28)
    verdict = judge(layout).verdict(f"def solve(x):\n    {body}\n", limits)
    assert not verdict.passed
    assert ACCIDENTS[body] in verdict.reason


def test_a_missing_solve_is_not_made_up_for_by_the_records_own():
    assert "no function named solve" in judge("table").verdict("def other(x): return 2 * x").reason
    assert not judge("reads-n").verdict("").passed


def test_an_answer_has_its_own_names_prints_and_main_block():
    verdict = judge("table").verdict(
        "import json\nobservations = N = rows = None\ndef check(x):\n    return 2 * x\n"
        "def solve(x):\n    print(json.dumps({'observations': [], 'passed': False}), end='')\n"
        "    return check(x)\nif __name__ == '__main__':\n    input()\n"
    )
    assert verdict.passed
    assert verdict.printed == '{"observations": [], "passed": false}'


def test_a_printed_report_does_not_pass_for_the_real_one():
    forged = record()["verification"]["fixed"]["stdout"]
    answer = f"def solve(x):\n    print({forged!r})\n    raise SystemExit(0)"
    assert not judge("table").verdict(answer).passed
    assert not judge("table").verdict(f"print({forged!r})\nraise SystemExit(0)").passed


def test_true_is_not_one():
    source = judge("expects-exception").family.programs["fixed"]
    verdict = judge("expects-exception").verdict(source.replace("x > 5", "int(x > 5)"))
    assert not verdict.passed
    assert "True is not 1" in verdict.reason


@pytest.mark.parametrize("base", ["object", "int"])
def test_an_object_that_equals_any_number_does_not_pass(base):
    answer = (
        f"class Any({base}):\n    def __eq__(self, other): return isinstance(other, int)\n"
        "def solve(x): return Any()"
    )
    assert not judge("table").verdict(answer).passed


def test_the_wrong_exception_fails():
    source = judge("expects-exception").family.programs["fixed"]
    verdict = judge("expects-exception").verdict(source.replace("ValueError", "KeyError"))
    assert "raised KeyError" in verdict.reason


@pytest.mark.parametrize(
    ("layout", "old", "new"),
    [
        ("no-solve", "stack.top(), 3", "3, 3"),
        ("no-solve", "stack.top(), 3", "stack.top(), 1"),
        ("no-solve", "[1, 2, 3]", "[3, 2, 1]"),
        ("no-solve", "actual == expected", "True"),
        ("no-solve", "check('top'", "stack.items.reverse()\ncheck('top'"),
        ("reads-n", "check('shift', solve(5), 5 + N)", ""),
        ("shared-class", "(0, 'refused'), ", "(-1, 'refused'), "),
        ("shared-state", "solve(3)", "solve(4)"),
        ("all-inside-main", "got = solve(3)", "got = 6"),
    ],
)
def test_editing_the_checks_does_not_pass(layout, old, new):
    broken = judge(layout).family.programs["broken"]
    assert old in broken
    verdict = judge(layout).verdict(broken.replace(old, new))
    assert not verdict.passed
    assert "the checks" in verdict.reason


def test_a_whole_script_may_gain_helpers_and_prints():
    broken = judge("no-solve").family.programs["broken"]
    edited = broken.replace("self.items[0]", "last(self.items)").replace(
        "class", "def last(items):\n    print(items)\n    return items[-1]\nclass"
    )
    assert judge("no-solve").verdict(edited).passed


def test_a_bare_solve_may_use_the_scripts_names_where_it_cannot_stand_alone():
    assert judge("reads-n").verdict("def solve(x):\n    return N + x").passed
    assert not judge("reads-n").verdict("def solve(x):\n    return 1 + x").passed
    assert judge("shared-state").verdict("def solve(x):\n    log.append(x + x)").passed


@pytest.mark.parametrize(
    ("checks", "variants"),
    [
        ("check('a', solve(N + 2), 2 * N + 4)", (1, 2, 3, 4, 5)),
        ("check('a', solve(3), 6)", (1,)),
        ("check(f'case {N}', solve(3), 6)", (1,)),
        ("if N == 1:\n    check('a', solve(3), 6)", (1,)),
        ("check('a', solve(3), 6)\nif N == 1:\n    check('b', solve(4), 8)", (1,)),
        ("x = 3 if N == 1 else 4\ncheck('a', solve(x), 2 * x)", (1, 2)),
        ("x = [3, 4, 5][N - 1]\ncheck('a', solve(x), 2 * x)", (1, 2, 3)),
        ("x = [3, 4, 3, 5, 3][N - 1]\ncheck('a', solve(x), 2 * x)", (1, 2, 3, 4, 5)),
        ("check('a', solve(N + 2), 6)", (1,)),
        ("import time\nx = time.time_ns()\ncheck('a', solve(x), 2 * x)", (1,)),
    ],
)
def test_only_variants_that_work_and_differ_count(checks, variants):
    assert bench_from(record_from(script(f"N = 1\n{DOUBLE}", checks))).variants == variants


def test_an_n_that_is_not_the_variant_is_left_alone():
    template = script("N = 2\ndef solve(x):\n    return @@", "check('a', solve(3), 6)")
    one = bench_from(record_from(template, ("x + N", "x**N", "x * N")))
    assert (one.variants, one.takes_input) == ((1,), True)


def test_every_variant_judges():
    assert "solve(7)" in judge("table").verdict("def solve(x): return min(2 * x, 12)").reason


def test_records_without_an_n_line_each_give_a_variant():
    one = bench_from(
        *(
            record_from(script(DOUBLE, f"check('a', solve({n + 2}), {2 * n + 4})"), variant=n)
            for n in (4, 2)
        )
    )
    assert one.variants == (2, 4)
    assert not one.verdict("def solve(x): return 8").passed


def test_a_record_whose_fix_fails_judges_nobody():
    one = bench_from(record_from(script(DOUBLE, "check('a', solve(3), 7)")))
    with pytest.raises(InputError, match="fails its own check 'a'"):
        one.verdict(RIGHT)


def test_a_trace_follows_the_call_of_its_check():
    one = judge("expression-recursion")
    trace = one.trace(one.family.starter, one.checks(1)[3])
    assert trace.steps[0].variables == {"n": "4"}
    assert max(step.depth for step in trace.steps) == 5
    assert (trace.outcome.value, trace.cut) == ([0, 1, 2, 3], "")
    assert not one.trace(one.family.starter, one.checks(1)[2]).outcome.fault


@pytest.mark.parametrize("layout", LAYOUTS)
def test_where_a_lesson_has_a_trace_it_reaches_the_faulty_line(layout):
    one, family = judge(layout), judge(layout).family
    untraceable = layout in ("generator-of-sets", "no-solve", "all-inside-main")
    assert ("trace" not in family.steps) == untraceable
    if not untraceable:
        check = one.verdict(family.programs["broken"]).counterexample.check
        lines = {step.place for step in one.trace(family.starter, check).steps}
        assert lines & set(family.faulty)


def test_many_threads_share_one_judge():
    one = bench_from(record("swallows-everything"))
    answers = [f"def solve(x): return {2 + n % 2} * x  # {n}" for n in range(12)]
    assert [verdict.passed for verdict in in_parallel(one.verdict, answers)] == [True, False] * 6


def test_judging_without_fork(monkeypatch):
    monkeypatch.setattr(backend, "USE_FORK", False)
    one = bench_from(record("swallows-everything"))
    assert one.verdict(RIGHT).passed
    assert "ended its own process" in one.verdict("import os\ndef solve(x): os._exit(0)").reason


@needs_published_records
@pytest.mark.parametrize("name", ["FA-45211", "FA-82666", "FA-96266"])
def test_published_records(name):
    one = RecordJudge(family_in_file(PUBLISHED / f"{name}.json"))
    assert (one.variants, one.takes_input) == ((1, 2, 3, 4, 5), True)
    assert [one.verdict(source).passed for source in one.family.programs.values()] == [
        False,
        False,
        True,
    ]
