import tomllib
from typing import Any


def observe(program: Any, headings: list[str], action: str, name: str) -> list[str]:
    document = program.parse("".join(f"[{heading}]\non = true\n" for heading in headings))
    if action == "delete":
        del document["tool"][name]
    else:
        document["tool"][name] = {"on": False}
    saved = tomllib.loads(program.dumps(document))
    return [heading for heading in headings if is_on(saved, heading)]


def is_on(table: dict[str, Any], heading: str) -> bool:
    for key in heading.split("."):
        table = table.get(key, {})
    return table.get("on") is True
