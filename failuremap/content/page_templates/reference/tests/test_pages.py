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
        base=(
            '{% set title = room.name | default museum %}{% include "header" %}'
            "{% for notice in notices %}{% include notice.kind %}{% end %}"
            "{% if season %}{% set note = season.note %}{% set parts = season.parts %}{% end %}"
            "<main>{% block main %}{% end %}</main>{% include parts.footer %}"
            '{# The small print #} {{ year }}, {{ sponsors | join " & " }}'
        ),
        header='<h1>{{ title | upper }}</h1>{% if menu %}{% include "menu" %}{% end %}',
        menu="{% for room in menu %}{{ room }}{% if loop.last %}.{% else %}/{% end %}{% end %}",
        warning="<b>{{ notice.text }}</b>",
        gallery=(
            '{% extends "base" %}{% block main %}{% block intro %}{% end %}'
            "{% for exhibit in room.exhibits %}{% set photo = exhibit.photo %}"
            '{% include exhibit.card | default "card" %}{% end %}{% end %}'
        ),
        room='{% extends "gallery" %}{% block intro %}{{ note | default room.note }}: {% end %}',
        card="{{ loop.number }} {{ exhibit.name }}{% if photo %}<img>{% end %};",
        loan='{% set photo = "" %}{% include "card" %} lent by {{ exhibit.owner }};',
        credits="&copy;",
    )
    exhibits = [
        {"name": "Dial", "photo": "dial.jpg"},
        {"name": "Bell", "photo": "bell.jpg", "card": "loan", "owner": "St Mary's"},
    ]
    data = {
        "museum": "Mill Museum",
        "room": {"name": "Clocks", "note": "Upstairs", "exhibits": exhibits},
        "menu": ["Maps", "Shop"],
        "notices": [{"kind": "warning", "text": "No lift"}],
        "parts": {"footer": "credits"},
        "year": 1902,
        "sponsors": ["Ash", "Elm"],
    }
    assert site.render("room", data) == (
        "<h1>CLOCKS</h1>Maps/Shop.<b>No lift</b><main>Upstairs: 1 Dial<img>;2 Bell; lent by "
        "St Mary&#39;s;</main>&copy; 1902, Ash &amp; Elm"
    )


def test_quoted_words():
    assert render('{{ "credits" }}: {{ credits }}', credits="none") == "credits: none"


def test_comments():
    assert render("<p>{# {{ gone }} #}</p>{{ note }}", note="!") == "<p></p>!"


def test_numbers_and_truth():
    site = site_of(page="{{ year }}")
    assert [site.render("page", {"year": year}) for year in (1, True, None)] == ["1", "yes", ""]


def test_empty_lists():
    source = '{% if sponsors %}Thanks{% else %}-{% end %}{{ sponsors | join "," }}'
    assert render(source, sponsors=[]) == "-"


def test_include_by_name():
    site = site_of(page='{% include parts.header | default "header" %}', header="a", menu="b")
    assert site.render("page") == "a"
    assert site.render("page", {"parts": {"header": "menu"}}) == "b"


def test_blocks_keep_their_names():
    source = '{% block main %}{% set title = "in" %}{{ title }}{% end %}{{ title }}'
    assert render(source, title="out") == "inout"


def test_a_card_follows_its_data():
    site = site_of(page='{% for exhibit in tags %}{% include "card" %}{% end %}')
    site.save("card", "{{ exhibit.name }}")
    assert site.render("page", {"tags": [{"name": name} for name in "aba"]}) == "aba"


def test_a_deleted_template_is_gone():
    site = site_of(page='{% include "warning" %}', warning="Shut")
    assert site.render("page") == "Shut"
    site.delete("warning")
    with pytest.raises(stencil.PageError):
        site.render("page")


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
