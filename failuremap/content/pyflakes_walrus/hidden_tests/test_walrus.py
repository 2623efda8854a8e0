"""What pyflakes says about names that `:=` assigns."""

import ast
from itertools import product

from pyflakes import messages
from pyflakes.checker import Checker

UNUSED, UNDEFINED = messages.UnusedVariable, messages.UndefinedName
# Each assigns VALUE to `acc`.
COMPREHENSIONS = [
    "[acc := VALUE for n in ns]",
    "{(acc := VALUE) for n in ns}",
    "sum((acc := VALUE) for n in ns)",
    "{n: (acc := VALUE) for n in ns}",
    "[n for n in ns if (acc := VALUE)]",
    "[[acc := VALUE for n in row] for row in ns]",
    "[{sum((acc := VALUE) for n in b) for b in a} for a in ns]",
    "[(acc := VALUE, acc := n) for n in ns]",
]
# Each gives `acc` a value, and ends where the next statement goes.
BEGINNINGS = [
    "def f(ns):\n acc = 0\n ",
    "def f(ns):\n acc: int = 0\n ",
    "def f(ns):\n acc: int\n acc = 0\n ",
    "def f(ns):\n print(acc := 0)\n ",
    "def f(ns):\n print([acc := m for m in ns])\n ",
    "async def f(ns):\n with ns as acc:\n  ",
    "class C:\n def f(self, ns):\n  acc = 0\n  if ns:\n   ",
]
MORE_BEGINNINGS = [
    "def f(ns, acc):\n ",
    "def f(ns, *, acc=0):\n ",
    "lambda ns, acc: ",
    "def f(ns):\n acc, _ = ns\n ",
    "def f(ns):\n for acc in ns:\n  ",
    "def f(ns):\n try: pass\n except OSError as acc:\n  ",
    "ns = acc = 0\n",
    "def f(ns, *acc):\n ",
    "def f(ns):\n import os as acc\n ",
    "def f(ns):\n def acc(): pass\n ",
    "def f(ns):\n class acc: pass\n ",
    "def f(ns):\n match ns:\n  case [acc]:\n   ",
]


def found(source):
    return Checker(ast.parse(source), withDoctest=True).messages


def said(source):
    return sorted(((type(one), one.message_args[0]) for one in found(source)), key=str)


def test_a_variable_that_the_comprehension_reads_is_used():
    for start, code in product(BEGINNINGS + MORE_BEGINNINGS, COMPREHENSIONS):
        source = start + code.replace("VALUE", "max(acc, n)")
        assert said(source) == [], source


def test_a_variable_that_is_read_before_or_after_the_comprehension_is_used():
    for start, order in product(BEGINNINGS, ["print(acc, {})", "print({}, acc)"]):
        for code in COMPREHENSIONS[::3]:
            source = start + order.format(code.replace("VALUE", "n"))
            assert said(source) == [], source


def test_a_variable_that_nothing_reads_is_reported_once():
    for start, code in product(["def f(ns):\n ", *BEGINNINGS], COMPREHENSIONS):
        source = start + code.replace("VALUE", "n")
        assert said(source) == [(UNUSED, "acc")], source


def test_a_name_that_was_only_annotated_gets_its_value():
    for code in ["(acc := 1)", *COMPREHENSIONS]:
        code = code.replace("VALUE", "n")
        for source in f"ns = []\nacc: int\n{code}\nacc", f"def f(ns):\n acc: int\n {code}\n acc":
            assert said(source) == [], source
        source = f"def f(ns):\n acc: int\n {code}"
        assert said(source) == [(UNUSED, "acc")], source
    assert said("class C:\n acc: int\n print(acc := 1)\n print(acc)") == []


def test_a_global_or_nonlocal_name_is_no_unused_local():
    for start in (
        "acc = 0\ndef f(ns):\n global acc\n ",
        "def f(acc):\n def g(ns):\n  nonlocal acc\n  ",
    ):
        for code in COMPREHENSIONS:
            source = start + code.replace("VALUE", "n")
            assert not [one for one in found(source) if type(one) in (UNUSED, UNDEFINED)], source


def test_reading_another_variable_of_the_same_name_does_not_count():
    for source in [
        "acc = 0\nprint(acc)\ndef f(ns):\n return [acc := n for n in ns]",
        "def f(acc):\n print(acc)\n def g(ns):\n  return [acc := n for n in ns]",
        "def f(acc):\n return acc\ndef g(ns):\n return [acc := n for n in ns]",
        "def f(ns):\n print([acc for acc in ns])\n return [acc := n for n in ns]",
        "def f(ns, acc):\n print(acc)\n return [lambda: (acc := n) for n in ns]",
        "def f(ns, acc):\n print(acc)\n del acc\n return [acc := n for n in ns]",
        "def f(ns):\n acc = 0\n return [acc for acc in ns]",
        "def f(ns, acc):\n print(acc)\n return lambda: [acc := n for n in ns]",
        "def f(ns):\n acc = 0\n return [acc := ns.acc for n in ns], lambda acc: acc",
        "def f(ns):\n acc = top = 0\n return [(acc := n, top := top + n) for n in ns]",
        "def f():\n acc = 0\n def g(ns):\n  return [acc := n for n in ns], acc",
        "def f(ns):\n class C:\n  acc = 0\n  print(acc)\n return [acc := n for n in ns]",
        "def f(ns):\n acc = 0\n return [last := n for n in ns], last",
    ]:
        assert said(source) == [(UNUSED, "acc")], source
    source = "print(max)\ndef f(ns):\n return [max := n for n in ns]"
    assert said(source) == [(UNUSED, "max")]


