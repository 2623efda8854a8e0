from tests.content.library_lesson import LibraryLesson


class TestSettingsComeBack(LibraryLesson):
    lesson, file = "settings-come-back", "tomlkit/container.py"
    smallest = [
        (
            860,
            4,
            """\
            for piece in self._tables[::-1]:
                if key in piece:
                    del piece[key]
                    if len(piece) == 0 and self._tables[1:]:
                        self._remove_table(piece)""",
        )
    ]
    another_style = [
        (817, 1, "                    self._tables_map.setdefault(k, {})[table_idx] = item"),
        (838, 1, "            *_, table = self._tables_map[key].values()"),
        (
            860,
            4,
            """\
            for piece in self._tables_map[key].values():
                piece.remove(key)
                if len(piece) == 0 and self._tables[1:]:
                    self._remove_table(piece)""",
        ),
    ]
    special_case = [
        (
            860,
            0,
            """\
            if key == "lint" and self._tables_map[key] and key in self._tables[0]:
                del self._tables[0][key]""",
        )
    ]
    mistakes = [("if key in piece:", "for key in [one for one in piece if one.startswith(key)]:")]
    outside = [(["tool.on", "tool.test"], "delete", "on"), (["tool.lint"], "delete", "lint")]

    def oracle(self, headings, action, name):
        return [heading for heading in headings if heading.split(".")[:2] != ["tool", name]]
