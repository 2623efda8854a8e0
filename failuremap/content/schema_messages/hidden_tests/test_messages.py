"""Messages given with `error=`, for each way in which a value can be refused."""

import pickle
from collections import OrderedDict, UserString
from itertools import product
from types import SimpleNamespace

import pytest
import schema
from schema import And, Const, Optional, Or, Regex, Schema, SchemaError, Use

AWKWARD = ["word", "", "{}", "{0}", "{name}", "{{x}}", "}{", "100%s", "\\1", "na\u00efve"]
AWKWARD += [" Padded\t", "<'&\">", "long " * 300]
VALUES = [*AWKWARD, 0, None, False, 2.5, (), (1, 2), [1], {"a": 1}, {3}, {}, list(range(50))]


def refuse(value):
    return False


def crash(value):
    raise ValueError("crashed")


def complain(value):
    raise SchemaError("complained")


class Complains:
    validate = staticmethod(complain)


class Crashes:
    validate = staticmethod(crash)


RULES = [refuse, crash, complain, Complains(), Crashes(), Use(crash), bytes, 99, Schema(refuse)]
RULES += [schema.Literal("99")]
HOLDERS = [Schema, And, Or, Const, lambda rule, error: Schema(And(rule), error=error)]


def refusal(checker, value):
    with pytest.raises(SchemaError) as caught:
        checker.validate(value)
    return caught.value


def test_every_kind_of_rule_puts_the_value_in_the_message():
    for rule in RULES:
        for hold in HOLDERS:
            checker = hold(rule, error="bad <{}>")
            for value in VALUES:
                assert str(refusal(checker, value)) == f"bad <{value}>", checker


@pytest.mark.parametrize(
    "template", ["{0} and {0}", "{!r}", "{:>8}|", "{0[0]}...", "{{{}}}", "{{}}", "plain", "9%"]
)
def test_a_message_is_a_format_string(template):
    checkers = [hold(rule, error=template) for rule in RULES for hold in HOLDERS]
    for checker in [*checkers, Regex("^$", error=template)]:
        assert str(refusal(checker, "{w}")) == template.format("{w}"), checker


def test_text_that_a_pattern_refuses_is_put_in_the_message():
    for checker in (Regex("^x", error="bad <{}>"), Schema(Regex("^x"), error="bad <{}>")):
        for value in AWKWARD:
            assert str(refusal(checker, value)) == f"bad <{value}>"


@pytest.mark.parametrize(
    ("value", "kind"),
    [
        ({}, schema.SchemaMissingKeyError),
        ({"b": "{}"}, schema.SchemaMissingKeyError),
        ({"a": 1, "{c}": 2}, schema.SchemaWrongKeyError),
        ("{a}", schema.SchemaUnexpectedTypeError),
    ],
    ids=str,
)
def test_a_dictionary_with_the_wrong_keys_is_put_in_the_message(value, kind):
    error = refusal(Schema({"a": int, Optional("b"): str}, error="bad <{}>"), value)
    assert (type(error), str(error)) == (kind, f"bad <{value}>")


def test_each_level_shows_the_value_that_it_was_checking():
    for rule in (refuse, bytes):
        for value in AWKWARD:
            data = {"a": {"b": value}}
            lines = str(refusal(Schema({"a": {"b": rule}}, error="<{}>"), data)).split("\n")
            assert lines == [f"<{data}>", f"<{data['a']}>", f"<{value}>"]
            assert str(refusal(Schema([rule], error="<{}>"), [value])) == f"<{value}>"


def test_each_level_keeps_its_own_message():
    inner = And(Use(int), lambda number: number > 0, error="inner {!r}")
    error = refusal(Schema({"n": inner}, error="outer {!r}"), {"n": "-1"})
    assert str(error).split("\n") == ["outer {'n': '-1'}", "outer '-1'", "inner -1"]
    assert all(one is None or "{!r}" not in one for one in error.errors)


# How to put a rule one level down, and how to put its value there.
LEVELS = {
    "dict": (lambda rule, error: Schema({str: rule}, error=error), lambda value: {"k": value}),
    "list": (lambda rule, error: Schema([rule], error=error), lambda value: [value]),
    "function": (lambda rule, error: Schema(rule.validate, error=error), lambda value: value),
    "Use": (lambda rule, error: Use(rule.validate, error=error), lambda value: value),
    "Or": (lambda rule, error: Or(bytes, rule, error=error), lambda value: value),
}


def test_levels_of_any_kind_report_from_the_outside_in():
    for kinds, silent in product(product(LEVELS, repeat=3), [None, 1]):
        checker, data, lines = Regex("^x", error="text {}"), "{w}", ["text {w}"]
        for depth, kind in enumerate(kinds):
            (hold, wrap), inner = LEVELS[kind], data
            template = None if depth == silent else f"level {depth} {{}}"
            checker, data = hold(checker, template), wrap(inner)
            shown = [data, inner] if kind == "dict" else [inner]
            lines = [template.format(one) for one in shown if template] + lines
        assert str(refusal(checker, data)).split("\n") == lines, kinds


@pytest.mark.parametrize(
    ("rule", "value"),
    [
        ({"a": int}, {"a": 1}),
        ({str: {"b": str}}, {"{a}": {"b": "{}"}}),
        ([{"a": str}], [{"a": "{"}, {"a": "}"}]),
        ({int}, {1, 2}),
        ([Or(int, str)], ["{name}", 1]),
    ],
    ids=range(5),
)
def test_valid_data_passes_whatever_it_contains(rule, value):
    for hold in HOLDERS:
        assert hold(rule, error="bad <{}>").validate(value) == value


