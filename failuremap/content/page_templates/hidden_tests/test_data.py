"""The data that real callers pass, and what a site that runs for months must not cost."""

import gc
import logging
import weakref
from collections import OrderedDict, UserDict, defaultdict
from datetime import date
from decimal import Decimal

import pytest
from stencil import MissingTemplate, PageError, ParseError, RenderError, Site

from failuremap.driving import operations


def site_of(**sources):
    site = Site()
    for name, source in sources.items():
        site.save(name, source)
    return site


def outcome(site, name, data=None):
    try:
        return site.render(name, data)
    except PageError as error:
        assert name in str(error)
        return type(error.__cause__)


class Scan:
    """A field that no template shows. It counts how often it is looked at."""

    looks = 0

    def __repr__(self):
        self.looks += 1
        return "<scan>"


def test_a_field_that_is_not_shown_may_hold_anything():
    site = site_of(page='{% include "card" %}', card="{{ letter.title }}")
    fields = [date(1902, 1, 1), Decimal(1), 1.5, b"\xff", {1}, ([],), bytearray(), "\ud800"]
    fields += [Scan(), lambda: 0, (n for n in "ab"), {1: 0, "a": 0, None: 0, (1, 2): 0}]
    for field in fields:
        for title in ("Deed", "Will"):
            assert site.render("page", {"letter": {"title": title, "extra": field}}) == title


@pytest.mark.parametrize("path", ["x", "x.y"])
def test_values_that_look_alike_are_told_apart(path):
    shown = "{% if X %}+{% end %}{{ X }}"
    listed = "{% for item in X %}[{{ item }}]{% end %}"
    cases = {
        shown: [
            (1, "+1"), (True, "+yes"), (1.0, RenderError), (0, "0"), ("0", "+0"), (False, "no"),
            (None, ""), ("None", "+None"), (-1, "+-1"), (-2, "+-2"), ("", ""), ([], RenderError),
            ("é", "+é"), ("è", "+è"), ("É", "+É"), ("e\u0301", "+e\u0301"), ("\ud800", "+\ud800"),
            ("1902-01-01", "+1902-01-01"), (date(1902, 1, 1), RenderError),
        ],
        listed: [
            (["a", "b"], "[a][b]"), (("a", "b"), RenderError), (["b", "a"], "[b][a]"),
            (["ab"], "[ab]"), (["a,b"], "[a,b]"), ({0: "a", 1: "b"}, RenderError),
            ([["a"], "b"], RenderError), ([], ""), ({}, RenderError), ((), RenderError),
        ],
        "{{ X.1 }}": [({"1": "a"}, "a"), ({1: "a"}, ""), ({"2": "a"}, ""), (["", "a"], "")],
    }  # fmt: skip
    for source, pairs in cases.items():
        site = site_of(page=source.replace("X", path))
        for value, page in pairs * 2:
            assert outcome(site, "page", {"x": value if path == "x" else {"y": value}}) == page


def test_raw_text_is_not_taken_for_plain_text():
    site = site_of(page='{% include "b" %}{% set x = x | raw %}{% include "b" %}', b="{{ x }}\r\n")
    assert site.render("page", {"x": "<"}) == "&lt;\r\n<\r\n"


@pytest.mark.parametrize("kind", [dict, OrderedDict, lambda **pairs: defaultdict(list, pairs)])
def test_any_dictionary_is_read_afresh_and_left_alone(kind):
    site = site_of(page='{% if a %}{% set b = "-" %}{% end %}{{ b }}{{ room.c }}{{ room.name }}')
    data = kind(room=kind(name=""))
    for name in "xyx":
        data["room"]["name"] = name
        assert site.render("page", data) == name
        assert data == {"room": {"name": name}}


def test_deep_data_is_followed_to_its_end():
    site = site_of(page="{{ x" + ".x" * 80 + " }}")
    for word in ("old", "new"):
        data = word
        for _ in range(81):
            data = {"x": data}
        assert site.render("page", data) == word


