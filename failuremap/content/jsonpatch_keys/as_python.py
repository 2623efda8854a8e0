def as_python(old: list[object], new: list[object]) -> str:
    return (
        f"import jsonpatch\nold = {old!r}\nnew = {new!r}\njsonpatch.make_patch(old, new).apply(old)"
    )
