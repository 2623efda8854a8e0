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
        (647, 0, "        value = value, type(value)"),
        (659, 0, "        value = value, type(value)"),
        (
            820,
            1,
            """\
        kinds = {(type(one) is bool, type(one) is float) for one in (src, dst)}
        if len(kinds) == 1 and src == dst and not isinstance(src, MutableMapping):""",
        ),
    ]
    another_style = [
        (647, 0, "        value = type(value).__name__, value"),
        (659, 0, "        value = type(value).__name__, value"),
        (
            820,
            1,
            """\
        if isinstance(src, (int, float)) and repr(src) != repr(dst):
            self._item_replaced(path, key, item=dst)
        elif not isinstance(dst, MutableMapping) and dst == src:""",
        ),
    ]
    special_case = [(820, 1, "        if src == dst and 'True' not in repr(dst):")]
    mistakes = [
        ("value = value, type(value)", "value = str(value)"),
        ("value, type(value)", "repr(sorted(value) if type(value) is list else value)"),
        ("src == dst", "repr(src).lower() == repr(dst).lower()"),
    ]
    outside = [({"a": 0.0}, {"b": -0.0}), ({"a": float("nan")}, {})]

    def oracle(self, old, new):
        before, after = dict(leaves(old)), dict(leaves(new))
        changed = sum(before[path] != after[path] for path in before.keys() & after.keys())
        gone = Counter(before[path] for path in before.keys() - after.keys())
        come = Counter(after[path] for path in after.keys() - before.keys())
        return [json.loads(json.dumps(new, sort_keys=True)), changed + (gone | come).total()]
