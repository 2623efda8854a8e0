import re

from tests.content.library_lesson import LibraryLesson


class TestBlockCutApart(LibraryLesson):
    lesson, file = "block-cut-apart", "sqlparse/engine/statement_splitter.py"
    smallest = [
        (
            109,
            2,
            """\
            if value == ";":
                said = [t for t in self.tokens if not t.is_whitespace and t.ttype not in T.Comment]
                said = [t.value.upper() for t in said]
                modes = "; TRAN TRANSACTION WORK DEFERRED IMMEDIATE EXCLUSIVE".split()
                if said[-2:] == ["BEGIN", ";"] or said[0] == "BEGIN" and said[1] in modes:
                    self._begin_depth = 0
            is_go = ttype is T.Keyword and value.split()[0] == "GO"
            if value == ";" and self.level <= 0 and not self._begin_depth or is_go:""",
        )
    ]
    another_style = [
        (
            99,
            0,
            """\
            said = [t for t in self.tokens if not t.is_whitespace and t.ttype not in T.Comment]
            if said and said[-1].match(T.Keyword, "BEGIN") and not self._is_create:
                modes = "; TRAN TRANSACTION WORK DEFERRED IMMEDIATE EXCLUSIVE".split()
                is_word = ttype not in T.Whitespace and ttype not in T.Comment
                self.level += is_word and value.upper() not in modes""",
        )
    ]
    special_case = [(99, 0, "            self.level += value == 'BEGIN' and not self.tokens")]
    mistakes = [
        ("said[1] in modes", "(said[1] in modes or 'WORK' in said)"),
        ("said[1] in modes", "said[1] in modes and len(self.tokens) <= 6"),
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
