"""Tables that stand in pieces, edited as a plain dictionary would be."""

import random
import tomllib

import pytest
import tomlkit
from tomlkit.exceptions import NonExistentKey

FILES = {
    "tables": "[tool.a]\nx = 1\n[p]\nv = 1\n[tool.b]\nx = 2\n[q]\n[tool.c]\nx = 3\n",
    "pieces": "[tool.a.m]\nx = 1\n[p]\n[tool.b]\nx = 2\n[q]\n[tool.a.n]\nx = 3\n[tool.c]\n",
    "plain values": "[tool]\na = 1\nb = 'two'\n[p]\nv = 1\n[tool.c]\nx = 3\n",
    "dotted keys": "[tool]\na.m = 1\na.n = 2\nb = 3\n[p]\n[tool.c]\nx = 4\n",
    "dotted at the top": "tool.a = 1\nv = 0\ntool.b = 2\ntool.c = 3\n",
    "arrays": "[[tool.a]]\nx = 1\n[[tool.a]]\nx = 2\n[p]\n[tool.b]\n[q]\n[tool.c]\nx = 3\n",
    "quoted names": "[tool.\"a\".m]\nx = 1\n[p]\n[tool.b]\n[q]\n[tool.'a'.n]\n[tool.c]\nx = 3\n",
    "like names": "[tool.a]\n[tool.ab]\n[a]\nx = 1\n[p.a]\n[tool.b.a]\nx = 2\n[q]\n[tool.c]\n",
    "twin pieces": "[tool.a]\nx = 1\n[p]\n[tool.b]\nx = 1\n[q]\nx = 1\n[tool.c]\nx = 1\n",
    "comments": "[tool]\n# about a\na = 1\n\nb = 2\n[p]\n# about c\n[tool.c]\nx = 3 # three\n",
}
EDITS = {
    "delete a": lambda tool: tool.__delitem__("a"),
    "delete b": lambda tool: tool.__delitem__("b"),
    "delete c": lambda tool: tool.__delitem__("c"),
    "pop a": lambda tool: tool.pop("a"),
    "pop what is not there": lambda tool: tool.pop("z", None),
    "replace c": lambda tool: tool.update(c={"y": 1}),
    "add a value": lambda tool: tool.update(z=1),
}


@pytest.mark.parametrize("edits", [*EDITS, "delete b, delete a", "delete a, replace c"])
@pytest.mark.parametrize("file", FILES)
def test_an_edit_is_saved_and_nothing_else_changes(file, edits):
    document, plain = tomlkit.parse(FILES[file]), tomllib.loads(FILES[file])
    for edit in edits.split(", "):
        tool = document["tool"]
        EDITS[edit](tool)
        EDITS[edit](plain["tool"])
        assert tomllib.loads(tomlkit.dumps(document)) == plain
        assert sorted(tool) == sorted(document["tool"]) == sorted(plain["tool"])
        assert tool.unwrap() == plain["tool"]


@pytest.mark.parametrize("file", FILES)
def test_reading_changes_nothing(file):
    document = tomlkit.parse(FILES[file])
    assert document["tool"].unwrap() == tomllib.loads(FILES[file])["tool"]
    assert tomlkit.dumps(document) == FILES[file]


@pytest.mark.parametrize("file", FILES)
def test_what_is_not_there_cannot_be_deleted(file):
    tool = tomlkit.parse(FILES[file])["tool"]
    del tool["b"]
    for name in ("b", "z"):
        with pytest.raises(NonExistentKey, match=name):
            del tool[name]


def test_a_value_is_changed_where_it_stands():
    document = tomlkit.parse(FILES["comments"])
    document["tool"]["a"] = 5
    document["tool"]["c"]["x"] = 6
    assert tomlkit.dumps(document) == FILES["comments"].replace("1", "5").replace("3", "6")


def test_the_rest_of_the_file_keeps_its_order_and_comments():
    kept = "# top\n[tool.b]  # first\nx = 0x10\n\n[p]\nv = 'v'  # note\n\n[tool.c]\ny = [ 1, 2 ]\n"
    document = tomlkit.parse(f"{kept}[q]\n[tool.a.m]\nx = 1\n[r]\n[tool.a.n]\nx = 2\n")
    del document["tool"]["a"]
    assert tomlkit.dumps(document) == f"{kept}[q]\n[r]\n"


def test_any_table_at_any_depth_gets_the_repair():
    document = tomlkit.parse("[s.t.a.m]\n[s.u]\n[s.t.b]\n[s.v]\n[s.t.a.n]\n")
    del document["s"]["t"]["a"]
    assert tomllib.loads(tomlkit.dumps(document)) == {"s": {"t": {"b": {}}, "u": {}, "v": {}}}


