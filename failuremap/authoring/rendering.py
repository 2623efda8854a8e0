"""What would go wrong when Jupyter shows a lesson's Markdown."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

from failuremap.core.text import shorten
from failuremap.model import Family
from failuremap.model.images import images_of

_MARKDOWN = MarkdownIt("commonmark").enable("table")
_PAIR = re.compile(r"\$\$.+?\$\$|\$([^$]+)\$", re.DOTALL)
# TeX's own signs, with no space inside the dollars, show that mathematics was meant.
_MEANT = re.compile(r"(?=.*(\\[a-zA-Z]|\^|_\{))\S(.*\S)?")


def rendering_complaints(family: Family) -> Iterator[str]:
    # Only these become a notebook's text cell. The views keep mathematics away from the others.
    cells = {
        "lesson.md": f"{family.symptom}\n\n{family.primer}",
        "contract.md": family.contract.text,
    }
    for file, text in cells.items():
        for passage in mathematics_in(text):
            yield (
                f"In {file}, Jupyter would show {shorten(passage, 60)!r} as mathematics. Put "
                r"each amount in backticks, or write \\$ for the sign."
            )
    for path, problem in images_of(family).items():
        if problem:
            yield f"The image {path} {problem}, so no learner would see it. Fix its link or file."


def mathematics_in(text: str) -> Iterator[str]:
    r"""Two dollar signs pair up within a paragraph, even as \$: Markdown drops that backslash."""
    for block in _MARKDOWN.parse(text):
        shown = "".join(map(_as_shown, block.children or ()))
        shown = shown.replace("\\$", "").replace("<span>$</span>", "")
        for pair in _PAIR.finditer(shown):
            if pair[1] and not _MEANT.fullmatch(pair[1]):
                yield pair[0]


def _as_shown(token: Token) -> str:
    if token.type in ("text", "html_inline"):
        return token.content
    return " " if token.type.endswith("break") else ""
