from typing import Any

import sqlparse

# The first call builds the lexer. Made here, it does not force a reload after every case.
sqlparse.split("")


def observe(program: Any, query: str) -> str:
    return " ".join(program.format(query, strip_comments=True).split())
