import copy
import io
import pickle
import tomllib
from collections import OrderedDict
from itertools import product

import tomlkit


def headers(text):
    return [line for line in text.splitlines() if line.startswith("[")]


def is_tables(value):
    return isinstance(value, list | tuple) and {type(one) for one in value} == {dict}


def needed(table, path=""):
    """Every header, but for those of tables whose one entry is a table or an array of tables."""
    for key, value in table.items():
        if isinstance(value, dict):
            inside = list(value.values())
            if len(inside) != 1 or not (isinstance(inside[0], dict) or is_tables(inside[0])):
                yield f"[{path}{key}]"
            yield from needed(value, f"{path}{key}.")
        elif is_tables(value):
            for one in value:
                yield f"[[{path}{key}]]"
                yield from needed(one, f"{path}{key}.")


def shapes(depth):
    if depth == 0:
        return [{}, {"x": 1}, {"x": 0, "y": ""}, [{}], [{"x": 1}, {"x": 2}], [], [1], 0, "", False]
    inner = shapes(depth - 1)
    return [shape for one in inner for shape in ({"a": one}, {"n": 1, "a": one}, [{"a": one}])]


def check(data, text):
    assert tomllib.loads(text) == data, text
    assert sorted(headers(text)) == sorted(needed(data)), text


def test_a_table_with_one_subtable_has_no_header():
    assert tomlkit.dumps({"tool": {"app": {"x": 1}}}) == "[tool.app]\nx = 1\n"
    assert headers(tomlkit.dumps({"a": {"b": {"c": {"d": {"x": 1}}}}})) == ["[a.b.c.d]"]


def test_the_subtable_may_be_empty():
    assert tomlkit.dumps({"tool": {"app": {}}}) == "[tool.app]\n"


def test_every_shape_gets_just_the_headers_that_it_needs():
    for shape, sort_keys in product(shapes(0) + shapes(1) + shapes(2), [False, True]):
        data = {"top": shape}
        check(data, tomlkit.dumps(data, sort_keys=sort_keys))


def test_every_way_to_put_a_dictionary_in_a_document_agrees():
    for shape in shapes(1):
        assigned, added, parsed = tomlkit.document(), tomlkit.document(), tomlkit.parse("v = 1\n")
        assigned["top"] = parsed["top"] = shape
        added.add("top", tomlkit.item(shape))
        file = io.StringIO()
        tomlkit.dump({"top": shape}, file)
        for text in (assigned.as_string(), tomlkit.dumps(added), file.getvalue()):
            check({"top": shape}, text)
        check({"v": 1, "top": shape}, tomlkit.dumps(parsed))


def test_the_one_entry_may_be_of_any_type_that_becomes_a_table():
    for child in (OrderedDict(x=1), tomlkit.item({"x": 1}), tomlkit.table()):
        assert headers(tomlkit.dumps({"tool": {"app": child}})) == ["[tool.app]"]
    for child in (({"x": 1},), tomlkit.item([{"x": 1}])):
        assert headers(tomlkit.dumps({"tool": {"app": child}})) == ["[[tool.app]]"]


def test_keys_may_need_quotes():
    for key in ("a.b", "a b", "é"):
        text = tomlkit.dumps({key: {key: {"x": 1}}})
        assert text == f'["{key}"."{key}"]\nx = 1\n'


def test_other_tables_are_written_as_before():
    inline = tomlkit.inline_table()
    inline["x"] = 1
    for table, text in [
        ({}, "[t]\n"),
        ({"a": inline}, "[t]\na = {x = 1}\n"),
        ({"a": [1, {"b": {"c": 1}}]}, "[t]\na = [1, {b = {c = 1}}]\n"),
        ({"a": {"x": 1}, "n": 1}, "[t]\nn = 1\n\n[t.a]\nx = 1\n"),
        ({"a": {"x": 1}, "b": {}}, "[t]\n[t.a]\nx = 1\n\n[t.b]\n"),
        ({"a": "[t]\n[t.a]"}, '[t]\na = "[t]\\n[t.a]"\n'),
    ]:
        assert tomlkit.dumps({"t": table}) == text


def test_a_parsed_document_keeps_its_headers():
    for text in ("[a]\n[a.b]\nx = 1\n", "[a] # why\n\n[[a.b]]\n", "[a.b]\n", "[[a]]\n[a.b]\n"):
        document = tomlkit.parse(text)
        assert tomlkit.dumps(document) == tomlkit.dumps(copy.deepcopy(document)) == text
        assert tomlkit.dumps({"a": document["a"]}) == text


