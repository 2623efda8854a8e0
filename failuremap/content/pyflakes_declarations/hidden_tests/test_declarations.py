"""`global` and `nonlocal`, in every kind of body that may have them."""

import ast
from itertools import product
from textwrap import indent

from pyflakes import messages
from pyflakes.checker import Checker

NEEDLESS = messages.UnusedIndirectAssignment
# The lines above a body, which is indented by as many spaces as there are colons.
GLOBAL_IN = [
    "class A:",
    "class A:\n class B:",
    "def f():\n class A:",
    "class A:\n def f(self):\n  class B:",
    "def f():",
    "class A:\n async def f(self):",
]
NONLOCAL_IN = ["def f(hits):\n class A:", "def f(hits):\n class A:\n  class B:"]
NONLOCAL_IN += ["def f(hits):\n def g():"]
PLACES = [(f"hits = 0\n{head}", "global") for head in GLOBAL_IN]
PLACES += [(head, "nonlocal") for head in NONLOCAL_IN]
ASSIGNING = [
    "hits = 1",
    "hits += 1",
    "hits, _ = 1, 2",
    "del hits",
    "print(hits := 1)",
    "import os as hits",
    "def hits(): pass",
    "class hits: pass",
    "for hits in (): pass",
    "with open('a') as hits: pass",
    "if print: hits = 1",
    "from os import path as hits",
    "async def hits(): pass",
    "[_, *hits] = 1, 2",
    "del (hits,)",
    "import hits.path",
    "while print: hits = 1",
    "try: hits = 1\nexcept OSError: pass",
    "hits = 1; del hits",
    "match 1:\n case hits: pass",
    "try: pass\nexcept OSError as hits: print(hits)",
]
NOT_ASSIGNING = [
    "pass",
    "print(hits)",
    "hits.total = 1",
    "_ = hits",
    "[hits for hits in ()]",
    "def inner(hits): pass",
    "class Inner: hits = 1",
    "class Inner: hits = 1; del hits",
    "def inner(hits): del hits",
    "def inner(): hits = 1; return hits",
    "hits[0] = 1",
    "lambda hits: hits",
    "print(locals())",
    "import hits as _; _",
    "class Inner:\n def hits(self): pass",
    "del hits.total, hits[0]",
]


def said(source, **options):
    found = Checker(ast.parse(source), **options).messages
    return sorted(((one.lineno, type(one), *name_in(one)) for one in found), key=str)


def name_in(message):
    return message.message_args[1:2] if type(message) is NEEDLESS else message.message_args[:1]


def program(head, *body):
    """The source, and the number of the body's first line."""
    return head + "\n" + indent("\n".join(body), " " * head.count(":")), head.count("\n") + 2


def test_a_declared_name_that_is_assigned_draws_no_message():
    for (head, word), statement in product(PLACES, ASSIGNING):
        source, _ = program(head, f"{word} hits", statement)
        assert said(source) == [], source


def test_a_declared_name_that_is_never_assigned_is_reported_once():
    for (head, word), statement in product(PLACES, NOT_ASSIGNING):
        source, line = program(head, f"{word} hits", statement)
        assert said(source) == [(line, NEEDLESS, "hits")], source


def test_each_name_of_a_declaration_is_judged_by_itself():
    for head in GLOBAL_IN:
        source, line = program(head, "global a, b, c", "global d", "b = 1")
        expected = [(line, NEEDLESS, "a"), (line, NEEDLESS, "c"), (line + 1, NEEDLESS, "d")]
        assert said(source) == expected, source


def test_a_global_that_a_class_assigns_is_defined_in_the_module():
    for head in GLOBAL_IN:
        source, _ = program(head, "global hits", "hits = 1")
        assert said(source + "\ndef later(): return hits") == [], source
        assert said("def earlier(): return hits\n" + source) == [], source
    assert said("class A:\n global hits\n hits = 1\nprint(hits)") == []


def test_each_body_answers_for_its_own_declarations():
    heads = ["class {}:", "def {}():"]
    for first, second in product(heads, heads):
        first, second = first.format("a"), second.format("b")
        for source, line in [
            (f"{first}\n global hits\n{second}\n global hits\n hits = 1", 2),
            (f"{first}\n global hits\n hits = 1\n{second}\n global hits", 5),
            (f"{first}\n global hits\n {second}\n  global hits\n  hits = 1", 2),
            (f"{first}\n global hits\n hits = 1\n {second}\n  global hits", 5),
            (f"{first}\n global hits\n{second}\n pass\nhits = 1", 2),
        ]:
            assert said(source) == [(line, NEEDLESS, "hits")], source


def test_one_file_leaves_nothing_behind_for_the_next():
    for _ in range(2):
        assert said("class A:\n global hits") == [(2, NEEDLESS, "hits")]
        assert said("class B:\n pass") == []


def test_a_declaration_at_the_top_of_a_module_is_ignored():
    assert said("global hits") == []
    assert said("global hits\nprint(hits)") == [(2, messages.UndefinedName, "hits")]
    assert said("hits = 1\nhits = 2\ndel hits") == []


