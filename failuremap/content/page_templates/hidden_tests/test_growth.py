"""The work grows no faster than the site and its data. Lines are counted, not time."""

import logging
import sys

import pytest
from stencil import Site


def lines_run(action, *arguments):
    lines, before = 0, sys.gettrace()

    def count(frame, event, value):
        nonlocal lines
        lines += 1
        return count

    sys.settrace(count)
    try:
        action(*arguments)
    finally:
        sys.settrace(before)
    return lines


@pytest.fixture(autouse=True)
def no_log(caplog):
    caplog.set_level(logging.WARNING, logger="stencil")


def many_tags(site, size):
    site.save("page", "{% if a %}{% set b = a %}{% end %}{{ b }}" * size)
    site.render("page", {"a": 1})


def many_cards(site, size):
    site.save("page", '{% for row in rows %}{% include "card" %}{% end %}')
    site.save("card", "{{ row.id }}/{{ rows | count }}")
    site.render("page", {"rows": [{"id": number, "tags": []} for number in range(size)]})


def many_pages_on_one_layout(site, size):
    site.save("base", "{% block a %}{% end %}")
    for number in range(size):
        site.save(f"p{number}", f'{{% extends "base" %}}{{% block a %}}{number}{{% end %}}')
        site.render(f"p{number}")


@pytest.mark.parametrize("shape", [many_tags, many_cards, many_pages_on_one_layout])
def test_sixteen_times_the_site_takes_at_most_twenty_five_times_the_work(shape):
    shape(Site(), 1)
    assert lines_run(shape, Site(), 192) < 25 * lines_run(shape, Site(), 12)


def test_an_edit_costs_no_more_for_the_templates_that_it_leaves_alone():
    def edit(site):
        site.save("p0", '{% extends "base" %}{% block a %}new{% end %}')
        assert site.render("p0") == "new"
        site.delete("p1")

    small, large = Site(), Site()
    many_pages_on_one_layout(small, 3)
    many_pages_on_one_layout(large, 250)
    assert lines_run(edit, large) < 2 * lines_run(edit, small)


def test_a_page_is_not_read_again_after_an_edit_elsewhere():
    def cost(size):
        site = Site()
        site.save("base", "{% block a %}{% end %}{% if no %}" + "{{ x }}" * size + "{% end %}")
        site.save("page", '{% extends "base" %}{% block a %}text{% end %}')
        for text in "ab":
            site.render("page")
            site.save("other", text)
            site.render("other")
        return lines_run(site.render, "page")

    assert cost(200) < 3 * cost(2)
