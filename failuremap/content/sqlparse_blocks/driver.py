from typing import Any

import sqlparse

# The first call builds the lexer. Made here, it does not force a reload after every case.
sqlparse.split("")


def observe(program: Any, script: str) -> list[str]:
    return list(program.split(script))
