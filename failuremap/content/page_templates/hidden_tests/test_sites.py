"""Sites that are larger, or live longer, than the generated ones."""

import pytest
from stencil import MissingTemplate, PageError, ParseError, Site

from failuremap.driving import operations

MOST_CALLS = 200_000


def site_of(**sources):
    site = Site()
    for name, source in sources.items():
        site.save(name, source)
    return site


def render(site, name, **data):
    with operations(MOST_CALLS):
        return site.render(name, data)


@pytest.mark.parametrize("last", ["{{ mark }}", "{{ marks | join mark }}", '{% extends "base" %}'])
def test_templates_that_each_include_the_next_twice_stay_inside_the_limit(last):
    site = site_of(base="{{ mark }}", t16=last)
    for level in range(16):
        site.save(f"t{level}", f'{{% include "t{level + 1}" %}}' * 2)
    for mark in "xy":
        assert render(site, "t0", mark=mark, marks=["", ""]) == mark * 2**16


def test_an_unchanged_part_is_not_written_again_for_each_card():
    site = site_of(
        page='{% for card in cards %}{{ card }}{% include "menu" %}{% end %}',
        menu="{% for link in links %}{{ link.name }}{% end %}",
    )
    links = [{"name": "m"} for _ in range(150)]
    page = render(site, "page", cards=list(range(150)), links=links)
    assert page == "".join(f"{number}{'m' * 150}" for number in range(150))


@pytest.mark.parametrize("width", [1, 8])
def test_large_values_are_walked_once_for_a_page(width):
    site = site_of(
        page='{% for card in one %}{% include "card" %}{% end %}',
        card="{{ card.id }}/{{ one | count }}/{{ two | count }};",
    )
    one, two = (
        [{"id": n, "parts": [[side] for _ in range(width)]} for n in range(150)] for side in "ab"
    )
    assert render(site, "page", one=one, two=two) == "".join(f"{n}/150/150;" for n in range(150))


def test_data_that_the_caller_changes_in_place_shows_on_the_next_page():
    site = site_of(page='{% include "card" %}', card="{% for r in rows %}{{ r.a.b }}{% end %}")
    rows = [{"a": {"b": 0}} for _ in range(150)]
    for at, value in enumerate([1, True, "1", None, 0, False] * 3):
        rows[-1 - at]["a"]["b"] = value
        words = {"True": "yes", "False": "no", "None": ""}
        texts = (str(row["a"]["b"]) for row in rows)
        assert render(site, "page", rows=rows) == "".join(words.get(text, text) for text in texts)


def test_every_edit_shows_on_a_site_of_many_pages():
    site = site_of(base="0{% block a %}{% end %}")
    for n in range(140):
        site.save(f"room{n}", f'{{% extends "base" %}}{{% block a %}}r{n}{{% end %}}')
        site.save(f"page{n}", f'<{{% include "room{n}" %}}>')
    for mark in "0102":
        site.save("base", mark + "{% block a %}{% end %}")
        for n in [*range(140), 139, 0]:
            assert site.render(f"page{n}") == f"<{mark}r{n}>"


def test_an_edit_shows_through_a_long_line_of_layouts_and_includes():
    site = site_of(l0="a", i0='{% include "l12" %}')
    for n in range(12):
        site.save(f"l{n + 1}", f'{{% extends "l{n}" %}}')
        site.save(f"i{n + 1}", f'{{% include "i{n}" %}}')
    for text in "abacb" * 30:
        site.save("l0", text)
        assert site.render("i12") == text
    site.delete("l6")
    with pytest.raises(PageError) as caught:
        site.render("i12")
    assert isinstance(caught.value.__cause__, MissingTemplate)


def test_sites_can_be_used_in_turn_however_many_names_they_have():
    names = [f"name{number}" for number in range(300)]
    first = site_of(page="{% if a %}{% set z = a %}{% end %}{{ z }}")
    assert first.render("page", {"z": "z"}) == "z"
    for start in (0, 100, 200):
        mine = names[start : start + 100]
        other = site_of(page="".join(f"{{{{ {name} }}}}" for name in mine))
        assert other.render("page", {name: name for name in names}) == "".join(mine)
        assert first.render("page", {"z": start}) == str(start)


def test_a_page_that_failed_leaves_nothing_behind():
    site = site_of(page='[{% include "card" %}]', card="{{ x }}")
    with pytest.raises(PageError):
        site.render("page", {"x": []})
    assert site.render("page", {"x": 1}) == "[1]"
    site.save("card", "a\n{% if %}")
    with pytest.raises(PageError) as caught:
        site.render("page", {"x": 1})
    assert isinstance(caught.value.__cause__, ParseError)
    assert caught.value.__cause__.__notes__ == ["in card, line 2"]


def test_data_is_optional_and_may_be_any_mapping():
    from types import MappingProxyType

    site = site_of(page="<{{ x }}>")
    assert site.render("page") == "<>"
    assert site.render("page", MappingProxyType({"x": 1, "unused": object()})) == "<1>"
