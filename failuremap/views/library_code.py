"""Keeping a library's code out of what a notebook saves, since notebooks get passed on."""

import re
from typing import Any, TypeVar

from failuremap.core import html as h
from failuremap.core.names import SNIPPET_FILE
from failuremap.model import Family

Widget = TypeVar("Widget", bound=Any)

_FRAME = re.compile(r'<div [^>]*class="highlight"[^>]*>')
_DIV = re.compile(r"<(/?)div\b")
_WITHHELD = h.paragraph(h.faint("The library's code is not saved here. Run the cell to see it."))


def without_listings(html: str) -> str:
    """Text is escaped, so every tag in a view is one of ours."""
    while frame := _FRAME.search(html):
        depth = 0
        for tag in _DIV.finditer(html, frame.start()):
            depth += -1 if tag[1] else 1
            if depth == 0:
                break
        html = html[: frame.start()] + str(_WITHHELD) + html[html.index(">", tag.end()) + 1 :]
    return html


def without_source(traceback: str) -> str:
    """Where each call was made, without the library's line that made it."""
    return re.sub(rf"(?m)^(?!.*{SNIPPET_FILE})(  \S.*, in .*\n)    .*\n", r"\1", traceback)


def saved_without_code(widget: Widget, family: Family) -> Widget:
    """The live widget is left as it is: a notebook does not save it."""
    if not family.origin:
        return widget
    whole = widget._repr_mimebundle_

    def withheld(**options: Any) -> Any:
        bundle = whole(**options)
        data = bundle[0] if isinstance(bundle, tuple) else bundle
        data["text/html"] = without_source(without_listings(data["text/html"]))
        return bundle

    vars(widget)["_repr_mimebundle_"] = withheld
    return widget
