"""The debugger's sentences mark code with backticks. A backtick of the user's travels as NUL."""


def literal(text: str) -> str:
    return text.replace("\0", "\\x00").replace("`", "\0")


def as_code(text: str) -> str:
    return f"`{literal(text)}`"


def to_text(sentence: str) -> str:
    return sentence.replace("\0", "`")
