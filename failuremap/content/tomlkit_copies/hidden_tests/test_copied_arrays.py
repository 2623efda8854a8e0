import copy
import pickle
import tomllib
from itertools import product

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


def test_every_kind_of_value_survives():
    values = ["0", "0.0", "false", '""', "[]", "{}", '"None"', '"# a"', '","', "2024-02-29", "0xff"]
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


def test_every_pickle_protocol_will_do():
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        twin = pickle.loads(pickle.dumps(array(COMMENTED), protocol))
        assert (twin, twin.as_string()) == ([1, 2], COMMENTED)


def test_an_array_built_by_hand_is_copied_properly():
    built = tomlkit.array()
    built.add_line(1, 2, comment="pair")
    built.add_line(comment="alone")
    for copier in COPIERS.values():
        twin = copier(built)
        assert (twin, twin.as_string()) == ([1, 2], built.as_string())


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
