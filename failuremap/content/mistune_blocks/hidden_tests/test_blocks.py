"""Where a list or a quote ends, and what comes after it."""

from itertools import product

import mistune
import pytest
from mistune.renderers.markdown import MarkdownRenderer
from mistune.renderers.rst import RSTRenderer

WORDS = """
    address article aside base blockquote body caption center column dd details dialog direct
    divide dl dt fieldset figure footer form frame h1 h3 h6 header hr html iframe legend like
    link main menu metal navy noframes old option p please present script section source style
    summary table td textarea thanks the title try ultra Table and über x<y
""".split()  # noqa: SIM905
TAGS = """
    article aside base basefont blockquote body caption center col dd details dialog dir dl dt
    fieldset figcaption figure footer form frame frameset h2 h4 h5 h6 head header hr html iframe
    legend li link main menu menuitem nav noframes ol optgroup option param section summary tbody
    td tfoot th title tr track ul address colgroup div h1 h3 p table thead
""".split()  # noqa: SIM905
STARTS = ["- one", "* one", "1. one", "10) one", "- one\n- two", "- one\n  - two", "> one"]

html = mistune.create_markdown(escape=False)


def flat(text):
    return " ".join(html(text).split()).replace("> <", "><")


def words_that_matter(form, render=html, words=WORDS):
    """Those with which the text has another shape than it has with a made-up word."""
    model = str(render(form.format("zzz")))
    shown = {word: str(render(form.format(word))).replace("&lt;", "<") for word in words}
    return [word for word in words if shown[word] != model.replace("zzz", word)]


def test_a_paragraph_after_a_list_stays_there_whatever_its_first_word():
    assert flat("intro\n- one\n\nzzz end") == "<p>intro</p><ul><li>one</li></ul><p>zzz end</p>"
    assert words_that_matter("intro\n- one\n\n{} end") == []
    assert words_that_matter("intro\n\n1. one\n\n{}") == []


def test_a_line_directly_below_an_item_continues_it():
    assert flat("intro\n- one\nzzz end") == "<p>intro</p><ul><li>one zzz end</li></ul>"
    assert words_that_matter("intro\n- one\n{} end\n- two") == []
    assert words_that_matter("- one\n{}\n- two") == []


def test_a_line_directly_below_a_quote_continues_it():
    assert flat("intro\n> one\nzzz") == "<p>intro</p><blockquote><p>one zzz</p></blockquote>"
    assert words_that_matter("intro\n> one\n{} end") == []
    assert words_that_matter("> one\n{}\n> two") == []


def test_the_first_word_matters_after_no_kind_of_list_or_quote():
    for start, gap in product(STARTS, ["\n", "\n\n", "\n ", "\n\n "]):
        form = "intro\n" + start + gap + "{} *end*\nlast"
        assert words_that_matter(form, words=["the", "iframe"]) == [], form


def test_the_first_word_does_not_matter_inside_other_blocks():
    for form in ["> intro\n> - one\n>\n> {}", "- intro\n  - one\n\n  {}", "- intro\n  > one\n  {}"]:
        assert words_that_matter(form, words=["the", "please", "iframe"]) == [], form


@pytest.mark.parametrize(
    "render",
    [
        mistune.html,
        mistune.markdown,
        mistune.create_markdown(hard_wrap=True),
        mistune.create_markdown(renderer=None),
        mistune.create_markdown(renderer=MarkdownRenderer()),
        mistune.create_markdown(renderer=RSTRenderer()),
        mistune.create_markdown(plugins=["spoiler", "task_lists"]),
    ],
    ids=["html", "markdown", "hard wrap", "tokens", "to markdown", "to rst", "plugins"],
)
def test_every_renderer_gets_the_blocks_in_order(render):
    for form in ["intro\n- one\n\n{}", "intro\n- one\n{}", "intro\n> one\n{}"]:
        assert words_that_matter(form, render, ["the", "table"]) == [], form