def test_the_name_is_defined_in_the_enclosing_function_and_nowhere_else():
    for code in COMPREHENSIONS:
        code = code.replace("VALUE", "n")
        assert said(f"def f(ns):\n {code}\n return lambda: acc") == [], code
        assert said(f"def f(ns):\n {code}\n return acc, n") == [(UNDEFINED, "n")], code
        assert said(f"def f(ns):\n {code}, acc\ndef g(): acc") == [(UNDEFINED, "acc")], code


def test_a_name_that_has_no_value_yet_is_undefined():
    for start in "def f(ns):\n ", "def f(ns):\n acc: int\n ":
        source = start + "return [acc := acc + n for n in ns], acc"
        assert said(source) == [(UNDEFINED, "acc")], source


def test_other_assignments_are_reported_where_they_were():
    for source, kind, line in [
        ("def f():\n acc = 0\n acc = 1", UNUSED, 3),
        ("def f(acc):\n acc = 1", UNUSED, 2),
        ("def f():\n print(acc := 1)", UNUSED, 2),
        ("def f(ns):\n pass\n return [acc := n for n in ns]", UNUSED, 3),
        ("def f():\n acc: int", messages.UnusedAnnotation, 2),
        ("def f():\n acc = 0\n acc: int", UNUSED, 2),
        ("import os\nos = 1", messages.RedefinedWhileUnused, 2),
        ("import os\nprint(os := 1)\nos", messages.RedefinedWhileUnused, 2),
        ("[acc := n for n in ()]\ndef acc(): pass", messages.RedefinedWhileUnused, 2),
        ("import os\n[os for os in ()]", messages.UnusedImport, 1),
    ]:
        assert (kind, line) in [(type(one), one.lineno) for one in found(source)], source
    assert said("def f(ns):\n acc = 0\n while acc < 9:\n  acc = ns.pop()") == []
    assert said("def f(ns):\n acc = 0\n while acc < 9:\n  print(acc := ns.pop())") == []


def test_a_read_counts_wherever_it_stands():
    for body in [
        "return [acc := n for n in ns if n > acc]",
        "return [acc := n for n in range(acc)]",
        "return [(acc, acc := n) for n in ns]",
        "return [(acc := n, lambda: acc) for n in ns]",
        "return [acc := acc + n async for n in ns]",
        "acc += 1\n return [acc := n for n in ns]",
        "def g(): return acc\n return [acc := n for n in ns], g",
        "print([acc := acc + n for n in ns])\n acc = 1",
        "print([acc := acc + n for n in ns])\n return [acc := n for n in ns]",
        "print([acc := n for n in ns])\n acc: int\n return acc",
        "return [acc := n for n in ns], locals()",
        "def g(a=[acc := acc + n for n in ns]): pass",
        "print([acc := n for n in ns])\n class C: size = acc",
        "print([acc := acc + n for n in ns])\n del acc",
        "print([_ := n for n in ns], acc)",
    ]:
        source = f"async def f(ns):\n acc = 0\n {body}"
        assert said(source) == [], source


def test_a_name_is_undefined_outside_its_scope_and_after_del():
    for source in [
        "def f():\n class C:\n  print(acc := 1)\n return acc",
        'def f():\n """\n >>> [acc := n for n in ()]\n >>> acc\n """\ndef g(): lambda: acc',
        "def f(ns):\n return (lambda: [(acc := n, acc) for n in ns]), acc",
        "def f(ns):\n acc = 0\n print([acc := acc + n for n in ns])\n del acc\n return acc",
    ]:
        assert said(source) == [(UNDEFINED, "acc")], source


def test_a_local_that_is_read_too_early_is_still_reported():
    for statement in ["acc = 1", "print(acc := 1)"]:
        source = f"acc = 0\ndef f():\n print(acc)\n {statement}"
        assert (messages.UndefinedLocal, "acc") in said(source), source


def test_in_any_order_of_statements_one_read_is_enough():
    writes = ["acc = 1", "print(acc := 1)", "[acc := n for n in ns]", "[acc for acc in ns]"]
    reads = ["print(acc)", "[[acc := acc + n for n in m] for m in ns]"]
    for body in product(writes + reads, repeat=3):
        source = "\n ".join(["def f(ns):", "acc = 0", *body])
        assert said(source) == ([] if set(body) & set(reads) else [(UNUSED, "acc")]), source


def test_other_functions_may_have_a_variable_of_the_same_name():
    for start, code in product(["ns = acc = 0\n", "def f(ns, acc):\n "], COMPREHENSIONS[::5]):
        gap = start.rpartition("\n")[2]
        for before, value in [("pass", "acc"), ("acc", "n")]:
            source = f"{start}{before}; {code.replace('VALUE', value)}\n{gap}def g(ns): "
            for body, expected in [
                ("acc = 1; return acc", []),
                ("return [acc := n for n in ns], acc", []),
                ("acc = 1", [(UNUSED, "acc")]),
                ("return [acc := n for n in ns]", [(UNUSED, "acc")]),
            ]:
                assert said(source + body) == expected, source + body


def test_a_module_can_export_the_name_and_keeps_what_it_knew_of_it():
    assert said("[acc := n for n in ()]\n__all__ = ['acc']") == []
    assert said("import acc\n[acc := acc + n for n in ()]") == []
    assert said("[max := max(n) for n in ()]") == []
    assert said("acc = 0\n[acc := acc + n for n in ()]\ndef acc(): pass") == []
    source = "def f(ns):\n global acc\n [acc := n for n in ns]\ndef g(): acc"
    assert (UNDEFINED, "acc") not in said(source)
