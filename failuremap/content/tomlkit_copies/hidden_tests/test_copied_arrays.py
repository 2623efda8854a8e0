import copy
import pickle
import random
import tomllib
from itertools import product

import pytest
import tomlkit

COPIERS = {
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
    "pickle": lambda value: pickle.loads(pickle.dumps(value)),
}
OPENINGS = ["[", "[ # top\n  ", "[\n  # one\n\n  # twö, too\n  "]
SEPARATORS = [", ", " , ", "\n  ,", ", # beside\n  ", ",\n  # between\n  ", " # early\n  , "]
ENDINGS = ["]", " ,]", ",\n  # last\n]"]
COMMENTED = "[\n    # first\n    1, # one\n    # second\n    2,\n    # end\n]"


def array(text):
    return tomlkit.parse(f"a = {text}\n")["a"]


def layouts():
    """Each separator with each opening, and with each ending."""
    for separator, (opening, ending) in product(SEPARATORS, zip(OPENINGS, ENDINGS, strict=True)):
        text = f"{opening}1{separator}2{ending}"
        yield text, array(text)


def test_a_copy_has_the_values_of_the_original():
    for (text, original), (how, copier) in product(layouts(), COPIERS.items()):
        twin = copier(original)
        assert (list(twin), len(twin), twin[-1]) == ([1, 2], 2, 2), (how, text)
        assert (twin, twin.unwrap(), None in twin) == ([1, 2], [1, 2], False), (how, text)


def test_a_copy_has_the_text_of_the_original():
    for (text, original), (how, copier) in product(layouts(), COPIERS.items()):
        assert copier(original).as_string() == text, how
        assert (original.as_string(), original) == (text, [1, 2]), how


def test_a_copy_of_a_copy_is_no_different():
    for first, second in product(COPIERS.values(), repeat=2):
        twin = second(first(array(COMMENTED)))
        assert (twin, twin.as_string()) == ([1, 2], COMMENTED)


def test_an_array_of_nothing_but_comments_is_empty():
    for text, copier in product(["[]", "[\n]", "[\n  # a\n  # b\n]"], COPIERS.values()):
        twin = copier(array(text))
        assert (list(twin), bool(twin), twin.as_string()) == ([], False, text)
        twin.append(1)
        assert tomllib.loads(f"a = {twin.as_string()}") == {"a": [1]}, text


def test_every_kind_of_value_survives():
    values = ["0", "0.0", "false", '""', "[]", "{}", '"None"', '"# a"', '","', "2024-02-29", "0xff"]
    values += ["nan", "-inf", "1_0", "00:00:00", "'a\\b'", '"""\na\n"""', "{ a.b = [1 , 2] }"]
    for value in values:
        text = f"[\n  {value},\n  # note\n  {value},\n]"
        wanted = tomllib.loads(f"a = {text}")["a"]
        original = array(text)
        for found in (original, *(copier(original) for copier in COPIERS.values())):
            assert repr(found.unwrap()) == repr(wanted), value
            assert found.as_string() == text


def test_arrays_anywhere_in_a_document_are_copied_properly():
    text = (
        f"top = {COMMENTED}\nnested = [\n  # outer\n  {COMMENTED},\n  {{ in = [1 , 2] }},\n]\n"
        f"[tool.app]\nlist = {COMMENTED} # after\n[[job]]\nlist = {COMMENTED}\n"
    )
    for how, copier in COPIERS.items():
        twin = copier(tomlkit.parse(text))
        assert twin.unwrap() == tomllib.loads(text), how
        assert tomlkit.dumps(twin) == text, how
        del twin["top"], twin["tool"]["app"]["list"]
        again = copier(twin)
        assert tomlkit.dumps(again) == tomlkit.dumps(twin), how
        assert again.unwrap() == tomllib.loads(tomlkit.dumps(twin)), how


def test_every_pickle_protocol_will_do():
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        twin = pickle.loads(pickle.dumps(array(COMMENTED), protocol))
        assert (twin, twin.as_string()) == ([1, 2], COMMENTED)


def test_an_array_built_by_hand_is_copied_properly():
    built = tomlkit.array()
    built.add_line(1, 2, comment="pair")
    built.add_line(comment="alone")
    crowded = tomlkit.array()  # Its text is not valid TOML yet.
    crowded.add_line(1, 2, comment="pair", newline=False, indent="")
    for original, copier in product([built, crowded, tomlkit.item([1, 2])], COPIERS.values()):
        twin = copier(original)
        assert (twin, twin.as_string()) == ([1, 2], original.as_string())


def test_a_copy_keeps_its_type_and_its_style():
    original = array("[1, 2] # why").multiline(True)
    for copier in COPIERS.values():
        twin = copier(original)
        assert type(twin) is type(original)
        assert (twin.as_string(), twin.trivia.comment) == ("[\n    1,\n    2,\n]", "# why")


def test_a_deep_copy_shares_nothing_and_a_shallow_one_shares_its_members():
    original = array("[\n  # note\n  [1],\n]")
    assert copy.copy(original)[-1] is original[0]
    copy.deepcopy(original)[-1].append(2)
    assert original == [[1]]


