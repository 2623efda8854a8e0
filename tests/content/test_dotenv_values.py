from tests.content.library_lesson import LibraryLesson


class TestSettingGoesMissing(LibraryLesson):
    lesson, file = "setting-goes-missing", "dotenv/parser.py"
    smallest = [
        (172, 0, r"        words = re.compile(r'([^ \r\n]*(?: +[^ #\r\n][^ \r\n]*)*)')"),
        (172, 1, "        part, = reader.read_regex(words)"),
    ]
    another_style = [
        (
            170,
            8,
            """\
    taken = ""
    while reader.peek(1) not in ("", "\\n", "\\r"):
        taken += reader.read(1)
    return taken.partition(" #")[0].rstrip(" ")""",
        )
    ]
    special_case = [
        (175, 0, "        if part == 'Open':\n            return part + reader.read(7)")
    ]
    mistakes = [(" +[", " {1,9}[")]
    outside = [("A=a\nA=b",), ("A=a_b",)]

    def oracle(self, text):
        pairs = (line.split("=", 1) for line in text.splitlines())
        return {name: value.split(" #")[0].rstrip().strip('"') for name, value in pairs}
