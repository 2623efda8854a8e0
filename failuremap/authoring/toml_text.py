"""Writing a lesson's TOML files: plain tables, and a version as edits of the fixed one."""

import json
import re
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher

from failuremap.model import Program


def table(values: Mapping[str, object], name: str = "") -> str:
    def written(value: object) -> str:
        if isinstance(value, list):
            line = f"[{', '.join(map(_toml, value))}]"
            items = "".join(f"    {_toml(item)},\n" for item in value)
            return line if len(line) < 110 else f"[\n{items}]"
        return _toml(value) if isinstance(value, str) else str(value)

    lines = (f"{key} = {written(value)}\n" for key, value in values.items())
    return f"[{name}]\n" * bool(name) + "".join(lines)


def edit_tables(role: str, fixed: Program, other: Program) -> Iterator[str]:
    for name in fixed.files_unlike(other):
        head = f"[[{role}]]\n" + ("" if fixed.is_cell else f"file = {_toml(name)}\n")
        if fixed.files.get(name) and name in other.files:
            for old, new in _edits(fixed.files[name], other.files[name]):
                yield f"{head}old = {_toml(old)}\nnew = {_toml(new)}\n"
        else:
            yield f"{head}whole = true\nnew = {_toml(other.files.get(name, ''))}\n"


def _edits(source: str, wanted: str) -> Iterator[tuple[str, str]]:
    """From the last change to the first, each with enough lines around it to be unique."""
    lines, target = (re.findall(r".*\n|.+", text) for text in (source, wanted))
    changes = SequenceMatcher(None, lines, target, autojunk=False).get_opcodes()
    for tag, start, end, new_start, new_end in reversed(changes):
        if tag == "equal":
            continue
        first, last = start, end
        while not _is_unique("".join(lines[first:last]), "".join(lines)):
            first, last = max(first - 1, 0), min(last + 1, len(lines))
        old = "".join(lines[first:last])
        new = "".join([*lines[first:start], *target[new_start:new_end], *lines[end:last]])
        lines[start:end] = target[new_start:new_end]
        yield old, new


def _is_unique(part: str, whole: str) -> bool:
    if part == whole:
        return True
    part, whole = (re.sub(r"[ \t]+\n", "\n", text) for text in (part, whole))
    return bool(part.strip()) and whole.find(part) == whole.rfind(part)


def _toml(text: str) -> str:
    if "\n" in text and "'''" not in text and text.replace("\n", "").isprintable():
        return f"'''\n{text}'''"
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")
