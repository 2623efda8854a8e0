def as_python(cells: list[object], floatfmt: str) -> str:
    return (
        f"from tabulate import tabulate\nrows = {[[cell] for cell in cells]!r}\n"
        f"tabulate(rows, tablefmt='plain', floatfmt={floatfmt!r}).split('\\n')"
    )
