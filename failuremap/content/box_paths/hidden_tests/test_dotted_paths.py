"""Asking a box about dotted paths, which it may or may not have."""

import copy
import random
import sys
from collections import ChainMap, UserDict, defaultdict
from itertools import product
from types import MappingProxyType

import pytest
from box import Box, BoxKeyError, BoxList, ConfigBox, DDBox, SBox

DATA = {"a": {"a": {"b": 0}, "b": "", "e": {}}, "b": 7, "e": {}}
PATHS = [".".join(path) for size in (1, 2, 3) for path in product("abex", repeat=size)]
ODD_PATHS = [".", "x.", ".a", "a..b", "x[0].a", "a.x[0].b", "x.a[0]", "\u00e9.a", "keys.a", "0.1"]
NOWHERE = object()

PLAIN = {
    "Box": lambda: Box(DATA, box_dots=True),
    "frozen": lambda: Box(DATA, box_dots=True, frozen_box=True),
    "unconverted": lambda: Box(DATA, box_dots=True, conversion_box=False),
    "copied": lambda: copy.deepcopy(Box(DATA, box_dots=True).copy()),
    "SBox": lambda: SBox(DATA, box_dots=True),
    "ConfigBox": lambda: ConfigBox(DATA, box_dots=True),
}
WITH_DEFAULTS = {
    "default_box": lambda: Box(DATA, box_dots=True, default_box=True),
    "frozen default_box": lambda: Box(DATA, box_dots=True, default_box=True, frozen_box=True),
    "DDBox": lambda: DDBox(DATA),
}
BOXES = PLAIN | WITH_DEFAULTS


def walk(path, value=DATA):
    for key in path.split("."):
        value = value.get(key, NOWHERE) if isinstance(value, dict) else NOWHERE
    return value


@pytest.mark.parametrize("kind", BOXES)
def test_in_says_whether_a_path_exists(kind):
    box = BOXES[kind]()
    for path in PATHS + ODD_PATHS:
        assert (path in box) is (walk(path) is not NOWHERE), path


@pytest.mark.parametrize("kind", BOXES)
def test_get_gives_the_value_or_the_fallback(kind):
    box = BOXES[kind]()
    for path in PATHS + ODD_PATHS:
        assert box.get(path, NOWHERE) == walk(path), path


def test_asking_about_a_path_leaves_the_box_as_it_was():
    for kind, make in WITH_DEFAULTS.items():
        for path in ("x.a", "a.x.b", "e.x.x.x", "x[0].a"):
            box = make()
            assert path not in box
            assert box.get(path, 5) == 5
            assert box.to_dict() == DATA, f"{kind} after a question about {path}"


@pytest.mark.parametrize("create", [True, False])
def test_a_default_value_does_not_count_as_present(create):
    made = []

    def factory():
        made.append(1)
        return {"a": 1}

    options = {"box_dots": True, "default_box": True, "default_box_create_on_get": create}
    for default in (factory, {"a": 1}, "abc"):
        box = Box(default_box_attr=default, **options)
        assert "x.a" not in box
        assert box.get("x.a", 5) == 5
    assert made == []


def test_get_treats_its_fallback_as_it_does_for_a_plain_key():
    box = PLAIN["Box"]()
    assert box.get("x.y") is None
    for fallback in (None, 0, "", False):
        assert box.get("x.y", fallback) is fallback
    assert type(box.get("x.y", {"n": 1})) is Box
    assert type(box.get("x.y", [1])) is BoxList
    assert box.get("a.a") is box.a.a


@pytest.mark.parametrize("kind", PLAIN)
def test_square_brackets_still_raise_for_a_missing_path(kind):
    box = PLAIN[kind]()
    for path in ("x", "x.a", "a.x", "a.x.b", "b.x"):
        with pytest.raises(BoxKeyError):
            box[path]
    assert box["a.a.b"] == 0


def test_a_plain_box_makes_no_levels_of_its_own():
    box = PLAIN["Box"]()
    with pytest.raises(BoxKeyError):
        box["x.a"] = 1
    with pytest.raises(BoxKeyError):
        del box["x.a"]
    assert box.pop("x.a", 5) == 5
    assert box.to_dict() == DATA


def test_a_default_box_still_makes_what_is_read_or_written():
    box = Box(box_dots=True, default_box=True)
    box["a.b[1]"] = 1
    box["c.d.e"] = 2
    box["f[0].g"] = 3
    assert box["h.i"] == box.get("j.k") == box.m == {}
    assert box.setdefault("n.o", 4) == box.setdefault("n.o", 5) == 4
    assert box.to_dict() == {
        "a": {"b": [None, 1]},
        "c": {"d": {"e": 2}},
        "f": [{"g": 3}],
        "h": {"i": {}},
        "j": {"k": {}},
        "m": {},
        "n": {"o": 4},
    }


@pytest.mark.parametrize("default_box", [False, True])
def test_answers_follow_changes_to_the_box(default_box):
    chance, box = random.Random(1), Box(box_dots=True, default_box=default_box)
    for _ in range(150):
        key, target = chance.choice("ab"), box
        if "a" in box and isinstance(box.a, Box) and chance.random() < 0.6:
            target = box.a
        if chance.random() < 0.7:
            target[key] = chance.choice([None, 0, {}, {"a": {"b": 1}}, {"b": 2}])
        elif key in target:
            chance.choice([target.pop, target.__delattr__, lambda _, it=target: it.clear()])(key)
        model = box.to_dict()
        for path in ("a.a", "a.b", "b.a", "b.b", "a.a.b", "a.b.a.b"):
            value = walk(path, model)
            assert (path in box, box.get(path, NOWHERE)) == (value is not NOWHERE, value), path
        assert box.to_dict() == model


