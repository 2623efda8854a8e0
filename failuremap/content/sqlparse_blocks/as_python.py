def as_python(script: str) -> str:
    return f"import sqlparse\nsqlparse.split({script!r})"
