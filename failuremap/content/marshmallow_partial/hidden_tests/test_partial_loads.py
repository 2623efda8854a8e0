"""Which fields may be missing, at each level of a nested schema."""

import copy
import json
from itertools import product

import pytest
from marshmallow import (
    EXCLUDE,
    Schema,
    ValidationError,
    fields,
    post_load,
    pre_load,
    validates_schema,
)

UNSET = "not given"
MISSING = ["Missing data for required field."]


class Point(Schema):
    x = fields.Int(required=True)
    y = fields.Int(required=True)


def given(partial):
    return {} if partial == UNSET else {"partial": partial}


def holder(inner, **options):
    members = {"x": fields.Int(required=True), "sub": inner}
    return Schema.from_dict(members)(**options)


def expected_errors(handed_down, own):
    """For a chain of schemas with these settings of their own, and no `x` or `y` anywhere."""
    partial = own[0] if handed_down in (UNSET, None) else handed_down
    names = ["x"] if own[1:] else ["x", "y"]
    if partial in (UNSET, None, True, False):
        excused, below = names * (partial is True), partial
    else:
        excused, below = partial, [name[4:] for name in partial if name.startswith("sub.")]
    errors = {name: MISSING for name in names if name not in excused}
    inner = own[1:] and expected_errors(below, own[1:])
    return errors | ({"sub": inner} if inner else {})


def test_a_nested_schema_keeps_its_setting_when_the_outer_one_has_none():
    for partial in (True, ("y",), ["y"], {"y"}, frozenset("y")):
        assert Point(partial=partial).partial == partial
        for outer, call in product([UNSET, None], repeat=2):
            schema = holder(fields.Nested(Point(partial=partial)), **given(outer))
            data = {"x": 1, "sub": {"x": 2}}
            assert schema.load(data, **given(call)) == data
            assert schema.loads(json.dumps(data), **given(call)) == data
            assert schema.load([data], many=True, **given(call)) == [data]
            assert schema.validate({"sub": {"x": 2}}, **given(call)) == {"x": MISSING}


def test_an_explicit_false_makes_every_level_strict():
    inner, data = fields.Nested(Point(partial=True)), {"x": 1, "sub": {"x": 2}}
    for outer, call in [(UNSET, False), (True, False), (False, UNSET), (False, None)]:
        with pytest.raises(ValidationError) as caught:
            holder(inner, **given(outer)).load(data, **given(call))
        assert caught.value.messages == {"sub": {"y": MISSING}}, (outer, call)


SETTINGS = [UNSET, False, True, (), ("x", "sub.sub.y")]


@pytest.mark.parametrize("outer", SETTINGS, ids=["unset", "false", "true", "empty", "names"])
def test_the_outermost_setting_that_was_given_decides(outer):
    for own in product([outer], [UNSET, False, True, ("sub.x",)], [UNSET, False, True, ("x",)]):
        middle = holder(fields.Nested(Point(**given(own[2]))), **given(own[1]))
        schema = holder(fields.Nested(middle), **given(own[0]))
        for call in [*SETTINGS, ("sub.x",), UNSET]:
            errors = schema.validate({"sub": {"sub": {}}}, **given(call))
            assert errors == expected_errors(call, own), f"schemas {own}, call {call}"


class Lenient(Point):
    def __init__(self, **options):
        super().__init__(partial=("y",), **options)


class Wrapper(fields.Field):
    """A field of a user's own, which hands on whatever it is given."""

    def _deserialize(self, raw, *where, **options):
        return Lenient().load(raw, **options)


HOLDERS = {
    "class": (fields.Nested(Lenient), lambda one: one),
    "callable": (fields.Nested(lambda: Point(partial=("y",))), lambda one: one),
    "only": (fields.Nested(Point(partial=("y",)), only=("x", "y")), lambda one: one),
    "many": (fields.Nested(Lenient, many=True), lambda one: [one, one]),
    "list": (fields.List(fields.Nested(Lenient())), lambda one: [one]),
    "tuple": (fields.Tuple([fields.Int(), fields.Nested(Lenient())]), lambda one: (1, one)),
    "dict": (fields.Dict(values=fields.Nested(Lenient())), lambda one: {"k": one}),
    "required": (fields.Nested(Lenient, required=True, allow_none=True), lambda one: one),
    "inline": (fields.Nested({"in": fields.Nested(Lenient)}), lambda one: {"in": one}),
    "own field": (Wrapper(), lambda one: one),
}


@pytest.mark.parametrize("kind", HOLDERS)
def test_every_way_of_nesting_behaves_alike(kind):
    field, wrap = HOLDERS[kind]
    schema, data = holder(field), {"x": 1, "sub": wrap({"x": 2})}
    assert schema.load(data) == data
    assert list(schema.validate(data, partial=False)) == ["sub"]
    assert list(schema.validate({"x": 1, "sub": wrap({"y": 2})})) == ["sub"]
    assert schema.validate({"sub": wrap({})}, partial=True) == {}
    assert copy.deepcopy(field).deserialize(data["sub"]) == data["sub"]
    assert schema.load(data) == data


def test_other_errors_are_still_reported():
    schema = holder(fields.Nested(Point(partial=True), required=True))
    assert schema.validate({"x": 1}) == {"sub": MISSING}
    for bad, name in [({"x": "a"}, "x"), ({"x": None}, "x"), ({"z": 1}, "z"), (3, "_schema")]:
        assert list(schema.validate({"x": 1, "sub": bad})["sub"]) == [name]
    relaxed = holder(fields.Nested(Point(partial=True), unknown=EXCLUDE))
    assert relaxed.load({"x": 1, "sub": {"z": 1}}) == {"x": 1, "sub": {}}


