from typing import Any


def observe(program: Any, cells: list[Any], floatfmt: str) -> list[str]:
    table = program.tabulate([[cell] for cell in cells], tablefmt="plain", floatfmt=floatfmt)
    return list(table.split("\n"))
