"""The debugger's sentences mark code with backticks. A backtick of the user's travels as NUL."""

from markupsafe import Markup

from failuremap.core import html as h


def literal(text: str) -> str:
    return text.replace("\0", "\\x00").replace("`", "\0")


def as_code(text: str) -> str:
    return f"`{literal(text)}`"


def to_text(sentence: str) -> str:
    return sentence.replace("\0", "`")


def to_html(sentence: str) -> Markup:
    return Markup(to_text(h.with_code(sentence)))
