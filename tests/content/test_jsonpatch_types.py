import json
from collections import Counter

from tests.content.library_lesson import LibraryLesson


def leaves(document, path=()):
    for key, value in document.items():
        if isinstance(value, dict):
            yield from leaves(value, (*path, key))
        else:
            yield (*path, key), repr(value)


class TestSwitchNeverSyncs(LibraryLesson):
    lesson, file = "switch-never-syncs", "jsonpatch.py"
    smallest = [
        (647, 0, "        value = repr(value)"),
        (659, 0, "        value = repr(value)"),
        (820, 1, "        if repr(src) == repr(dst):"),
    ]
    another_style = [
        (647, 0, "        value = type(value).__name__, value"),
        (659, 0, "        value = type(value).__name__, value"),
        (820, 1, "        if type(src) is type(dst) is not dict and src == dst:"),
    ]
    special_case = [(820, 1, "        if src == dst and 'True' not in repr(dst):")]
    mistakes = [
        ("value = repr(value)", "value = str(value)"),
        ("value = repr(value)", "value = repr(sorted(value) if type(value) is list else value)"),
        ("repr(src) == repr(dst)", "repr(src).lower() == repr(dst).lower()"),
    ]
    outside = [({"a": 0.0}, {"b": -0.0}), ({"a": float("nan")}, {})]

    def oracle(self, old, new):
        before, after = dict(leaves(old)), dict(leaves(new))
        changed = sum(before[path] != after[path] for path in before.keys() & after.keys())
        gone = Counter(before[path] for path in before.keys() - after.keys())
        come = Counter(after[path] for path in after.keys() - before.keys())
        return [json.loads(json.dumps(new, sort_keys=True)), changed + (gone | come).total()]
