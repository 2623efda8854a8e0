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
    mistakes = [
        ("len(said) <= 3", "(len(said) <= 3 or 'WORK' in said)"),
        ("len(said) <= 3", "len(said) <= 3 and len(self.tokens) <= 6"),
    ]
    outside = [
        ("BEGIN SELECT CASE WHEN a THEN 1 END; SELECT 2; END;",),
        ("CREATE PROCEDURE p() BEGIN SELECT a FOR UPDATE; END; SELECT 1;",),
        ("BEGIN SELECT 1e5end; SELECT 2; END;",),
    ]

    def oracle(self, script):
        statements, start, depth = [], 0, 0
        marks = r"(?i)'[^']*'|\bbegin(?=\s+(?:sel|del|upd|ins|beg))|\bend\b|;"
        for found in re.finditer(marks, script):
            depth += {"begin": 1, "end": -1}.get(found[0].lower(), 0)
            if found[0] == ";" and not depth:
                statements.append(script[start : found.end()].strip())
                start = found.end()
        return statements