def saved(document):
    return tomllib.loads(tomlkit.dumps(document))


def test_any_key_can_be_deleted_from_any_arrangement():
    chance = random.Random(1)
    headings = ["p", "q", "r", "tool.a.m", "tool.a.n", "tool.a.o.deep", "tool.b.m", "tool.b.n"]
    for _ in range(40):
        chosen = [*chance.sample(headings, 6), 'tool."a.m"']
        chance.shuffle(chosen)
        text = "".join(f"[{heading}]\nx = {n}\n" for n, heading in enumerate(chosen))
        document, plain = tomlkit.parse(text), tomllib.loads(text)
        for name in chance.sample(sorted(plain["tool"]), len(plain["tool"]) - 1):
            del document["tool"][name], plain["tool"][name]
            assert saved(document) == document.unwrap() == plain, (text, name)


def test_a_table_that_has_lost_every_key_can_be_filled_again():
    document = tomlkit.parse("[tool.a]\nx = 1\n[p]\n[tool.b]\nx = 2\n")
    tool = document["tool"]
    del tool["b"], tool["a"]
    assert len(tool) == 0 and "tool" in document
    tool["c"] = {"x": 3}
    assert saved(document) == {"tool": {"c": {"x": 3}}, "p": {}}


@pytest.mark.parametrize("file", FILES)
def test_a_deleted_key_is_gone_from_the_view_and_can_come_back(file):
    document, plain = tomlkit.parse(FILES[file]), tomllib.loads(FILES[file])
    tool = document["tool"]
    del tool[tomlkit.key("a")]
    assert "a" not in tool and tool.get("a") is None and "a" not in tool.value
    assert len(tool) == len(plain["tool"]) - 1
    tool["a"] = plain["tool"]["a"] = 7
    assert saved(document) == plain


def test_popping_gives_every_piece():
    tool = tomlkit.parse(FILES["pieces"])["tool"]
    assert tool.pop("a").unwrap() == {"m": {"x": 1}, "n": {"x": 3}}


def test_a_key_in_pieces_can_still_be_written_to():
    document = tomlkit.parse(FILES["pieces"])
    document["tool"]["a"]["n"]["x"] = 9
    assert tomlkit.dumps(document) == FILES["pieces"].replace("3", "9")
    document["tool"]["a"] = {"y": 1}
    assert saved(document)["tool"]["a"]["y"] == 1


def test_a_piece_goes_with_its_last_key_and_no_sooner():
    rest = "[p]\n[tool.c]\n[q]\n[tool.d]\nx = 3\n"
    document = tomlkit.parse(f"[tool] # ours\na = 1\nb = 2\n{rest}")
    del document["tool"]["a"]
    assert tomlkit.dumps(document) == f"[tool] # ours\nb = 2\n{rest}"
    del document["tool"]["b"]
    assert tomlkit.dumps(document) == rest


def test_an_empty_piece_that_never_had_the_key_stays():
    document = tomlkit.parse("[tool] # ours\n[p]\n[tool.a]\n[q]\n[tool.b]\n")
    del document["tool"]["a"]
    assert tomlkit.dumps(document) == "[tool] # ours\n[p]\n[q]\n[tool.b]\n"


def test_one_document_does_not_affect_another():
    one, other = (tomlkit.parse(FILES["pieces"]) for _ in range(2))
    tool = other["tool"]
    del one["tool"]["a"]
    assert "a" in tool and tomlkit.dumps(other) == FILES["pieces"]
    del other["tool"]
    assert saved(other) == {"p": {}, "q": {}}


def test_a_key_may_stand_in_many_pieces():
    text = "".join(f"[tool.a.part{n}]\nx = {n}\n[other{n}]\n" for n in range(12))
    document = tomlkit.parse(f"{text}[tool.b]\n")
    del document["tool"]["a"]
    assert saved(document)["tool"] == {"b": {}}


def test_a_table_in_one_piece_is_edited_as_before():
    document = tomlkit.parse("[tool]\na = 1 # one\nb = 2 # two\n[p]\n")
    del document["tool"]["a"]
    assert tomlkit.dumps(document) == "[tool]\nb = 2 # two\n[p]\n"
    del document["tool"]["b"]
    assert saved(document) == {"tool": {}, "p": {}}


def test_a_new_value_joins_the_first_piece():
    document = tomlkit.parse("[tool]\na = 1\n[p]\n[tool.b]\n")
    assert document["tool"].setdefault("a", 5) == 1
    document["tool"]["z"] = 2
    assert tomlkit.dumps(document) == "[tool]\na = 1\nz = 2\n[p]\n[tool.b]\n"