def test_a_copy_is_edited_just_as_the_original_would_be():
    edits = {
        "append": lambda values: values.append(3),
        "insert": lambda values: values.insert(1, 3),
        "assign": lambda values: values.__setitem__(1, 3),
        "delete": lambda values: values.__delitem__(-1),
        "clear": lambda values: values.clear(),
    }
    for (name, edit), text in product(edits.items(), [COMMENTED, "[1 , 2]", "[1\n  ,2\n]"]):
        original, edited, plain = array(text), array(text), [1, 2]
        edit(edited)
        edit(plain)
        for copier in COPIERS.values():
            twin = copier(original)
            edit(twin)
            assert (twin, twin.as_string()) == (plain, edited.as_string()), (name, text)
            assert (original, original.as_string()) == ([1, 2], text), (name, text)


def test_editing_still_respects_comments_and_commas():
    for text in (COMMENTED, "[\n    1\n    ,2\n    ,\n]", "[1 , 2 ,]", "[1, 2, # two\n # end\n]"):
        longer, spread = array(text), array(text).multiline(True)
        longer.append(3)
        for found, wanted in ((longer, [1, 2, 3]), (spread, [1, 2])):
            assert tomllib.loads(f"a = {found.as_string()}") == {"a": wanted}, text
            assert found.as_string().count("#") == text.count("#"), text


def test_the_members_are_the_same_kinds_of_thing_as_before():
    original = array('[\n  # note\n  true, false, 0x10, "a", [1],\n]')
    for found in (original, *(copier(original) for copier in COPIERS.values())):
        assert (found[0] is True, found[1] is False) == (True, True)
        assert [member.as_string() for member in found[2:]] == ["0x10", '"a"', "[1]"]


def test_an_array_that_was_edited_is_copied_as_it_now_stands():
    original = array(COMMENTED)
    for edit, wanted in [
        (lambda: original.append("x"), [1, 2, "x"]),
        (lambda: original.insert(1, True), [1, True, 2, "x"]),
        (lambda: original.__setitem__(0, [5]), [[5], True, 2, "x"]),
        (lambda: original[0].append(6), [[5, 6], True, 2, "x"]),
        (lambda: original.remove(2), [[5, 6], True, "x"]),
        (original.clear, []),
    ]:
        edit()
        for how, copier in COPIERS.items():
            twin = copier(original)
            assert (twin.unwrap(), twin.as_string()) == (wanted, original.as_string()), how


def test_editing_a_member_of_a_copy_shows_in_the_text_of_that_copy():
    text = "a = [\n  # note\n  [1],\n  {x = 1},\n]\n"
    for how in ("deepcopy", "pickle"):
        original = tomlkit.parse(text)
        twin = COPIERS[how](original)
        twin["a"][0].append(2)
        twin["a"][1]["x"] = 3
        twin["a"].comment("changed")
        assert tomllib.loads(tomlkit.dumps(twin)) == {"a": [[1, 2], {"x": 3}]}, how
        assert tomlkit.dumps(original) == text, how


def test_an_array_that_is_held_twice_is_copied_once():
    original = array("[\n  # note\n  [1],\n]")
    for how in ("deepcopy", "pickle"):
        first, second, member = COPIERS[how]([original, original, original[0]])
        assert (first is second, first[0] is member, first is original) == (True, True, False), how


def test_a_copy_of_a_spread_array_keeps_its_comments_and_its_own_layout():
    for text, copier in product([COMMENTED, "[1 , 2]", "[\r\n # a\r\n 1,\r\n]"], COPIERS.values()):
        original = array(text).multiline(True).indent(2)
        twin = copier(original)
        assert (twin, twin.as_string()) == (original, original.as_string()), text
        assert twin.multiline(False).as_string() == text


def test_a_copy_of_a_subclass_is_one_too():
    class Ports(tomlkit.items.Array):
        pass

    original = Ports([], tomlkit.items.Trivia())
    original.add_line(comment="none yet")
    for copier in (copy.copy, copy.deepcopy):
        assert (type(copier(original)), copier(original)) == (Ports, [])


def test_copying_in_the_middle_of_many_edits_makes_no_difference():
    edits = [
        lambda values, at: values.append(at),
        lambda values, at: values.insert(at + 1, "x"),
        lambda values, at: values.extend([False, [at]]),
        lambda values, at: values.__setitem__(at, 0.5),
        lambda values, at: values.pop(at or -1) if len(values) > 2 else None,
        lambda values, at: values.reverse(),
    ]
    rng = random.Random(1)
    for text, copied in layouts():
        never_copied, plain = array(text), [1, 2]
        for _ in range(8):
            source, before = copied, (copied.as_string(), list(plain))
            copied = rng.choice(list(COPIERS.values()))(source)
            edit, at = rng.choice(edits), rng.randrange(len(plain))
            for values in (copied, never_copied, plain):
                edit(values, at)
            assert (source.as_string(), source.unwrap()) == before, text
            source.clear()
            assert (copied.unwrap(), copied.as_string()) == (plain, never_copied.as_string()), text
            assert copied.as_string().count("#") >= text.count("\n  #"), text


def test_none_is_still_refused_as_a_value():
    original = array(COMMENTED)
    for values in (original, copy.deepcopy(original)):
        with pytest.raises(ValueError):
            values.append(None)
