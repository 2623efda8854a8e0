import re


def as_python(environment: dict[str, str], text: str, way: str) -> str:
    lines = [
        "import os",
        "from io import StringIO",
        "from unittest.mock import patch",
        "import dotenv",
        f"stream = StringIO({text!r})",
        f"with patch.dict(os.environ, {environment!r}, clear=True):",
    ]
    if way in ("values", "raw"):
        option = ", interpolate=False" * (way == "raw")
        lines.append(f"    values = dotenv.dotenv_values(stream=stream{option})")
    else:
        option = ", override=True" * (way == "override")
        names = re.findall("([A-Z]+)=", text)
        values = f"{{name: os.environ[name] for name in {names!r}}}"
        lines.append(f"    dotenv.load_dotenv(stream=stream{option})")
        lines.append(f"    values = {values if environment.keys() - names else 'dict(os.environ)'}")
    return "\n".join([*lines, "values"])
