"""What a callback gets in streaming mode, and what the parser keeps."""

import gc
import sys
import weakref
from collections import OrderedDict
from io import BytesIO
from itertools import product

import pytest
from xmltodict import ParsingInterrupted, parse

ITEMS = [
    '<b id="1"><c>x</c></b>',
    "<b><c>y</c><c>z</c></b>",
    '<b id="2" note=""/>',
    "<b>text</b>",
    "<b/>",
    '<b id="" ID="4"><!-- note --><id>5</id><c/></b>',
    '<b c="é &amp; 0"><c k="v">w</c><b id="3"><d/></b></b>',
]


def streamed(xml, depth=2, **options):
    items = []
    parse(xml, item_depth=depth, item_callback=lambda _, item: not items.append(item), **options)
    return items


def wrapped(items, depth):
    return '<a outer="o">' * (depth - 1) + "".join(items) + "</a>" * (depth - 1)


def test_a_streamed_item_is_the_same_as_one_parsed_alone():
    for depth, pair in product([2, 3, 4], product(ITEMS, repeat=2)):
        assert streamed(wrapped(pair, depth), depth) == [parse(one)["b"] for one in pair]


def test_the_root_can_be_the_item():
    for xml in ITEMS:
        assert streamed(xml, 1) == [parse(xml)["b"]]


@pytest.mark.parametrize(
    "options",
    [
        {"attr_prefix": "_"},
        {"attr_prefix": ""},
        {"xml_attribs": False},
        {"force_list": ("c",)},
        {"force_list": ("@id",)},
        {"cdata_key": "value"},
        {"postprocessor": lambda path, key, value: None if key == "@id" else (key, value)},
        {"postprocessor": lambda path, key, value: (key.replace("@", "at_"), value)},
        {"postprocessor": lambda path, key, value: (key.lower(), value)},
        {"postprocessor": lambda path, key, value: (path[-1][0] + key * (key != "b"), value)},
        {"force_list": lambda path, key, value: key != "b"},
        {"process_comments": True},
        {"process_namespaces": True, "attr_prefix": "", "dict_constructor": OrderedDict},
    ],
    ids=lambda options: "+".join(options),
)
def test_the_options_apply_to_an_items_attributes(options):
    for xml, item in zip(ITEMS, streamed(wrapped(ITEMS, 2), **options), strict=True):
        assert item == parse(xml, **options)["b"], xml


def test_attributes_come_first_in_the_chosen_kind_of_dictionary():
    xml = '<a><b z="1" y="2"><x/></b><b w="3"/></a>'
    items = streamed(xml, dict_constructor=OrderedDict)
    assert [type(item) for item in items] == [OrderedDict] * 2
    assert [list(item) for item in items] == [["@z", "@y", "x"], ["@w"]]


def test_an_attributes_namespace_is_shortened():
    xml = '<a xmlns:n="urn:n" v="1"><b n:id="7"><n:c>x</n:c></b></a>'
    items = streamed(xml, process_namespaces=True, namespaces={"urn:n": "short"})
    assert items == [{"@short:id": "7", "short:c": "x"}]


def test_an_item_with_text_gets_its_attributes_too():
    xml = '<a><b id="1">one</b><b> two </b><b id="3">x<c/>y</b></a>'
    for options in [{}, {"force_cdata": True}, {"strip_whitespace": False}]:
        first, second, third = streamed(xml, **options)
        assert (first["@id"], second, third["@id"], third["c"]) == ("1", " two ", "3", None)


def test_nothing_outside_an_item_gets_into_it():
    xml = '<a v="1"><g n="1"><b i="1"/></g><empty n="2"/><g n="3"><b>x</b><b><c/></b></g></a>'
    assert streamed(xml, 3) == [{"@i": "1"}, "x", {"c": None}]
    assert streamed(xml, 9) == []


@pytest.mark.parametrize(
    "options", [{"attr_prefix": "_"}, {"xml_attribs": False}, {"postprocessor": lambda *_: None}]
)
def test_the_path_still_has_every_elements_plain_attributes(options):
    paths = []

    def note(path, item):
        paths.append([(name, attrs and dict(attrs)) for name, attrs in path])
        return True

    parse('<a v="1"><b id="2"><c/></b><d/></a>', item_depth=2, item_callback=note, **options)
    assert paths == [[("a", {"v": "1"}), ("b", {"id": "2"})], [("a", {"v": "1"}), ("d", None)]]


