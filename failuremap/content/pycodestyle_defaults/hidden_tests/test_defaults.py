"""Where `=` takes spaces, and where it takes none.

In a pattern, `≈` marks an `=` that needs spaces, and `≡` one that must have none.
"""

import re
from itertools import product

import pycodestyle

OPTIONS = pycodestyle.StyleGuide(select=["E", "W"], max_line_length=200).options
STATEMENTS = [
    "class Box[PARAMS]:\n    pass",
    "class Box[PARAMS](Base, metaclass≡Meta):\n    pass",
    "def pick[PARAMS](a≡1, b: int≈2, c≡3):\n    pass",
    "async def pick[PARAMS](a: list[T]≈None) -> T:\n    pass",
    "type Pair[PARAMS] = Annotated[T, Field(gt≡0)]",
]
KINDS = [("class", ": pass"), ("def", "(): pass"), ("async def", "(): pass"), ("type", " = T")]
NAMES = ["Übung", "箱", "_", "x", "a_1", "type", "match", "print", "lambdas"]
PARAMETERS = [
    "T≈int",
    "T: Base≈Leaf",
    "T: (int, str)≈str",
    "T, U≈int",
    "T: Base, U≈int",
    "T≈dict[str, int], U≈None, V: int≈bool",
    "T≈Annotated[int, Field(gt≡0, lt≡9)], U≈str",
    "T: Annotated[int, Field(gt≡0)]",
    "T≈int, *Ts≈Unpack[Rest], **P≈[int, str]",
    "\n    T≈int,  # the key\n    U≈str,\n",
    "T≈{'a': 1, 'b': 2}, U≈-1, V≈'', W≈...,",
    "T≈Literal[']', '(', 'a=b'], U≈str",
    "T: Sized[1:2]≈(int), U≈make(a≡[1], b≡2), V≈str",
]


class Notes(pycodestyle.BaseReport):
    def error(self, row, column, message, _):
        self.notes.append((row, column, message[:4]))


def complaints(source):
    report = Notes(OPTIONS)
    report.notes = []
    lines = (source + "\n").splitlines(keepends=True)
    pycodestyle.Checker(lines=lines, options=OPTIONS, report=report).check_all()
    return sorted(report.notes)


def written(pattern, before, after):
    """The source with that spacing around every marked `=`, and the complaints that it earns."""
    source, expected = "", []
    for piece in re.split("([≈≡])", pattern):
        if piece not in ("≈", "≡"):
            source += piece
            continue
        for space, text in (before, before + "="), (after, after):
            if bool(space) != (piece == "≈"):
                place = source.count("\n") + 1, len(source.rpartition("\n")[2])
                expected.append((*place, "E252" if piece == "≈" else "E251"))
            source += text
    return source, expected


def check(pattern, spacings=((" ", " "), ("", ""))):
    for before, after in spacings:
        source, expected = written(pattern, before, after)
        assert [one for one in complaints(source) if one[2][:3] == "E25"] == expected, source


def test_a_well_spaced_default_draws_no_complaint_wherever_it_stands():
    for statement, parameters in product(STATEMENTS, PARAMETERS):
        source = statement.replace("PARAMS", parameters).replace("≈", " = ").replace("≡", "=")
        assert complaints(source) == [], source


def test_each_wrong_space_in_a_generic_statement_is_reported_in_its_place():
    for statement, parameters in product(STATEMENTS, PARAMETERS):
        check(statement.replace("PARAMS", parameters))


def test_each_side_of_the_sign_is_judged_by_itself():
    for statement in STATEMENTS:
        check(statement.replace("PARAMS", "T≈int, U≈str"), [(" ", ""), ("", " ")])


def test_the_name_and_the_indentation_make_no_difference():
    for pattern in [
        "class _Größe2[Ä≈int]: pass",
        *(f"{word} {name}[T≈int]{end}" for (word, end), name in product(KINDS, NAMES)),
        "type A[T≈int] = list[T]; call(a≡1)",
        "class A[T≈int]: pass\ntable[lambda a≡1: a]\ncall(a≡1)\nclass B[T≈int]: pass",
        "def  f[T≈int](): pass",
        "async  def type[T≈int](): pass",
        "type\tclasses[T≈int] = list[T]",
        "class A:\n    @wraps(a≡1)\n    def f[T≈int](self, a≡1): pass",
        "if a:\n    type B[T≈int] = list[T]",
        "class \\\n        Box[T≈int]: pass",
        "class Box[  # keys]\n    T≈int\n]: pass",
        "class A[T≈int]: call(a≡1)",
        "def f[T≈int](a≡1) -> make(b≡2): pass",
    ]:
        check(pattern)


