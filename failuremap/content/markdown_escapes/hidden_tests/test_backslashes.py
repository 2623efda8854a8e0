"""Backslashes are kept inside HTML tags, and are escapes everywhere else."""

import warnings
from itertools import product

import pytest
from markdown import Markdown
from markdown.extensions.smarty import SmartyExtension
from markdown.extensions.tables import TableExtension
from markdown.extensions.toc import TocExtension
from markdown.inlinepatterns import HtmlInlineProcessor

SPECIAL = "\\`*_{}[]()>#+-.!"
TAG = r'<img src="..\_old\.a.png">'


@pytest.fixture
def html():
    converter = Markdown()
    return lambda text: converter.reset().convert(text)


def test_a_tag_keeps_a_backslash_before_any_character(html):
    for letter in SPECIAL + "an0 é/":
        text = f'See <a title="x\\{letter}y">this</a>.'
        assert html(text) == f"<p>{text}</p>"


def test_a_tag_keeps_any_run_of_backslashes(html):
    for pieces in product(["\\\\", r"\.", r"\_", r"\d", "46"], repeat=3):
        text = f'See <img src="{"".join(pieces)}"> here'
        assert html(text) == f"<p>{text}</p>"


@pytest.mark.parametrize(
    "tag",
    [
        r"<img alt='\*' title=a\-b />",
        r'<input pattern="\d+\.\d+" data-x="\{\}">',
        '<span\n title="\\#" id="\\!">',
        r'<my-tag on="\(\)">',
        r"<!-- a\_b -->",
        "<!-- a > b\\.\nc\\* -->",
        r'<IMG SRC="me@x\_y">',
        r"<x\_y a\.b>",
        r"</b \!>",
        r'<i title="\\`">',
        r'<i title="\[a](b) \*c* \`d">',
        '<i title="a\\\nb\\.">',
        r"<i title='\1 \g \&amp; %s {0} \_'>",
        '<i title="' + r"\.\_" * 40 + '">',
    ],
    ids=lambda tag: ascii(tag[:12]),
)
def test_every_kind_of_inline_html_is_kept(html, tag):
    assert html(f"One {tag} two {TAG} three") == f"<p>One {tag} two {TAG} three</p>"


def test_a_tag_is_kept_wherever_it_stands(html):
    forms = ["{}", "# {}", "- {}", "> {}", "*a {} b*", "**{}**", "[{}](to)", "a\n\nb {}", "`c` {}"]
    for form in forms:
        assert html(form.format(TAG)) == html(form.format("<img>")).replace("<img>", TAG)


def test_an_escape_outside_a_tag_loses_its_backslash(html):
    for letter in SPECIAL:
        shown = letter.replace(">", "&gt;")
        assert html(f"a \\{letter} b") == f"<p>a {shown} b</p>"
        assert html(f"a <b>\\{letter}</b> \\{letter}") == f"<p>a <b>{shown}</b> {shown}</p>"
    assert html(rf"\*a\* {TAG} \_b\_ \d") == rf"<p>*a* {TAG} _b_ \d</p>"
    assert html(r"1 < 2 \* 3 > 2") == "<p>1 &lt; 2 * 3 &gt; 2</p>"


def test_escapes_work_in_links_and_images(html):
    assert html(r'[a\]](b\_c "d\>")') == '<p><a href="b_c" title="d&gt;">a]</a></p>'
    assert html(r"![a\*](b\_c)") == '<p><img alt="a*" src="b_c" /></p>'
    assert html(r"[a](<b\_c>)") == '<p><a href="b_c">a</a></p>'
    assert html(r'[a](b "<i \_>")') == '<p><a href="b" title="&lt;i _&gt;">a</a></p>'
    assert html(r"![<i \_>](b)") == '<p><img alt="&lt;i _&gt;" src="b" /></p>'


def test_addresses_in_angle_brackets_are_still_links(html):
    assert html("a <http://x.test/>") == '<p>a <a href="http://x.test/">http://x.test/</a></p>'
    assert html(r"a <http://x.test/\_>") == '<p>a <a href="http://x.test/_">http://x.test/_</a></p>'
    assert html("a <me@x.test>").startswith('<p>a <a href="&#109;')
    assert "&#92;" not in html(r"a <m\_e@x.test>")
    assert html("[a](<b c>)") == '<p><a href="b c">a</a></p>'


def test_code_and_html_blocks_are_left_as_they_are(html):
    assert html(r'`<a b="\_">`') == r'<p><code>&lt;a b="\_"&gt;</code></p>'
    assert html(r"    <a> \*") == "<pre><code>&lt;a&gt; \\*\n</code></pre>"
    assert html(r'<div id="\_">\* \\</div>') == r'<div id="\_">\* \\</div>'


