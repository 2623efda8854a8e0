def as_python(requirement: str, version: str) -> str:
    return (
        "from packaging.specifiers import SpecifierSet\n"
        f"{version!r} in SpecifierSet({requirement!r})"
    )
