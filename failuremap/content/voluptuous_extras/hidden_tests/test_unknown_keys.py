"""What becomes of each key of a dictionary, under each setting of `extra`."""

from collections import OrderedDict
from itertools import combinations, product
from types import SimpleNamespace

import pytest
import voluptuous as vol

SETTINGS = {"allow": vol.ALLOW_EXTRA, "remove": vol.REMOVE_EXTRA, "prevent": vol.PREVENT_EXTRA}
each_setting = pytest.mark.parametrize("setting", SETTINGS)


def host_only(key):
    if key != "host":
        raise vol.Invalid("unheard-of key")
    return key


# Each of these accepts the key "host", and no other that the tests use.
HOST_KEYS = [
    "host",
    vol.Any("host", "server"),
    vol.Optional(vol.Any("host", "server")),
    vol.In(["host"]),
    vol.Match("^host$"),
    vol.All(str, vol.Length(min=4, max=4), vol.Match("^h")),
    host_only,
]
ENTRIES = [("host", "a"), ("port", 1), ("note", None), ("", 0), (7, {"x": []}), (None, "")]


def outcome(schema, data):
    """The result, or else the sorted paths of the errors."""
    before = dict(data)
    try:
        return schema(data)
    except vol.MultipleInvalid as error:
        return sorted((one.path for one in error.errors), key=str)
    finally:
        assert data == before


def expected(setting, data, known):
    unknown = sorted(([key] for key in data if key not in known), key=str)
    if setting == "prevent" and unknown:
        return unknown
    return {key: value for key, value in data.items() if key in known or setting == "allow"}


@each_setting
def test_the_setting_decides_about_unknown_keys(setting):
    for key in HOST_KEYS:
        schema = vol.Schema({key: str, "port": int}, extra=SETTINGS[setting])
        for entries in (some for size in range(4) for some in combinations(ENTRIES, size)):
            for data in (dict(entries), dict(reversed(entries))):
                assert outcome(schema, data) == expected(setting, data, {"host", "port"}), key


@each_setting
def test_keys_may_be_given_by_type_or_be_converted(setting):
    data = {1: "a", "note": 2}
    for key in (int, vol.Coerce(int)):
        schema = vol.Schema({key: str}, extra=SETTINGS[setting])
        assert outcome(schema, data) == expected(setting, data, {1})
    assert schema({"2": "b"}) == {2: "b"}


@each_setting
def test_a_known_key_with_a_bad_value_is_still_an_error(setting):
    for key in HOST_KEYS:
        schema = vol.Schema({key: str, "port": int}, extra=SETTINGS[setting])
        assert outcome(schema, {"host": 1, "port": "a"}) == [["host"], ["port"]], key
        paths = [["host"]] + [["note"]] * (setting == "prevent")
        assert outcome(schema, {"host": 1, "note": 2}) == paths, key
        assert outcome(schema, {"note": 2, "host": 1}) == paths, key


@each_setting
def test_a_key_marked_for_removal_is_dropped(setting):
    marks = [vol.Remove("old"), vol.Remove(vol.Match("^old"))]
    for mark, key in product(marks, HOST_KEYS):
        schema = vol.Schema({mark: int, key: str}, extra=SETTINGS[setting])
        assert outcome(schema, {"old": 1, "host": "a"}) == {"host": "a"}, (mark, key)
        assert outcome(schema, {"old": 1, "note": 2}) == expected(setting, {"note": 2}, ())
        # With a value of another type, the mark does not apply.
        assert outcome(schema, {"old": "x"}) == expected(setting, {"old": "x"}, ())


@pytest.mark.parametrize("setting", ["allow", "remove"])
def test_an_unknown_key_does_not_stand_in_for_a_required_one(setting):
    for key in ("host", host_only):
        schema = vol.Schema({vol.Required(key): str, int: int}, extra=SETTINGS[setting])
        with pytest.raises(vol.MultipleInvalid) as caught:
            schema({"note": "a"})
        assert [type(one) for one in caught.value.errors] == [vol.RequiredFieldInvalid]


