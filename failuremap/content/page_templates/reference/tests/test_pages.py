import pytest
import stencil


def site_of(**sources):
    site = stencil.Site()
    for name, source in sources.items():
        site.save(name, source)
    return site


def render(source, **data):
    return site_of(page=source).render("page", data)


def test_escaping():
    assert render("{{ note }} {{ note | raw }}", note="<b>") == "&lt;b&gt; <b>"


def test_filters():
    assert render('{{ tags | join ", " | upper }}', tags=["oak", "tin"]) == "OAK, TIN"
    assert render('{{ room.name | default "Hall" }} {{ tags | count }}') == "Hall 0"


def test_loop():
    source = "{% for tag in tags %}{{ loop.number }}{{ tag }}{% if loop.last %}.{% end %}{% end %}"
    assert render(source, tags=["a", "b"]) == "1a2b."


def test_names_stay_in_their_loop():
    source = "{% for tag in tags %}{% set note = tag %}{% end %}{{ note }}"
    assert render(source, tags=["a"], note="kept") == "kept"


def test_whole_page():
    site = site_of(
        base='{% include "header" %}{% block main %}{% end %}{% include "credits" %}',
        header="<h1>{{ title }}</h1>",
        credits="<p>{{ year }}</p>",
        room='{% extends "base" %}{% block main %}{{ note }}{% end %}',
    )
    page = site.render("room", {"title": "Clocks", "note": "Shut", "year": 1902})
    assert page == "<h1>Clocks</h1>Shut<p>1902</p>"


def test_optional_parts():
    source = "{% if photo %}<img>{% if credits %}*{% end %}{% else %}{{ title }}{% end %}"
    assert render(source, photo="owl.jpg", credits=["archive"]) == "<img>*"
    assert render(source, title="Owl") == "Owl"


def test_tree():
    site = site_of(tree='({% for node in node.below %}{% include "tree" %}{% end %})')
    assert site.render("tree", {"node": {"below": [{"below": [{}]}, {}]}}) == "((())())"


def test_edits_show_at_once():
    site = site_of(base="old", wing='{% extends "base" %}', room='{% extends "wing" %}')
    assert site.render("room") == "old"
    site.save("base", "new")
    assert site.render("room") == "new"


def test_data_is_left_alone():
    data = {"title": "Clocks"}
    assert site_of(page='{% set title = "Bells" %}{{ title }}').render("page", data) == "Bells"
    assert data == {"title": "Clocks"}


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("{% if photo %}", stencil.ParseError),
        ("{{ title | shout }}", stencil.ParseError),
        ('{% extends "page" %}', stencil.ParseError),
        ('{% include "lost" %}', stencil.MissingTemplate),
        ('{% include "page" %}', stencil.RenderError),
    ],
)
def test_errors(source, cause):
    with pytest.raises(stencil.PageError) as caught:
        render(source)
    assert isinstance(caught.value.__cause__, cause)