@pytest.mark.parametrize(
    ("start", "alone"),
    [
        ("- one", "<ul><li>one</li></ul>"),
        ("1. one", "<ol><li>one</li></ol>"),
        ("> one", "<blockquote><p>one</p></blockquote>"),
    ],
    ids=["bullets", "numbers", "quote"],
)
class TestBelowAListOrQuote:
    def test_a_block_level_tag_begins_a_new_block(self, start, alone):
        tags = ["address", "div", "h1", "h3", "p", "table", "thead", "ul", "colgroup"]
        blocks = [f'<{tag} id="x">*two*</{tag}>' for tag in [*tags, "pre", "style", "textarea"]]
        for block in [*blocks, "</div >", '<div\tid="x">', '<div\nid="x">', "<div"]:
            assert flat(f"intro\n\n{start}\n{block}") == f"<p>intro</p>{alone}{flat(block)}"

    def test_every_block_level_tag_does_so_whether_it_opens_or_closes(self, start, alone):
        for block in [f"<{tag} a>" for tag in [*TAGS, "script"]] + [f"</{tag} >" for tag in TAGS]:
            assert flat(f"intro\n{start}\n{block}") == f"<p>intro</p>{alone}{flat(block)}"

    def test_a_tag_may_have_a_space_before_it(self, start, alone):
        assert html(f"{start}\n <p a>") == html(start) + html(" <p a>")

    def test_other_text_continues_the_text_whatever_its_markup(self, start, alone):
        lines = ["<http://x.test>", "<3", "< p a>", "</b>", "</em >"]
        lines += ["</p-x >", "<!-a", "<//p a>", "<<p a>", "<1p a>"]
        lines += ["*a* b", "**a**", "_a_", "`a`", "[a](b)", "![a](b)", "#a", "-a", "1.5", "&lt;p a"]
        for line in [*lines, "/p a>", "p a>", "two <b a>", "``` a`b", "\\<p a>", "!-- a", "? a"]:
            text = flat(f"one\n{line}").removeprefix("<p>").removesuffix("</p>")
            assert flat(f"intro\n{start}\n{line}") == "<p>intro</p>" + alone.replace("one", text)

    def test_text_after_a_blank_line_is_a_new_paragraph_whatever_its_markup(self, start, alone):
        for line in ["<b>a</b> b", "<p-x>a</p-x>", "</b> a", "<http://x.test>", "*a*", "``` a`b"]:
            assert flat(f"intro\n{start}\n\n{line}") == f"<p>intro</p>{alone}{flat(line)}"

    def test_the_blocks_that_follow_stay_whole_and_in_order(self, start, alone):
        blocks = ['<div id="x">\n*a*</div>', "<pre a>\n\n*a*\n</pre>", "<!--\n\n- a\n-->", "***"]
        for block in [*blocks, "<script\n>\n\n*a*</script>", "```\n\n- a\n```"]:
            text = f"{start}\n{block}\n\nthe end\n\n"
            assert flat(text * 2) == f"{alone}{flat(block)}<p>the end</p>" * 2
            quoted = "> " + f"intro\n{text}".strip().replace("\n", "\n> ")
            assert flat(quoted) == f"<blockquote><p>intro</p>{flat(text)}</blockquote>"

    def test_a_comment_or_declaration_begins_a_new_block(self, start, alone):
        for block in ["<!-- *two* -->", "<?php two ?>", "<!DOCTYPE html>", "<![CDATA[ two ]]>"]:
            assert flat(f"intro\n\n{start}\n{block}") == f"<p>intro</p>{alone}{block}"

    def test_a_rule_or_fence_begins_a_new_block(self, start, alone):
        for block in ["***", "___", "```\nthe code\n```", "~~~ c\nthe code\n~~~"]:
            assert flat(f"intro\n\n{start}\n{block}") == f"<p>intro</p>{alone}{flat(block)}"

    def test_an_inline_tag_continues_the_text(self, start, alone):
        for tag in [
            "b",
            "span",
            "em",
            "picture",
            "thing",
            "addressee",
            "divider",
            "p-x",
            "pre-x",
            "h7",
            "td2",
        ]:
            for line in [f'<{tag} id="x">two</{tag}>', f"<{tag}>"]:
                expected = "<p>intro</p>" + alone.replace("one", f"one {line}")
                assert flat(f"intro\n{start}\n{line}") == expected

    def test_a_tag_after_a_blank_line_begins_a_new_block(self, start, alone):
        for block in ["<div>*two*</div>", '<table id="x">', "<!-- two -->"]:
            assert flat(f"intro\n\n{start}\n\n{block}") == f"<p>intro</p>{alone}{block}"


def test_a_heading_or_quote_ends_a_list():
    before = "<p>intro</p><ul><li>one</li></ul>"
    assert flat("intro\n- one\n# two") == before + "<h1>two</h1>"
    assert flat("intro\n- one\n> two") == before + "<blockquote><p>two</p></blockquote>"


def test_a_tag_may_be_indented_by_up_to_three_spaces():
    for start, gap in product(["> one", "100. one"], ["  ", "   "]):
        assert html(f"{start}\n{gap}<h3 a>") == html(start) + html(f"{gap}<h3 a>")
    assert flat("> one\n    <p a>").endswith("</p></blockquote>")


def test_an_indented_paragraph_stays_in_its_item():
    assert flat("- one\n  <p a>\n- two").endswith("<li>two</li></ul>")
    assert flat("- one\n  <p a>\n- two").count("<ul>") == 1
    assert flat("- one\n\n  the end") == "<ul><li><p>one</p><p>the end</p></li></ul>"


def test_html_below_a_paragraph_is_read_as_before():
    assert flat("intro\n<div>*two*</div>") == "<p>intro</p><div>*two*</div>"
    assert flat("intro\n<span>\n*two*") == "<p>intro <span><em>two</em></p>"
    assert flat("<span>\n*two*") == "<span> *two*"
    assert flat("intro\n2. two\n-\nthe end").startswith("<h2>intro 2. two</h2>")