def test_other_keys_and_boxes_are_as_they_were():
    plain = Box({"a": {"b": 1}, "c.d": 2})
    assert ("a.b" in plain, "c.d" in plain, plain.get("a.b", 5)) == (False, True, 5)
    dotted = Box({1.5: 1, ("a.b",): 2, None: 3, "two words": {"n": 4}}, box_dots=True)
    assert all(key in dotted for key in (1.5, ("a.b",), None, "two words.n"))
    assert not any(key in dotted for key in (2.5, b"a.b", "two_words.n"))
    with pytest.raises(TypeError):
        dotted.get([])


def test_a_path_may_end_in_any_other_kind_of_mapping():
    for kind in (MappingProxyType, UserDict, ChainMap, lambda data: defaultdict(list, data)):
        inner = kind({"n": 1, "p.q": 2, "deep": {"n": 3}})
        box = Box({"a": {"raw": inner}}, box_dots=True, box_intact_types=(defaultdict,))
        answers = [box.get(f"a.raw.{rest}", 5) for rest in ("n", "p.q", "x", "x.y")]
        assert (answers, len(inner)) == ([1, 2, 5, 5], 3), type(inner)
        assert box.get("a.raw.deep.n", 5) in (3, 5)


@pytest.mark.parametrize("options", [{}, {"default_box": True}, {"frozen_box": True}], ids=str)
def test_a_path_that_leads_nowhere_in_a_list_or_a_value_is_absent(options):
    data = {"rows": [{"a": 1}, None, [[]]], "word": "abc", "n": 1, "pair": (1, 2), "tags": {1}}
    box = Box(data | {"ports": {80: {"a": 1}}, "empty": []}, box_dots=True, **options)
    before = box.to_dict()
    paths = ["rows[3].a", "rows[0].x", "rows[0].x.y", "rows[0][0].a", "rows[x].a", "rows.a"]
    paths += ["rows[1].a", "rows[2][1].a", "rows[2][0][0].a", "rows[10].a", "rows[-9].a", "rows[.a"]
    paths += ["pair[2].a", "pair.count", "tags.a", "empty[0].a", "ports.80.x", "ports[0].a"]
    for path in [*paths, "rows[3]", "x[0]", "word.x", "word.x.y", "n.real", "n[0].a"]:
        assert (path in box, box.get(path, 5)) == (False, 5), path
    assert box.to_dict() == before


def test_unusual_keys_are_found_along_a_path():
    for key in ("", "0", "keys", "get", "_hidden", "Two Words", "a-b", "\u00e9", "a\nb"):
        box = Box({key: {key: {"n": 1}}}, box_dots=True)
        assert (box.get(f"{key}.{key}.n", 5), box.get(f"{key}.x.n", 5)) == (1, 5), key
    box = Box({"a": 1}, box_dots=True)
    box["a.b"] = 2  # A number has no keys, so this key is stored whole.
    assert box.get("a.b", 5) == 2


def test_a_box_that_renames_its_keys_gives_the_value_or_the_fallback():
    box = Box({"BigKey": {"n": 1}}, box_dots=True, camel_killer_box=True)
    assert (box.get("big_key.n", 5), box.get("NoKey.n", 5)) == (1, 5)
    assert box.get("BigKey.n", 5) in (1, 5)


def test_a_default_box_still_makes_levels_after_a_question():
    for path in ("x.a", "a.x.b", "a.a.b", "b.x"):
        box = WITH_DEFAULTS["default_box"]()
        box.get(path, 5)
        assert box["y"] == box.a["y"] == box.a.a["y"] == {}
        assert all(made in box for made in ("y", "a.y", "a.a.y"))


def test_an_error_in_a_mapping_is_not_taken_for_absence():
    class Remote(UserDict):
        def __contains__(self, key):
            raise OSError("no connection")

        __getitem__ = __contains__

    with pytest.raises(OSError):
        Box({"remote": Remote(n=1)}, box_dots=True).get("remote.n", 5)


def test_a_question_does_not_go_through_the_whole_box():
    box = Box({"a": {"b": 1}} | {f"k{n}": {"n": n} for n in range(300)}, box_dots=True)
    steps, tracer = [], sys.gettrace()

    def count(frame, event, arg):
        steps.append(event)
        return count

    sys.settrace(count)
    try:
        answers = "a.b" in box, "x.b" in box
    finally:
        sys.settrace(tracer)
    assert answers == (True, False)
    assert len(steps) < 600


def test_lists_are_searched_and_indexed_as_they_were():
    box = Box({"rows": [{"a": 1}], "words": ["[5]", "x.y"]}, box_dots=True)
    assert [word in box.words for word in ("[5]", "x.y", "[0]")] == [True, True, False]
    assert {"a": 1} in box.rows
    assert box["rows[0].a"] == box.setdefault("rows[0].a", 5) == 1
    with pytest.raises(IndexError):
        box["rows[1].a"]


def test_a_value_along_a_path_is_neither_compared_nor_tested_for_truth():
    class Array:
        def __bool__(self, *other):
            pytest.fail("the value was examined")

        __eq__ = __ne__ = __bool__

    box = Box({"a": {"b": Array()}}, box_dots=True)
    assert (type(box.get("a.b", 5)), box.get("a.b.x", 5)) == (Array, 5)