@pytest.mark.parametrize("setting", ["allow", "remove"])
def test_the_setting_reaches_inner_dictionaries_and_extended_schemas(setting):
    data, rule = {"host": "a", "note": 1}, {host_only: str}
    result = expected(setting, data, {"host"})
    outer = vol.Schema({"one": rule, "many": [rule]}, extra=SETTINGS[setting])
    assert outer({"one": data, "many": [data]}) == {"one": result, "many": [result]}
    for inner in (vol.Any(None, rule), vol.All(dict, rule)):
        assert vol.Schema({"x": inner}, extra=SETTINGS[setting])({"x": data}) == {"x": result}
    strict = vol.Schema(rule)
    assert strict.extend({}, extra=SETTINGS[setting])(data) == result
    assert outcome(vol.Schema({"x": strict}, extra=SETTINGS[setting]), {"x": data}) == [
        ["x", "note"]
    ]
    things = vol.Schema(vol.Object(rule), extra=SETTINGS[setting])
    assert vars(things(SimpleNamespace(**data))) == result


@pytest.mark.parametrize("extra", [vol.PREVENT_EXTRA, 9, -1])
def test_a_refused_key_keeps_the_message_of_the_first_rule_that_refused_it(extra):
    for rule, message in [
        ({host_only: str}, "unheard-of key"),
        ({host_only: str, int: str}, "unheard-of key"),
        ({int: str}, "expected int"),
        ({"host": str}, "extra keys not allowed"),
        ({vol.Remove("note"): int}, "extra keys not allowed"),
        ({vol.Remove("note"): int, host_only: str}, "unheard-of key"),
        ({vol.Remove(str): int, host_only: str}, "unheard-of key"),
    ]:
        with pytest.raises(vol.MultipleInvalid) as caught:
            vol.Schema(rule, extra=extra)({"note": "a", "more": "b"})
        texts = [f"{message} @ data[{key!r}]" for key in ("note", "more")]
        assert list(map(str, caught.value.errors)) == texts


def test_order_type_and_defaults_are_kept():
    rule = {host_only: str, vol.Optional("port", default=80): int}
    note = []
    result = vol.Schema(rule, extra=vol.ALLOW_EXTRA)(OrderedDict(z=note, host="a", b=2))
    assert type(result) is OrderedDict
    assert list(result.items()) == [("z", []), ("host", "a"), ("b", 2), ("port", 80)]
    assert result["z"] is note


@each_setting
def test_a_later_rule_may_accept_what_an_earlier_one_refused(setting):
    schema = vol.Schema({host_only: str, str: vol.Coerce(int)}, extra=SETTINGS[setting])
    assert schema({"port": "80", "host": "1"}) == {"port": 80, "host": "1"}
    assert outcome(schema, {"port": "x"}) == [["port"]]
    assert vol.Schema({host_only: str, vol.Extra: int}, extra=SETTINGS[setting])({1: 2}) == {1: 2}


@each_setting
def test_a_crash_in_a_rule_is_not_hidden(setting):
    with pytest.raises(ZeroDivisionError):
        vol.Schema({(lambda key: 1 / key): str}, extra=SETTINGS[setting])({0: "a"})


def test_dropping_an_unknown_key_leaves_a_known_one_that_was_renamed_to_it():
    rule = {vol.All("Host", vol.Lower): str}
    for data in ({"Host": "a", "host": "b"}, {"host": "b", "Host": "a"}):
        assert vol.Schema(rule, extra=vol.REMOVE_EXTRA)(data) == {"host": "a"}
        for extra in SETTINGS.values():
            assert vol.Schema(rule | {vol.Remove("host"): str}, extra=extra)(data) == {"host": "a"}