def test_the_postprocessor_sees_each_attribute_and_child_once():
    seen = []

    def note(path, key, value):
        seen.append((path[-1][0], key))
        return key, value

    xml = '<a v="1"><b id="2"><c k="3"/></b><b>text</b></a>'
    streamed(xml, postprocessor=note, force_list=lambda path, key, value: seen.append(key))
    assert seen == [("b", "@id"), ("c", "@k"), ("c", "c"), "c"]


def test_streaming_returns_nothing():
    for depth, xml in product([1, 2, 3], ITEMS):
        assert parse(wrapped([xml], depth), item_depth=depth) is None


@pytest.mark.parametrize("depth", [2, 3])
def test_an_item_is_freed_once_the_callback_is_done_with_it(depth):
    earlier, alive = [], []

    def note(path, item):
        if len(earlier) == 9:
            gc.collect()
            alive.extend(one for one in earlier[:-1] if one() is not None)
        earlier.append(weakref.ref(item))
        return True

    xml = wrapped([ITEMS[0], ITEMS[1]] * 5, depth)
    parse(xml, item_depth=depth, item_callback=note, dict_constructor=OrderedDict)
    assert (len(earlier), len(alive)) == (10, 0)


@pytest.mark.parametrize("item", [ITEMS[0], ITEMS[2], ITEMS[3], "<b/>", '<b id="1">text</b>'])
@pytest.mark.parametrize("depth", [2, 3])
def test_memory_does_not_grow_with_the_number_of_items(item, depth):
    blocks = []

    def chunks():
        yield "<a>"
        for _ in range(2):
            yield from [wrapped([item], depth - 1)] * 1000
            blocks.append(sys.getallocatedblocks())
        yield "</a>"

    parse(chunks(), item_depth=depth)
    assert blocks[1] - blocks[0] < 500


def test_a_callback_can_stop_the_parser_at_once():
    items = []
    with pytest.raises(ParsingInterrupted):
        parse(wrapped(ITEMS, 2), item_depth=2, item_callback=lambda _, item: items.append(item))
    assert items == [{"@id": "1", "c": "x"}]
    for xml, answer in product(ITEMS, [False, 0, ""]):
        with pytest.raises(ParsingInterrupted):
            parse(xml, item_depth=1, item_callback=lambda *_, answer=answer: answer)
        parse(xml, item_depth=1, item_callback=lambda *_: "go on")
        pytest.raises(KeyError, parse, xml, item_depth=1, item_callback=lambda *_: {}[0])


def test_files_bytes_and_generators_are_streamed_alike():
    xml = wrapped(ITEMS, 2)
    for source in [xml.encode(), BytesIO(xml.encode()), (letter for letter in xml)]:
        assert streamed(source) == [parse(one)["b"] for one in ITEMS]


def test_an_item_whose_attributes_are_all_left_out_is_plain_text_or_none():
    xml = '<a><b id="1"> one </b><b id="2"/></a>'
    assert streamed(xml, xml_attribs=False) == [" one ", None]
    assert streamed(xml, postprocessor=lambda path, key, value: None) == [" one ", None]


def test_an_item_without_attributes_is_passed_as_before():
    xml = "<a><b> one </b><b> </b><b>two<c/>three</b></a>"
    for options in [{}, {"force_cdata": True}, {"force_list": ("b",)}, {"strip_whitespace": False}]:
        assert streamed(xml, **options) == [" one ", " ", {"c": None}], options
    whole = parse((letter for letter in "<b>text</b>"), cdata_separator="|")
    assert streamed((letter for letter in "<b>text</b>"), 1, cdata_separator="|") == [whole["b"]]


def test_indentation_inside_an_item_is_not_text():
    xml = '<a><b id="1">\n <c/>\n</b><b id="2">\n</b></a>'
    assert streamed(xml) == [{"@id": "1", "c": None}, {"@id": "2"}]


def test_an_items_own_namespace_declarations_are_among_its_attributes():
    xml = '<b xmlns:n="urn:n" n:id="7"><c/></b>'
    alone = parse(xml, process_namespaces=True)["b"]
    assert streamed(f"<a>{xml}{xml}</a>", process_namespaces=True) == [alone, alone]


def test_a_postprocessor_may_give_an_attribute_any_value():
    for value in [0, None, "", [], ["x"]]:
        items = streamed('<a><b id="1"/></a>', postprocessor=lambda _, key, old, v=value: (key, v))
        assert items == [{"@id": value}]


def test_an_item_and_the_path_do_not_share_their_attributes():
    seen = []

    def note(path, item):
        item.clear()
        seen.append(dict(path[-1][1]))
        return True

    xml = '<a><b id="1"/><b id="2"><c/></b></a>'
    parse(xml, item_depth=2, item_callback=note, attr_prefix="")
    assert seen == [{"id": "1"}, {"id": "2"}]