def test_no_message_is_made_for_a_value_that_passes():
    class Unprintable(str):
        def __format__(self, spec):
            pytest.fail("a valid value was written into a message")

    for rule in (str, len, Use(len), Regex("x", error="{}"), "x"):
        for hold in HOLDERS:
            assert hold(rule, error="bad <{}>").validate(Unprintable("x"))

    class UnprintableDict(dict):
        __format__ = Unprintable.__format__

    seen = []
    rule = {schema.Hook("a", handler=lambda key, *rest: seen.append(key)): str, "a": str}
    assert Schema(rule, error="bad <{}>").validate(UnprintableDict(a=Unprintable("x")))
    assert seen == ["a"]


def test_a_message_from_your_own_check_is_left_as_it_is():
    def own(value):
        raise SchemaError("auto {}", "write it as {name}")

    for rule in (own, Use(own), And(own)):
        assert str(refusal(Schema(rule), 1)) == "write it as {name}"
        assert str(refusal(Schema(rule, error="bad {}"), 1)) == "bad 1\nwrite it as {name}"


@pytest.mark.parametrize("error", [None, ""])
def test_without_a_message_the_automatic_one_names_the_value(error):
    assert "refuse('{}')" in str(refusal(Schema(refuse, error=None), "{}"))
    for rule in (crash, bytes, 99):
        assert "'{}'" in str(refusal(Schema(rule, error=error), "{}"))
    assert "'{}'" in str(refusal(Regex("x"), "{}"))
    assert "'a'" in str(refusal(Schema({"a": int}), {}))
    assert "'a'" in str(refusal(Schema({"a": refuse}), {"a": 1}))


def test_a_check_runs_once_and_its_automatic_message_is_kept():
    seen = []
    error = refusal(Schema(seen.append, error="bad {}", name="order"), 5)
    assert (seen, error.errors, error.code) == ([5], ["bad 5"], "bad 5")
    assert "'order' append(5)" in error.autos[0]


def test_a_dictionary_is_shown_as_it_was_given():
    rule = {Use(str.lower): Use(int), "n": refuse, Optional("d", default=0): int}
    for kind, lenient in product([dict, OrderedDict], [False, True]):
        checker = Schema(rule, error="<{}>", ignore_extra_keys=lenient)
        for data in (kind(A="1", B="2"), kind({"A": "1", 5: 5}), kind(A="1", n=2, B="3")):
            assert str(refusal(checker, data)).split("\n")[0] == f"<{data}>"


@pytest.mark.parametrize("template", ["{0} and {0}", "{!r:>30}", "{{{}}}", "{{}}", "9%"])
def test_the_message_for_a_dictionary_is_a_format_string_too(template):
    for data in ({}, {"a": "{w}"}):
        error = refusal(Schema({"a": refuse}, error=template), data)
        assert str(error).split("\n")[0] == template.format(data)


def test_a_pattern_refuses_bytes_and_other_values_with_a_schema_error():
    assert str(refusal(Regex(b"^x", error="bad {!r}"), b"{y}")) == "bad b'{y}'"
    assert str(refusal(Regex("^x", error="bad {!r}"), "y")) == "bad 'y'"
    for value in (None, 5, {"a": 1}):
        refusal(Regex("^x", error="bad {}"), value)


def test_a_message_shows_the_value_as_it_was_when_it_was_refused():
    for rule in RULES:
        value = [1]
        error = refusal(Schema(rule, error="bad {}"), value)
        value.append(2)
        assert (str(error), error.code, error.args) == ("bad [1]", "bad [1]", ("bad [1]",))
        error = refusal(Schema(rule, error="bad {.__name__}"), lambda: "cannot be pickled")
        assert str(pickle.loads(pickle.dumps(error))) == "bad <lambda>"


def test_an_error_of_your_own_is_not_altered_even_if_it_reads_like_the_template():
    own = SchemaError("auto {}", "bad {}")

    def check(value):
        raise own

    for rule in (check, SimpleNamespace(validate=check), Use(check)):
        error = refusal(Schema(rule, error="bad {}"), 1)
        assert str(error) == "bad 1\nbad {}"
        assert "auto {}" in error.autos
        error = refusal(Schema({"a": rule}, error="bad {}"), {"a": 1})
        assert str(error) == "bad {'a': 1}\nbad 1\nbad {}"
        assert (own.autos, own.errors) == (["auto {}"], ["bad {}"])


def test_a_message_changes_neither_the_kind_of_error_nor_the_automatic_text():
    cases = [(rule, "{w}") for rule in [*RULES, Regex("^x"), {"a": int}]]
    cases += [({"a": refuse}, data) for data in ({}, {"a": "{w}"})]
    cases += [({schema.Forbidden("a"): object}, {"a": "{w}"})]
    for rule, value in cases:
        plain = refusal(Schema(rule, name="{form}"), value)
        worded = refusal(Schema(rule, name="{form}", error="bad {}"), value)
        assert (type(worded), worded.autos) == (type(plain), plain.autos), rule
        assert not any(plain.errors), rule


def test_an_automatic_message_keeps_the_name_of_its_schema():
    for rule in (refuse, crash, Crashes(), bytes, 99, {"a": refuse}, {"b": int}, {}):
        assert str(refusal(Schema(rule, name="{form}"), {"a": 1})).startswith("'{form}' "), rule


def test_a_message_may_have_a_format_method_of_its_own():
    class Translated(str):
        def format(self, value):
            return f"mauvais {value}"

    for rule in RULES:
        assert str(refusal(Schema(rule, error=Translated("bad {}")), 1)) == "mauvais 1", rule
    assert str(refusal(Schema(bytes, error=UserString("bad {}")), 1)) == "bad 1"