def test_entities_and_stars_in_a_tag_are_left_as_they_are(html):
    text = r'a <a href="?x=1&y=*2*&amp;z=\_" id="_b_">&copy; &#92;</a>'
    assert html(text) == f"<p>{text}</p>"


def test_markup_in_an_attribute_leaves_no_placeholder(html):
    found = html('a <a title="`b`">c</a>')
    assert "b" in found and found.isprintable()


def test_characters_that_an_extension_lets_you_escape_are_kept_too():
    text = r"""a <a title="\|" id="\'">b</a> \|"""
    converter = Markdown(extensions=[TableExtension(), SmartyExtension()])
    assert converter.convert(text) == f"<p>{text[:-2]}|</p>"


def test_a_heading_with_a_tag_gets_its_id():
    converter = Markdown(extensions=[TocExtension()])
    assert converter.convert(rf"# a\_b {TAG}") == f'<h1 id="a_b">a_b {TAG}</h1>'


def test_both_output_formats_keep_a_tag_without_warnings():
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        for name, rule in [("html", "<hr>"), ("xhtml", "<hr />")]:
            found = Markdown(output_format=name).convert(f"a {TAG}\n\n***")
            assert found == f"<p>a {TAG}</p>\n{rule}"


def test_a_converter_can_be_used_again():
    converter = Markdown()
    for text in [f"a {TAG}", r'b <i id="\\">', f"a {TAG}"]:
        assert converter.convert(text) == f"<p>{text}</p>"
    assert converter.convert(r"\.\_\\") == "<p>._\\</p>"


def test_any_character_can_be_made_escapable():
    for letter in '~"&;=7aé€\U0001f600':
        converter = Markdown()
        converter.ESCAPED_CHARS = [*converter.ESCAPED_CHARS, letter]
        tag = f"<i title='x\\{letter}y'>"
        assert converter.convert(f"a {tag}") == f"<p>a {tag}</p>"


@pytest.mark.parametrize(
    ("name", "options", "form"),
    [
        ("tables", {}, "a | b\n--|--\nc | {}"),
        ("footnotes", {}, "a[^1]\n\n[^1]: b {}"),
        ("md_in_html", {}, '<div markdown="1">\na {}\n</div>'),
        ("smarty", {"smart_angled_quotes": True}, '<<a>> {} -- "b"'),
        ("attr_list", {}, "*a {}*{{: .b}}"),
        ("def_list", {}, "a\n:   b {}"),
        ("admonition", {}, "!!! note\n    a {}"),
        ("abbr", {}, "A {}\n\n*[A]: b"),
        ("nl2br", {}, "a\n{}\nb"),
        ("legacy_em", {}, "a_b {}_"),
        ("fenced_code", {}, "```\n<b \\_>\n```\n\na {}"),
        ("toc", {"permalink": True}, "[TOC]\n\n# a {}"),
    ],
    ids=lambda value: value if str(value).isidentifier() else "",
)
def test_a_tag_is_kept_with_any_extension(name, options, form):
    name = f"markdown.extensions.{name}"
    converter = Markdown(extensions=[name], extension_configs={name: options})
    expected = converter.convert(form.format("<img>")).replace("<img>", TAG)
    assert converter.reset().convert(form.format(TAG)) == expected


def test_an_extension_can_widen_what_counts_as_a_tag():
    converter = Markdown()
    converter.inlinePatterns.register(HtmlInlineProcessor("(<[^<>]+>)", converter), "html", 90)
    assert converter.convert(f"a {TAG} <%b%>") == f"<p>a {TAG} <%b%></p>"


def test_an_extension_can_put_any_object_aside():
    converter = Markdown()
    converter.htmlStash.store(7)
    assert converter.convert(f"a {TAG}") == f"<p>a {TAG}</p>"


def test_a_tag_stays_text_where_html_is_turned_off_or_escaped():
    off, escaping = Markdown(), Markdown()
    off.inlinePatterns.deregister("html")
    escaping.ESCAPED_CHARS = [*escaping.ESCAPED_CHARS, "<"]
    assert off.convert(r"a <b \_>") == escaping.convert(r"a \<b \_>") == "<p>a &lt;b _&gt;</p>"


def test_an_escaped_character_does_not_become_markup_beside_a_tag(html):
    assert html(rf"{TAG}\*a\*{TAG} \[b\](c) \`d\`") == f"<p>{TAG}*a*{TAG} [b](c) `d`</p>"
    assert html(rf"\\{TAG}\\") == f"<p>\\{TAG}\\</p>"
    assert html(r"a <!-- b --> \> <!-- c -->") == "<p>a <!-- b --> &gt; <!-- c --></p>"


def test_what_only_looks_like_a_tag_keeps_its_escapes(html):
    assert html(r"a <1 \_ 2> < b\_>") == "<p>a &lt;1 _ 2&gt; &lt; b_&gt;</p>"
    assert html(r"a <b \_ c") == "<p>a &lt;b _ c</p>"