def test_doctests_follow_the_same_rules():
    example = 'def f():\n """\n >>> global top\n >>> class A:\n ...     global hits\n{} """'
    assert said(example.format(" ...     hits = 1\n >>> hits\n"), withDoctest=True) == []
    assert said(example.format(""), withDoctest=True) == [(5, NEEDLESS, "hits")]


def test_a_class_body_is_still_no_function():
    for start in "class A:\n pass\n pass\n", "class A:\n global hits\n hits = 1\n":
        for rest, expected in [
            (" import os\n size = 1\n colour: str", []),
            (" size = 1\n def f(self): return size", [(5, messages.UndefinedName, "size")]),
            (" size = 1\n del size\n size", [(6, messages.UndefinedName, "size")]),
            (" del size", [(4, messages.UndefinedName, "size")]),
            (" print(missing)", [(4, messages.UndefinedName, "missing")]),
            (" del __tracebackhide__", [(4, messages.UndefinedName, "__tracebackhide__")]),
            (" print(__module__, __qualname__)", []),
            (" yield", [(4, messages.YieldOutsideFunction)]),
            (" return", [(4, messages.ReturnOutsideFunction)]),
            (" def f(): pass\n def f(): pass", [(5, messages.RedefinedWhileUnused, "f")]),
            (" def f(self):\n  size = 1", [(5, messages.UnusedVariable, "size")]),
            ("import os", [(4, messages.UnusedImport, "os")]),
        ]:
            assert said(start + rest) == expected, start + rest


def test_a_class_may_copy_a_global_and_has_its_doctests_checked():
    assert said("size = 1\nclass A:\n size = size") == []
    source = 'class A:\n """\n >>> missing\n """'
    assert said(source, withDoctest=True) == [(3, messages.UndefinedName, "missing")]


def test_an_unused_declaration_changes_nothing_else_about_a_class():
    for rest in ["import os", "size = 1", "colour: str", "__all__ = ['missing']"]:
        for head, word in PLACES[:4] + PLACES[6:8]:
            source, line = program(head, f"{word} hits", rest)
            assert said(source) == [(line, NEEDLESS, "hits")], source


def test_no_name_is_exempt_and_none_is_reported_twice():
    for head, name in product(GLOBAL_IN, ["_", "_hits", "__tracebackhide__", "max"]):
        source, _ = program(head, f"global {name}, {name}", f"if print: global {name}")
        assert [one[1:] for one in said(source)] == [(NEEDLESS, name)], source
        source, _ = program(head, f"global {name}", f"{name} = 1")
        assert said(source) == [], source


def test_a_class_gets_the_same_message_as_a_function():
    for word in ["global", "nonlocal"]:
        sources = [f"def f(a):\n {head}\n  {word} a" for head in ["class A:", "def g():"]]
        first, second = ([str(one) for one in Checker(ast.parse(s)).messages] for s in sources)
        assert first == second


def test_a_declared_name_is_shared_with_the_code_around_the_class():
    for source in [
        "def f():\n hits = 0\n class A:\n  nonlocal hits\n  hits = 1",
        "class A:\n global hits\n hits = 1\n def f(self): return hits",
        "class A:\n global os\n import os\nos.getcwd()",
        "__all__ = ['hits']\nclass A:\n global hits\n hits = 1",
    ]:
        assert said(source) == [], source
    source = "class A:\n global hits\n hits = size = 1\nprint(hits, size)"
    assert said(source) == [(4, messages.UndefinedName, "size")]


def test_a_class_and_a_function_leave_the_name_the_same_for_the_code_around_them():
    arounds = [
        ("global", "hits = 0\ndef f():\n{}\ndef later(): return hits"),
        ("global", "import hits\ndef f():\n{}"),
        ("global", "def f():\n{}\ndef later(): return hits"),
        ("nonlocal", "def f():\n hits = 0\n{}\n return lambda: hits"),
        ("nonlocal", "def f():\n hits = 0\n{}\ndef later(): return hits"),
    ]
    bodies = ["pass", "hits", "hits = 1", "del hits", "del hits; hits", "def hits(): pass"]
    for (word, around), body in product(arounds, bodies):
        in_class, in_function = (
            around.format(f" {head}\n  {word} hits\n  {body}") for head in ["class A:", "def g():"]
        )
        assert said(in_class) == said(in_function), in_class


def test_a_name_that_a_class_deletes_may_still_be_read_by_a_function():
    for head in GLOBAL_IN:
        source, _ = program(f"hits = 0\n{head}", "global hits", "del hits")
        assert said(source + "\ndef later():\n return lambda: hits") == [], source


def test_a_class_keeps_its_other_names_to_itself():
    assert said("import os\nclass A:\n global hits\n hits = os\n size = 1\n del size\nhits") == []
    source = "def f():\n size = 1\n class A:\n  global hits\n  hits = size = 2"
    assert said(source) == [(2, messages.UnusedVariable, "size")]
