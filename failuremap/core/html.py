"""Building blocks. Text is escaped unless it is already `Markup`.

Styles are inline, with translucent backgrounds and inherited text colour: that is what survives in
an untrusted notebook and reads well in both themes. Sizes follow JupyterLab's, and so its
Presentation Mode; an untrusted notebook drops those, and the text then inherits its size.
"""

import html
import re
from collections.abc import Iterable

from markdown_it import MarkdownIt
from markupsafe import Markup

GREEN, RED, AMBER, BLUE, GREY = "46,160,67", "248,81,73", "227,160,8", "56,139,253", "128,128,128"
RULE = f"1px solid rgba({GREY},.35)"
MONO = (
    "font-family:monospace;font-size:var(--jp-code-font-size,.93em);"
    "white-space:pre-wrap;overflow-wrap:anywhere"
)
EM_A_LETTER = 0.605
EMPTY = Markup()

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")


def tint(colour: str, strength: float = 0.14) -> str:
    return f"background-color:rgba({colour},{strength})"


def letters(count: int) -> str:
    """The width of so much code. An untrusted notebook drops lengths in `ch`."""
    return f"{count * EM_A_LETTER:.1f}em"


def join(parts: Iterable[str]) -> Markup:
    return Markup("".join(p if isinstance(p, Markup) else html.escape(p, False) for p in parts))


def tag(name: str, /, *children: str, **attributes: str) -> Markup:
    written = "".join(f' {k.rstrip("_")}="{html.escape(v)}"' for k, v in attributes.items() if v)
    return Markup(f"<{name}{written}>{join(children)}</{name}>")


def page(*children: str) -> Markup:
    """The outermost element of a view. Its classes keep MathJax away from dollar signs."""
    style = "font-size:var(--jp-content-font-size1,1em);line-height:1.5;text-align:left"
    return tag("div", *children, style=style, class_="mathjax_ignore tex2jax_ignore")


def paragraph(*children: str) -> Markup:
    return tag("div", *children, style="margin:6px 0") if any(children) else EMPTY


def strong(text: str) -> Markup:
    return tag("b", text)


def faint(*children: str) -> Markup:
    return tag("span", *children, style="opacity:.75")


def mono(*children: str) -> Markup:
    return tag("span", *children, style=MONO)


def with_code(text: str) -> Markup:
    """A sentence in which backticks, and nothing else, are markup."""
    parts = re.split(r"`([^`]+)`", text)
    style = f"{tint(GREY, 0.18)};font-size:.93em;padding:0 .2em;border-radius:3px"
    return join(tag("code", p, style=style) if index % 2 else p for index, p in enumerate(parts))


def markdown(text: str) -> Markup:
    return Markup(_MARKDOWN.render(text))


def box(colour: str, *children: str) -> Markup:
    edge = f"border-left:4px solid rgb({colour});border-radius:6px"
    style = f"{edge};{tint(colour, 0.08)};padding:4px 14px;margin:6px 0"
    return tag("div", *children, style=style)


def folded(summary: str, *children: str) -> Markup:
    return tag("details", tag("summary", summary, style="cursor:pointer"), *children)


def cell(*children: str, name: str = "td", style: str = "", span: int = 1) -> Markup:
    base = f"text-align:left;vertical-align:top;padding:4px 8px;border-bottom:{RULE};max-width:none"
    return tag(name, *children, style=f"{base};{style}".rstrip(";"), colspan=str(span) * (span > 1))


def table(rows: Iterable[Iterable[Markup]], style: str = "width:100%;table-layout:fixed") -> Markup:
    body = (tag("tr", *row, style="background-color:transparent") for row in rows)
    return tag("table", *body, style=f"border-collapse:collapse;margin:6px 0;font-size:1em;{style}")


def link(text: str, target: str) -> Markup:
    if target.startswith(("https://", "http://")):
        return tag("a", text, href=target, target="_blank", rel="noopener")
    return tag("a", text, href=target)


class Static:
    """A view without controls."""

    def __init__(self, content: Markup, text: str) -> None:
        self._content, self._text = content, text

    def _repr_html_(self) -> str:
        return str(page(self._content))

    def __repr__(self) -> str:
        return self._text
