"""Converters inside one another, as the fields of a class use them."""

import gc
import typing
import weakref
from functools import partial
from itertools import product

import attr
import pytest
from attr.converters import default_if_none, optional, pipe

FLAGS = list(product([False, True], repeat=2))
NESTINGS = {
    "optional": optional,
    "optional of pipe": lambda inner: optional(pipe(inner)),
    "optional of longer pipe": lambda inner: optional(pipe(lambda x: x, inner, lambda x: x)),
    "optional of optional": lambda inner: optional(optional(inner)),
    "list with optional": lambda inner: [lambda x: x, optional(inner)],
    "four deep": lambda inner: pipe(optional(pipe(optional(inner)))),
}
each_nesting = pytest.mark.parametrize("nesting", NESTINGS)


def record_with(converter, **options):
    @attr.define(**options)
    class Record:
        unit = attr.field(default="kg")
        size = attr.field(default=None, converter=converter)

        def __bool__(self):
            return False

    return Record


@each_nesting
def test_a_converter_gets_the_instance_and_field_that_it_asks_for(nesting):
    for takes_self, takes_field in FLAGS:
        inner = attr.Converter(lambda *given: given, takes_self=takes_self, takes_field=takes_field)
        cls = record_with(NESTINGS[nesting](inner), eq=False)
        record = cls(size="a")
        extras = [record] * takes_self + [attr.fields(cls).size] * takes_field
        assert record.size == ("a", *extras)
        record.size = "b"
        assert record.size == ("b", *extras)
        assert list(map(id, record.size[1:])) == list(map(id, extras))


@each_nesting
def test_none_alone_is_passed_over_and_other_values_are_converted_once(nesting):
    seen = []

    def note(value):
        seen.append(value)
        return [value]

    for inner in (note, attr.Converter(note)):
        cls = record_with(NESTINGS[nesting](inner))
        for value in (None, 0, "", False, (), "None", 5):
            seen.clear()
            record = cls(size=value)
            first, record.size = record.size, value
            assert first == record.size == (None if value is None else [value])
            assert seen == ([] if value is None else [value, value])


@pytest.mark.parametrize(("slots", "frozen"), FLAGS)
def test_every_kind_of_class_converts_in_order(slots, frozen):
    label = attr.Converter(lambda value, record: f"{value} {record.unit}", takes_self=True)
    cls = record_with(optional(pipe(str.strip, int, label)), slots=slots, frozen=frozen)
    assert (cls().size, cls(size=" 07 ").size, cls("lb", "2").size) == (None, "7 kg", "2 lb")
    assert attr.evolve(cls(), unit="g", size="3").size == "3 g"


def test_one_converter_can_serve_several_fields_and_instances():
    def describe(value, record, field):
        return record.name, field.name, value

    shared = optional(pipe(int, attr.Converter(describe, takes_self=True, takes_field=True)))

    @attr.define
    class Box:
        name = attr.field()
        width = attr.field(converter=shared)
        height = attr.field(converter=shared)

    one, other = Box("one", "1", "2"), Box("other", None, "3")
    one.width = "4"
    assert (one.width, one.height) == (("one", "width", 4), ("one", "height", 2))
    assert (other.width, other.height) == (None, ("other", "height", 3))


@each_nesting
def test_an_error_in_a_converter_comes_out_unchanged_and_nothing_is_stored(nesting):
    def fail(value, *extras):
        calls.append(value)
        raise error

    for inner in (fail, attr.Converter(fail, takes_field=True)):
        cls = record_with(NESTINGS[nesting](inner))
        for kind in (TypeError, ValueError, AttributeError, KeyError, StopIteration):
            record, calls, error = cls(), [], kind("missing 2 required positional arguments")
            for act in (partial(cls, size=1), partial(setattr, record, "size", 2)):
                with pytest.raises(kind) as caught:
                    act()
                assert caught.value is error
            assert (calls, record.size) == ([1, 2], None)


def test_none_in_the_middle_of_a_pipe_goes_on_to_the_next_converter():
    cls = record_with(optional(pipe(lambda text: text or None, default_if_none("blank"))))
    assert [cls(size=value).size for value in (None, "", "a")] == [None, "blank", "a"]
    assert record_with(pipe(default_if_none("1"), int))().size == 1
    assert record_with(optional(pipe()))(size=0).size == 0


def test_an_ordinary_callable_is_given_the_value_alone():
    class Scale:
        converter = takes_self = takes_field = True

        def __call__(self, value, instance=None, field=None):
            return value, instance, field

    def pipe_converter(val, inst=None, field=None):
        return val, inst, field

    for plain in (Scale(), pipe_converter):
        assert optional(plain)(1) == (1, None, None)
        assert record_with(optional(plain))(size=1).size == (1, None, None)
        assert record_with(optional(pipe(plain)))(size=1).size == (1, None, None)


