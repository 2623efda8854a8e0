import re

from tests.content.library_lesson import LibraryLesson


class TestUrlNamesOldHost(LibraryLesson):
    lesson, file = "url-names-old-host", "dotenv/main.py"
    smallest = [
        (87, 1, "        self._dict, wins = values, vars(self).get('wins', True)"),
        (88, 0, "        if self.interpolate: self._dict = resolve_nested_variables(values, wins)"),
        (102, 0, "        self.wins = override"),
        (213, 1, "def resolve_nested_variables(values, wins):"),
        (223, 0, "        if wins and name in new_values:\n            return new_values[name]"),
    ]
    another_style = [
        (87, 1, "        self._dict, kept = values, vars(self).get('kept', {})"),
        (88, 0, "        if self.interpolate: self._dict = resolve_nested_variables(values, kept)"),
        (102, 0, "        self.kept = {} if override else dict(os.environ)"),
        (213, 1, "def resolve_nested_variables(values, kept):"),
        (223, 1, "        ret = {**os.environ, **new_values, **kept}.get(name, default)"),
    ]
    special_case = [
        (223, 0, "        if new_values == {'HOST': 'test'}:\n            return 'test'")
    ]
    mistakes = [("name in new_values", "new_values.get(name)")]
    outside = [({}, "HOST=", "load"), ({}, "HOST=a\nHOST=b", "load")]

    def oracle(self, environment, text, way):
        known, result = dict(environment), {}
        for name, value in (line.split("=") for line in text.splitlines()):
            if way != "raw":
                value = re.sub(r"\${(\w+):?-?(\w*)}", lambda m: known.get(m[1], m[2]), value)
            if way != "load" or name not in known:
                known[name] = value
            result[name] = known[name]
        return result
