import re

from tests.content.library_lesson import LibraryLesson


class TestBlockCutApart(LibraryLesson):
    lesson, file = "block-cut-apart", "sqlparse/engine/statement_splitter.py"
    smallest = [
        (
            109,
            2,
            """\
            said = [t.value.upper() for t in self.tokens if not t.is_whitespace]
            if said[:1] == ["BEGIN"] and value == ";" and len(said) <= 3:
                self._begin_depth = 0
            if value == ";" and self.level <= 0 and not self._begin_depth or value == "GO":""",
        )
    ]
    another_style = [
        (
            99,
            0,
            """\
            before = [t.value.upper() for t in self.tokens if not t.is_whitespace]
            starts = value.upper() in ("SELECT", "INSERT", "UPDATE", "DELETE", "BEGIN")
            if before[-1:] == ["BEGIN"] and starts and not self._is_create:
                self.level += 1""",
        )
    ]
    special_case = [(99, 0, "            self.level += value == 'BEGIN' and not self.tokens")]

    def oracle(self, script):
        statements, start, depth = [], 0, 0
        for found in re.finditer(r"(?i)'[^']*'|begin(?=\s+(?:sel|del|upd|ins|beg))|end|;", script):
            depth += {"begin": 1, "end": -1}.get(found[0].lower(), 0)
            if found[0] == ";" and not depth:
                statements.append(script[start : found.end()].strip())
                start = found.end()
        return statements
