def as_python(old: dict[str, object], new: dict[str, object]) -> str:
    return (
        f"import jsonpatch\nold = {old!r}\nnew = {new!r}\n"
        "changes = jsonpatch.make_patch(old, new)\n"
        "[changes.apply(old), len(changes.patch)]"
    )