@each_setting
def test_it_makes_no_difference_how_a_rule_refuses_a_key(setting):
    class Unwelcome(vol.Invalid):
        pass

    def own_error(key):
        raise Unwelcome("not here")

    for key, kind in [
        (own_error, Unwelcome),
        (lambda key: int(key), vol.ValueInvalid),
        (lambda key: vol.Schema(int)(key), vol.Invalid),
        (vol.Optional(int, msg="numbers only"), vol.Invalid),
        (vol.Remove(int), vol.Invalid),
        (vol.Exclusive(int, "group"), vol.Invalid),
        (vol.Inclusive(int, "group"), vol.Invalid),
        (vol.All(vol.Upper, "HOST"), vol.Invalid),
        (vol.Equal("host"), vol.Invalid),
        (None, vol.Invalid),
        (vol.Msg(int, "numbers only", cls=Unwelcome), Unwelcome),
    ]:
        schema, data = vol.Schema({key: str}, extra=SETTINGS[setting]), {"note": "a"}
        assert outcome(schema, data) == expected(setting, data, ()), key
        if setting == "prevent":
            with pytest.raises(vol.MultipleInvalid) as caught:
                schema(data)
            assert isinstance(caught.value.errors[0], kind), key
            assert "extra keys" not in str(caught.value), key


@pytest.mark.parametrize("extra", [*SETTINGS.values(), 9])
def test_removal_works_for_any_value_and_in_any_order(extra):
    for mark, value in product([7, int, vol.In([7])], [None, 0, "", {}, "a"]):
        rules = [(vol.Remove(mark), object), (vol.Remove(float), object), (host_only, str)]
        for rule in (dict(rules), dict(reversed(rules))):
            assert vol.Schema(rule, extra=extra)({7: value, "host": "a"}) == {"host": "a"}


@each_setting
def test_the_setting_excuses_no_bad_value_at_any_depth(setting):
    rule = {host_only: {"port": int, "tags": [str], "mode": vol.Any("r", "w")}, int: int}
    schema = vol.Schema(rule, extra=SETTINGS[setting])
    data = {"host": {"port": "a", "tags": [1], "mode": "x"}, 1: None}
    paths = [["host", "mode"], ["host", "port"], ["host", "tags", 0], [1]]
    assert outcome(schema, data) == paths


@each_setting
def test_the_setting_also_decides_when_all_keys_are_required(setting):
    data = {"host": "a", "note": 1}
    for rule in ({host_only: str}, {vol.Required(host_only): str}):
        schema = vol.Schema(rule, required=True, extra=SETTINGS[setting])
        assert outcome(schema, data) == expected(setting, data, {"host"})
        assert len(outcome(schema, {})) == 1


@each_setting
def test_a_rule_sees_each_key_once_and_unknown_values_are_not_checked(setting):
    keys, values = [], []
    rule = {(lambda key: keys.append(key) or host_only(key)): values.append}
    outcome(vol.Schema(rule, extra=SETTINGS[setting]), {"note": 1, "host": 2, "more": 3})
    assert (keys, values) == (["note", "host", "more"], [2])


def test_errors_come_in_the_order_of_the_data():
    with pytest.raises(vol.MultipleInvalid) as caught:
        vol.Schema({host_only: str})({"note": 1, "host": 2, "more": 3})
    assert [one.path for one in caught.value.errors] == [["note"], ["host"], ["more"]]


def test_the_setting_may_be_changed_after_a_schema_is_made():
    data = {"host": "a", "note": 1}
    for first, key in product(SETTINGS.values(), HOST_KEYS):
        schema = vol.Schema({key: str}, extra=first)
        for setting in [*SETTINGS, "allow"]:
            schema.extra = SETTINGS[setting]
            assert outcome(schema, data) == expected(setting, data, {"host"}), key


@each_setting
def test_the_setting_excuses_no_broken_group_and_no_bad_default(setting):
    for rule, data in [
        ({vol.Exclusive("a", "group"): int, vol.Exclusive("b", "group"): int}, {"a": 1, "b": 2}),
        ({vol.Inclusive("a", "group"): int, vol.Inclusive("b", "group"): int}, {"a": 1}),
        ({vol.Optional("a", default="text"): int}, {}),
    ]:
        with pytest.raises(vol.MultipleInvalid):
            vol.Schema(rule | {host_only: str}, extra=SETTINGS[setting])(data)