def test_optional_of_a_function_is_still_a_function_of_one_argument():
    assert list(map(optional(int), ["1", None, 0])) == [1, None, 0]
    assert record_with(attr.Converter(optional(int)))(size="2").size == 2


def test_a_converter_is_not_changed_by_being_wrapped():
    inner = attr.Converter(lambda value, field: (value, field.name), takes_field=True)
    chain = pipe(repr, inner)
    optional(inner), optional(chain)
    assert record_with(inner)().size == (None, "size")
    assert record_with(chain)().size == ("None", "size")


def test_annotations_still_reach_the_constructor_and_allow_for_none():
    def length(text: str) -> int: ...

    def quoted(text: "str") -> "int": ...

    def hint(converter):
        return hints(record_with(converter).__init__).get("size")

    hints = typing.get_type_hints
    for plain in (length, quoted):
        assert hint(optional(plain)) == hint(pipe(optional(plain), str)) == str | None
        assert hint(pipe(plain, str)) is hint(attr.Converter(plain)) is str
        for inner in (attr.Converter(plain), pipe(plain)):
            assert hint(optional(inner)) in (str | None, typing.Any, None)
        assert hints(optional(plain))["return"] == int | None
        assert hints(plain) == {"text": str, "return": int}
    assert hints(optional(lambda text: text)) == {}


@each_nesting
def test_a_value_is_not_asked_whether_it_is_none(nesting):
    class Vague:
        def __eq__(self, other):
            pytest.fail("the value was compared")

        def __bool__(self):
            pytest.fail("the value was tested for truth")

    for inner, value in product([type, attr.Converter(type)], [Vague(), attr.NOTHING, []]):
        record = record_with(NESTINGS[nesting](inner))(size=value)
        first, record.size = record.size, value
        assert first is record.size is type(value)


@each_nesting
def test_a_subclass_of_converter_works_like_any_other(nesting):
    class Labelled(attr.Converter):
        def __init__(self):
            super().__init__(lambda value, record: f"{value} {record.unit}", takes_self=True)

    record = record_with(NESTINGS[nesting](Labelled()))(size=1)
    first, record.size = record.size, 2
    assert (first, record.size) == ("1 kg", "2 kg")


@each_nesting
def test_a_result_is_stored_as_it_is(nesting):
    for result in (None, 0, "", False):

        def constant(value, result=result):
            return result

        for inner in (constant, attr.Converter(constant)):
            assert record_with(NESTINGS[nesting](inner))(size="a").size is result


def test_any_callable_may_be_wrapped():
    class EmptyTable(dict):
        def __call__(self, value, /):
            return int(value)

    def variadic(*given):
        return int(*given)

    for plain in (int, partial(int, base=8), EmptyTable(), variadic):
        for inner in (plain, attr.Converter(plain), pipe(plain)):
            record = record_with(optional(inner))(size="7")
            first, record.size = record.size, "6"
            assert (first, record.size) == (7, 6)


def test_a_converter_may_build_another_record_on_the_way():
    def build(value):
        return cls("inner", value - 1).size if value else "end"

    label = attr.Converter(lambda value, record: f"{value} {record.unit}", takes_self=True)
    cls = record_with(optional(pipe(build, label)))
    assert cls("outer", 1).size == "end inner outer"


def test_defaults_private_names_and_inherited_fields_are_converted():
    named = optional(attr.Converter(lambda value, field: (value, field.name), takes_field=True))

    @attr.s
    class Parent:
        _secret = attr.ib(converter=named)
        made = attr.ib(factory=list, converter=named, kw_only=True)
        fixed = attr.ib(default=0, converter=named, init=False)

    child = attr.make_class("Child", [], bases=(Parent,))(secret=1)
    assert (child._secret, child.made, child.fixed) == ((1, "_secret"), ([], "made"), (0, "fixed"))


def test_an_inherited_constructor_gives_a_converter_the_field_that_it_belongs_to():
    parent = record_with(optional(attr.Converter(lambda value, field: field, takes_field=True)))
    child = attr.make_class("Child", {"size": attr.ib(0)}, bases=(parent,), init=False)
    assert child(size=1).size is attr.fields(parent).size


def test_a_converter_does_not_keep_a_record_alive():
    cls = record_with(optional(attr.Converter(lambda value, record: value, takes_self=True)))
    watched = weakref.ref(cls(size=1))
    if watched() is not None:
        gc.collect()
    assert watched() is None
