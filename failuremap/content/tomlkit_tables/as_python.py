def as_python(headings: list[str], action: str, name: str) -> str:
    tool = f"document['tool'][{name!r}]"
    return "\n".join(
        [
            "import tomlkit",
            f"headings = {headings!r}",
            r"document = tomlkit.parse(''.join(f'[{name}]\non = true\n' for name in headings))",
            f"del {tool}" if action == "delete" else f"{tool} = {{'on': False}}",
            "saved = tomlkit.dumps(document)",
            r"[name for name in headings if f'[{name}]\non = true' in saved]",
        ]
    )