def test_other_square_brackets_hold_no_type_parameters():
    for pattern in [
        "table[lambda a≡1: a]",
        "steps = [lambda a≡1: a, lambda b≡2: b]",
        "type[lambda a≡1: a]",
        "types[lambda a≡1: a]",
        "type_of[lambda a≡1: a]",
        "classes[lambda a≡1: a]",
        "default[lambda a≡1: a]",
        "type = table[lambda a≡1: a]",
        "print(table[lambda a≡1: a])",
        "return table[lambda a≡1: a]",
        "type or table[lambda a≡1: a]",
        "subclass = 'class A[', table[lambda a≡1: a]",
        "type Step = Annotated[int, lambda a≡1: a]",
        "class Box(Base[lambda a≡1: a]): pass",
        "class Box[T](Base[lambda a≡1: a]): pass",
        "def f(steps≡[lambda a≡1: a]): pass",
        "def f[T](steps: list≈[lambda a≡1: a]): pass",
        "def f() -> Annotated[int, lambda a≡1: a]: pass",
        "class Box[T≈Annotated[int, lambda a≡1: a]]: pass",
        "class Box[T]:\n    steps = [lambda a≡1: a]",
    ]:
        check(pattern)


def test_arguments_and_parameters_are_judged_as_before():
    for pattern in [
        "call(a≡1, b≡other(c≡2))",
        "call(rows[1:], a≡1, b≡{1: 2}, c≡lambda d≡1: d, e≡3)",
        "rows[find(a≡1)]",
        "class Box(Base, flag≡True): pass",
        "def f(a≡1, b: int≈2, c≡3, *, d: dict[str, int]≈make(e≡4), g≡5): pass",
        "async def f(a: int, b≡rows[1:], c≡1): pass",
        "def f[T: int](a≡1): pass",
        "def f(a≡lambda b≡1: b, c≡2): pass",
        "class Box(key≡lambda a: lambda b≡1: b): pass",
        "class Box[T](key≡lambda a: lambda b≡1: b): pass",
        "type Pair[T] = make(lambda a: lambda b≡1: b)",
        "@wraps(a≡1)\ndef f(a≡')', b: str≈'[', *c: int, d≡1, **e: int): pass",
        "call(a≡{1: make(b≡2)}, c≡3)",
        "def f(a: int): return call(b≡1)",
        "def f(\n    a: int≈1,\n    b≡2,\n): pass",
    ]:
        check(pattern, product(["", " "], repeat=2))
    assert complaints("a = rows[b == 1]\nc: list[int] = call(d <= 2, (e := 3))") == []


def test_the_other_checks_still_see_a_generic_statement():
    for source, code in [
        ("class Box[T = int,U = str]:\n    pass", "E231"),
        ("class Box[ T = int]:\n    pass", "E201"),
        ("class Box[T  = int]:\n    pass", "E221"),
        ("type Pair[T = int]=list[T]", "E225"),
        ("class Box[T = a==b]:\n    pass", "E225"),
        ("class Box[T = int|str]:\n    pass", "E227"),
        ("class Box[T =  int]:\n    pass", "E222"),
        ("table[a]=1", "E225"),
    ]:
        assert [one[2] for one in complaints(source)] == [code], source


def test_brackets_that_do_not_match_cause_no_crash_and_spoil_no_later_line():
    for start in ["", "class A", "class A[T]", "def f", "type A", "type"]:
        for rest in [" = {1)", " = {1]", "(a=1]", "[a=1)", ")", "]", "[", "(", "", "{)(a=1}"]:
            complaints(start + rest)
        check("class Box[T≈int](a≡1): pass")


def test_the_messages_keep_their_wording():
    def said(source):
        report = pycodestyle.BaseReport(OPTIONS)
        pycodestyle.Checker(lines=[source + "\n"], options=OPTIONS, report=report).check_all()
        return report.messages

    assert said("class A[T=int]: pass")["E252"] == said("def f(a: int=1): pass")["E252"]
    assert said("class A[T](a = 1): pass")["E251"] == said("call(a = 1)")["E251"]
