def as_python(text: str) -> str:
    return (
        "from io import StringIO\n"
        "from dotenv import dotenv_values\n"
        f"dotenv_values(stream=StringIO({text!r}))"
    )
