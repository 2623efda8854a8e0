"""A recording is a sequence of events: plain tuples that marshal and JSON both carry.

Files, functions and steps are each numbered from 0, in order of appearance. A change comes before
the first step that sees it. Every prefix of a recording is a recording.

    ("file", name, source, spans)       spans: (first, last) line of each longer statement
    ("function", file, name, parameters)
    ("call", number, parent, function, scope, globals, line, resumed, lane)
                                        parent is -1 at the top; the calls that resume one
                                        generator share its scope; lane names a thread or task
    ("name", scope, name, value)        value is None once the name is gone
    ("object", number, kind, type name)
    ("items", object, start, removed, values)       a splice of the object's items
    ("step", call, line, kind, value)
    ("unwound", call)                   the call ended without a result
    ("output", stream, text, call)      a log's stream is its level; call may be None
    ("failed", error)                   the run has failed with this error
    ("note", text)                      something was not recorded, or is not as shown
    ("skipped", count)                  so many steps came first, and are not kept
    ("cut", reason)                     the steps stop here, though the run went on

A value is an object's number, or the text of something that has no parts.

A step's kind is "line" (about to run), "return", "yield", "wait" (an await that suspends) or
"raise", whose value is the error's name and message.

An object's kind says what its items are: "list", "tuple" and "set" hold values; "dict" holds keys
and values in turn; "object" and its immutable twin "record" hold names and values in turn;
"table" holds a caption and then rows of cells between tabs; "opaque" holds nothing. In a long
container, the item GAP + count stands for those left out (twice, where items come in pairs).
Without a count, it stands for fields that are not shown.
"""

from collections.abc import Sequence
from typing import Any

Event = tuple[Any, ...]
Value = int | str

GAP = "…"


def why_cut(recording: Sequence[Event]) -> str:
    """A sentence, or nothing if the recorder did not stop early."""
    cuts = [event[1] for event in recording if event[0] == "cut"]
    return f"The trace stops early: {cuts[0]}." if cuts else ""
