import re

from tests.content.library_lesson import LibraryLesson


class TestQueryTurnsSlow(LibraryLesson):
    lesson, file = "query-turns-slow", "sqlparse/filters/others.py"
    smallest = [
        (
            20,
            1,
            """\
            for at, one in enumerate(tlist.tokens):
                is_comment = isinstance(one, sql.Comment) or one.ttype in T.Comment
                if is_comment and str(one)[2:3] != "+":
                    return at, one
            return None, None""",
        )
    ]
    another_style = [
        (
            20,
            1,
            """\
            def is_plain(one):
                if isinstance(one, sql.Comment):
                    return not any(leaf.ttype[-1] == "Hint" for leaf in one.flatten())
                return one.ttype in (T.Comment.Single, T.Comment.Multiline)

            found = [pair for pair in enumerate(tlist.tokens) if is_plain(pair[1])]
            return found[0] if found else (None, None)""",
        )
    ]
    special_case = [(54, 0, "        if 'FAST' in str(stmt):\n            return stmt")]
    mistakes = [('str(one)[2:3] != "+"', '(str(one)[2:3] != "+" or "*/\\n" in str(one))')]
    outside = [("SELECT /*+ FAST */ /* old */ a",), ("SELECT a GO b",)]

    def oracle(self, query):
        return " ".join(re.sub(r"/\* .*?\*/|-- .*", " ", query).split())
