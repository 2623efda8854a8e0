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
        (
            102,
            0,
            """\
        for name, text in self.parse():
            if override or name not in os.environ:
                os.environ[name] = resolve_nested_variables({name: text})[name]
        return True""",
        ),
        (223, 1, "        ret = {**os.environ, **new_values}.get(name, default)"),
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