def test_data_that_no_template_names_is_not_touched():
    class Lazy(UserDict):
        def __getitem__(self, name):
            assert name != "dear_to_work_out"
            return super().__getitem__(name)

    site, ring = site_of(page='{% include "card" %}', card="{{ x }}"), []
    ring.append(ring)
    assert site.render("page", Lazy(x=1, dear_to_work_out=0)) == "1"
    assert site.render("page", {"x": 2, "leads_back_to_itself": ring}) == "2"


def test_a_list_is_not_looked_through_again_for_each_card():
    site = site_of(
        page='{% for row in rows %}{% include "card" %}{% end %}',
        card="{{ loop.number }}/{{ rows | count }}{{ row.name }};",
    )
    rows = [{"name": "r", "scan": Scan()} for _ in range(200)]
    assert site.render("page", {"rows": rows}) == "".join(f"{n + 1}/200r;" for n in range(200))
    assert max(row["scan"].looks for row in rows) <= 10


def test_what_has_not_changed_is_not_read_or_written_again_for_each_page():
    site = site_of(
        base='{% block a %}{% end %}{% include "menu" %}{% if no %}'
        + "{{ x }}" * 300
        + "{% end %}",
        page='{% extends "base" %}{% block a %}{{ who }}{% end %}',
        menu='{% extends "links" %}',
        links="{{ mark | upper }}" * 500,
    )
    site.render("page", {"who": "a", "mark": "m"})
    for who in "abc":
        with operations(1_500):
            assert site.render("page", {"who": who, "mark": "m"}) == who + "M" * 500


def test_a_site_does_not_grow_with_each_visitor(caplog):
    caplog.set_level(logging.WARNING, logger="stencil")
    site, sizes, scan = site_of(page="{{ who.name }}"), [], Scan()
    site.render("page", {"who": {"scan": scan}})
    scan = weakref.ref(scan)
    for first in (0, 1_100):
        for number in range(first, first + 1_100):
            assert site.render("page", {"who": {"name": number}}) == str(number)
        gc.collect()
        sizes.append(len(gc.get_objects()))
    assert sizes[1] - sizes[0] < 800
    assert scan() is None


def test_a_template_is_not_read_until_a_page_needs_it():
    site = site_of(page='{% if x %}{% include "one" %}{% end %}', one="{% if %}", two="{% if %}")
    site.save("room", '{% extends "later" %}')
    assert (site.render("page"), outcome(site, "room")) == ("", MissingTemplate)
    for name in ("one", "two"):
        with pytest.raises(PageError) as caught:
            site.render(name)
        assert caught.value.__cause__.__notes__ == [f"in {name}, line 1"]
    for source, page in [("a", "a"), ('{% extends "room" %}', ParseError), ("", ""), ("a", "a")]:
        site.save("later", source)
        assert outcome(site, "room") == page


def test_the_limit_on_includes_holds_for_text_that_was_written_before():
    site = site_of(t0="end", **{f"t{n + 1}": f'{{% include "t{n}" %}}' for n in range(21)})
    pages = [outcome(site, name) for name in ("t10", "t21", "t20", "t21")]
    assert pages == ["end", RenderError, "end", RenderError]


def test_calls_and_missing_values_are_logged(caplog):
    caplog.set_level(logging.DEBUG, logger="stencil")
    site = site_of(home="{{ motto }}")
    site.render("home")
    site.render("home")
    site.delete("home")
    told = [record.getMessage() for record in caplog.records]
    assert "motto has no value" in told
    assert [told.count(f"{verb} home") for verb in ("saved", "rendered", "deleted")] == [1, 2, 1]


@pytest.mark.parametrize("text", ["caf\udce9", "a\0b", "\U0001f600\r\n"], ids=ascii)
def test_any_text_may_stand_in_a_source_a_name_and_the_data(text):
    site = site_of(**{text: text + "{{ note }}", "page": "{% include part %}"})
    assert site.render("page", {"part": text, "note": text, text: 1}) == text * 2