def test_a_table_made_by_hand_keeps_its_header():
    table, document = tomlkit.table(), tomlkit.document()
    table["app"] = {"x": 1}
    document["tool"] = table
    assert headers(tomlkit.dumps(document)) == ["[tool]", "[tool.app]"]


def test_a_value_added_later_brings_the_header_back():
    document = tomlkit.document()
    document["tool"] = {"app": {"x": 1}}
    document["tool"]["n"] = 2
    check({"tool": {"app": {"x": 1}, "n": 2}}, tomlkit.dumps(document))


def test_a_table_that_loses_its_last_value_is_still_written():
    document = tomlkit.document()
    document["tool"] = {"n": 1}
    del document["tool"]["n"]
    assert tomllib.loads(tomlkit.dumps(document)) == {"tool": {}}


def test_the_data_stays_nested_and_unchanged():
    data = {"tool": {"app": {"x": 1}}}
    document = tomlkit.document()
    document.update(data)
    assert document["tool"]["app"]["x"] == 1
    assert tomlkit.dumps(data) == tomlkit.dumps(data)
    assert data == {"tool": {"app": {"x": 1}}}
    assert type(data["tool"]["app"]) is dict


def test_a_member_appended_to_an_array_of_tables_keeps_its_header():
    for member in ({}, {"x": 2}, {"x": []}, {"x": 2, "a": {}}, {"a": {}, "b": {}}):
        document = tomlkit.parse("[[job]]\nx = 1\n")
        document["job"].append(member)
        check({"job": [{"x": 1}, member]}, tomlkit.dumps(document))


def test_a_copy_is_written_like_the_original():
    for shape in ({"a": {"b": {}}}, {"a": [{"x": 1}]}, {"a": 1}):
        document = tomlkit.document()
        document["top"] = shape
        for copier in (copy.copy, copy.deepcopy, lambda one: pickle.loads(pickle.dumps(one))):
            check({"top": shape}, tomlkit.dumps(copier(document)))
            check({"top": shape}, tomlkit.dumps({"top": copier(document["top"])}))


def test_a_dictionary_may_go_into_any_table_or_replace_any_value():
    shape = {"a": {"b": {"x": 1}}}
    for text in ("[t]\nn = 1\n", "[t]\nn = 1\nk = 2\n", "[t]\nn = 1\n[t.k]\nold = 2\n"):
        document = tomlkit.parse(text)
        document["t"]["k"] = shape
        check({"t": {"n": 1, "k": shape}}, tomlkit.dumps(document))
    document = tomlkit.parse("[[t]]\n")
    document["t"][0].append("k", OrderedDict(shape))
    document.append("u", shape)
    check({"t": [{"k": shape}], "u": shape}, tomlkit.dumps(document))


def test_a_dictionary_leaves_the_tables_inside_it_as_they_are():
    by_hand, hidden = tomlkit.table(), tomlkit.table(True)
    by_hand["c"] = hidden["c"] = {"x": 1}
    for inner, wanted in [
        (by_hand, ["[a.b]", "[a.b.c]"]),
        (hidden, ["[a.b.c]"]),
        (tomlkit.parse("[a.b]\n[a.b.c]\n")["a"]["b"], ["[a.b]", "[a.b.c]"]),
    ]:
        assert headers(tomlkit.dumps({"a": {"b": inner}})) == wanted


def test_a_list_that_is_not_all_dictionaries_is_a_plain_value():
    for value in ([{"x": 1}, 2], [[]], (), tomlkit.array()):
        text = tomlkit.dumps({"t": {"a": value}})
        assert (headers(text), tomllib.loads(text)) == (["[t]"], {"t": {"a": list(value)}})


def test_a_table_without_a_header_can_be_edited_in_any_way():
    for edit, wanted in [
        (lambda table: table.add("n", False), {"app": {"x": 1}, "n": False}),
        (lambda table: table.update(n=[]), {"app": {"x": 1}, "n": []}),
        (lambda table: table.update(app=2), {"app": 2}),
        (lambda table: table.update(more={}), {"app": {"x": 1}, "more": {}}),
        (lambda table: table.remove("app"), {}),
    ]:
        document = tomlkit.document()
        document["top"] = {"tool": {"app": {"x": 1}}}
        tomlkit.dumps(document)
        edit(document["top"]["tool"])
        assert tomllib.loads(tomlkit.dumps(document)) == {"top": {"tool": wanted}}


def test_keys_are_still_sorted_on_request_at_every_depth():
    data = {"a": {"b": {"z": 1, "y": 2}}}
    assert tomlkit.dumps(data) == "[a.b]\nz = 1\ny = 2\n"
    assert tomlkit.dumps(data, sort_keys=True) == "[a.b]\ny = 2\nz = 1\n"