def test_defaults_fill_in_only_where_a_load_is_not_partial():
    cls = Schema.from_dict({"n": fields.Int(load_default=5)})
    data = {"x": 1, "sub": {}}
    assert holder(fields.Nested(cls())).load(data)["sub"] == {"n": 5}
    assert holder(fields.Nested(cls(partial=True))).load(data)["sub"] == {}


def test_hooks_run_once_and_see_the_setting_in_force():
    seen = []

    class Hooked(Point):
        @pre_load
        def before(self, data, partial, **kwargs):
            seen.append(partial)
            return data

        @post_load
        def after(self, data, partial, **kwargs):
            seen.append(partial)
            return data

    for own, call in product([UNSET, True, False, ["y"]], [UNSET, True, False]):
        seen.clear()
        schema = holder(fields.Nested(Hooked(**given(own))))
        schema.load({"x": 1, "sub": {"x": 1, "y": 2}}, **given(call))
        result = own if call == UNSET else call
        assert seen == [result, result] or (result == UNSET and list(map(bool, seen)) == [0, 0])


def test_a_setting_may_be_changed_after_a_schema_is_made():
    inner = Point(partial=True)
    schema, data = holder(fields.Nested(inner)), {"x": 1, "sub": {"x": 2}}
    assert not schema.partial
    assert schema.validate(data) == {}
    schema.partial = True
    assert schema.validate({"sub": {}}) == {}
    assert inner.partial is True
    assert inner.validate({}, partial=False) == {"x": MISSING, "y": MISSING}


def test_a_plucked_schema_follows_the_same_rules():
    def plucked(**options):
        inner = holder(fields.Nested(Point(partial=True)), **options)
        return holder(fields.Pluck(inner, "sub"))

    data = {"x": 1, "sub": {"x": 2}}
    assert plucked().validate(data) == {}
    assert plucked().validate(data, partial=False) != {}
    assert plucked(partial=False).validate(data) != {}
    assert plucked(partial=False).validate(data, partial=True) == {}


@pytest.mark.parametrize("kind", HOLDERS)
def test_an_outer_setting_wins_through_every_way_of_nesting_and_loading(kind):
    field, wrap = HOLDERS[kind]
    data = {"x": 1, "sub": wrap({"x": 2})}
    for strict in (False, [], set(), ["x"], ["sub.x"]):
        assert list(holder(field, partial=strict).validate(data)) == ["sub"], strict
        assert holder(field).validate([data], many=True, partial=strict) != {}, strict
        with pytest.raises(ValidationError, match="sub"):
            holder(field, partial=True).loads(json.dumps(data), partial=strict)
    assert holder(field, many=True).validate([data]) == {}


def test_a_copy_of_a_schema_behaves_like_the_original():
    data = {"x": 1, "sub": {"x": 2}}
    for duplicate, outer in product([copy.copy, copy.deepcopy], [UNSET, False]):
        schema = duplicate(holder(fields.Nested(Lenient), **given(outer)))
        assert (schema.validate(data) == {}) is (outer == UNSET)


def test_false_may_be_set_after_a_schema_is_made_and_taken_back():
    schema, data = holder(fields.Nested(Lenient)), {"x": 1, "sub": {"x": 2}}
    schema.partial = False
    assert schema.validate(data) == {"sub": {"y": MISSING}}
    schema.partial = None
    assert schema.validate(data) == {}


def test_a_setting_reaches_neither_a_sibling_nor_a_load_inside_a_hook():
    seen = []

    class Curious(Point):
        @pre_load
        def look_aside(self, data, **kwargs):
            seen.append((Lenient().validate({"x": 1}), Point().validate({"x": 1})))
            return data

    members = {"a": fields.Nested(Curious(partial=True)), "b": fields.Nested(Point)}
    schema, data = Schema.from_dict(members)(), {"a": {}, "b": {"x": 1}}
    assert schema.validate(data) == {"b": {"y": MISSING}}
    assert schema.validate(data, partial=True) == {}
    assert set(schema.validate(data, partial=False)) == {"a", "b"}
    assert seen == [({}, {"y": MISSING})] * 3


def test_overridden_methods_and_validators_of_a_nested_schema_see_its_setting():
    seen = []

    class Watched(Point):
        def load(self, data, **options):
            seen.append("load")
            return super().load(data, **options)

        @validates_schema
        def refuse(self, data, partial, **kwargs):
            seen.append(list(partial))
            raise ValidationError("refused")

        def handle_error(self, error, data, *, partial, **kwargs):
            seen.append(list(partial))

    errors = holder(fields.Nested(Watched(partial=["y"]))).validate({"x": 1, "sub": {"x": 2}})
    assert (errors, seen) == ({"sub": {"_schema": ["refused"]}}, ["load", ["y"], ["y"]])


def test_dotted_names_and_changes_to_a_list_of_names_work_as_they_did():
    schema = holder(fields.Nested(Point, data_key="Sub"), partial=["Sub.y"])
    assert schema.validate({"Sub": {"x": 1}}) == {"x": MISSING}
    schema.partial.append("x")
    assert schema.validate({"Sub": {"x": 1}}) == {}
    assert schema.partial == ["Sub.y", "x"]


def test_a_crash_leaves_no_setting_behind():
    schema = holder(fields.Nested(holder(fields.Function(deserialize=abs), partial=["x"])))
    for call in (True, False):
        with pytest.raises(TypeError):
            schema.load({"sub": {"sub": "text"}}, partial=call)
        assert schema.validate({"sub": {}}) == {"x": MISSING}
