from io import StringIO
from typing import Any


def observe(program: Any, text: str) -> dict[str, str]:
    return dict(program.dotenv_values(stream=StringIO(text)))
