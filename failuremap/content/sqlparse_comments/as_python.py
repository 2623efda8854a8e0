def as_python(query: str) -> str:
    return (
        f"import sqlparse\nquery = {query!r}\n"
        "' '.join(sqlparse.format(query, strip_comments=True).split())"
    )
