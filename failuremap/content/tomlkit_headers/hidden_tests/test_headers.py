import copy
import io
import pickle
import random
import tomllib
from collections import OrderedDict, UserDict
from datetime import date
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
    class Section(tomlkit.items.Table):
        pass

    own = Section(tomlkit.container.Container(), tomlkit.items.Trivia(), False)
    children = [
        OrderedDict(x=1),
        tomlkit.item({"x": 1}),
        tomlkit.table(),
        tomlkit.parse("x = 1"),
        own,
    ]
    for child, outer in product(children, [dict, UserDict]):
        assert headers(tomlkit.dumps(outer(tool=OrderedDict(app=child)))) == ["[tool.app]"]
    for child in (({"x": 1},), [OrderedDict()], [tomlkit.table()], tomlkit.item([{"x": 1}])):
        assert headers(tomlkit.dumps({"tool": {"app": child}})) == ["[[tool.app]]"]


def test_keys_may_need_quotes():
    for key in ("a.b", "a b", "é", "]"):
        text = tomlkit.dumps({key: {key: {"x": 1}}})
        assert text == f'["{key}"."{key}"]\nx = 1\n'


def test_other_tables_are_written_as_before():
    inline = tomlkit.inline_table()
    inline["x"] = 1
    for table, text in [
        ({}, "[t]\n"),
        ({"a": date(2024, 1, 2)}, "[t]\na = 2024-01-02\n"),
        ({"a": tomlkit.inline_table()}, "[t]\na = {}\n"),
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
    for fill in ("__setitem__", "add", "append", "setdefault"):
        table, document = tomlkit.table(), tomlkit.document()
        getattr(table, fill)("app", {"x": 1})
        document["tool"] = tomlkit.item(table)
        for one in (document, copy.deepcopy(document), {"tool": table.copy()}):
            assert headers(tomlkit.dumps(one)) == ["[tool]", "[tool.app]"], fill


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
        for table in document["job"]:
            table.clear()
            table["a"] = {"b": {}}
        check({"job": [{"a": {"b": {}}}] * 2}, tomlkit.dumps(document))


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


def test_an_edited_document_reads_back_as_it_stands():
    rng, values = random.Random(1), shapes(0) + shapes(1)
    for _ in range(40):
        data, document = {"top": {"a": {"a": {}}}}, tomlkit.document()
        document.update(data)
        for _ in range(5):
            plain, table = data["top"], document["top"]
            while isinstance(plain.get("a"), dict) and rng.random() < 0.5:
                plain, table = plain["a"], table["a"]
            key = rng.choice("aabn")
            if key in plain:
                del plain[key], table[key]
            else:
                plain[key] = table[key] = copy.deepcopy(rng.choice(values))
            assert tomllib.loads(tomlkit.dumps(document)) == data
            if rng.random() < 0.2:
                document = pickle.loads(pickle.dumps(document))


def test_a_comment_is_not_lost_with_a_header():
    for start in ({}, {"n": 1}, {"n": 1, "a": {}}, {"a": {}, "n": {}}):
        document = tomlkit.document()
        document["tool"] = start
        document["tool"].comment("beside")
        document["tool"].setdefault("a", {"x": 1})
        document["tool"].pop("n", None)
        assert headers(tomlkit.dumps(document)) == ["[tool] # beside", "[tool.a]"], start
    document["other"] = {"a": {}}
    document["other"].add(tomlkit.comment("below"))
    assert "# below" in tomlkit.dumps(document)


def test_a_deep_dictionary_is_not_converted_over_and_over():
    class Watched(dict):
        def items(self):
            reads.append(self)
            return super().items()

    reads, data = [], Watched(x=1)
    for _ in range(8):
        data = Watched(a=data)
    assert headers(tomlkit.dumps(data)) == ["[a.a.a.a.a.a.a.a]"]
    assert len(reads) < 30
