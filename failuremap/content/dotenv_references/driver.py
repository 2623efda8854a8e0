import os
import re
from io import StringIO
from typing import Any


def observe(program: Any, environment: dict[str, str], text: str, way: str) -> dict[str, str]:
    before = dict(os.environ)
    for name in re.findall("[A-Z]+", text):
        os.environ.pop(name, None)
    os.environ.update(environment)
    try:
        if way == "values":
            return dict(program.dotenv_values(stream=StringIO(text)))
        if way == "raw":
            return dict(program.dotenv_values(stream=StringIO(text), interpolate=False))
        program.load_dotenv(stream=StringIO(text), override=way == "override")
        return {name: os.environ[name] for name in re.findall("([A-Z]+)=", text)}
    finally:
        for name in os.environ.keys() - before.keys():
            del os.environ[name]
        os.environ.update(before)
