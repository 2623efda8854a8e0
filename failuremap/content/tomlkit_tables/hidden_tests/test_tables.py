"""Tables that stand in pieces, edited as a plain dictionary would be."""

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
        with pytest.raises(NonExistentKey):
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
