Key = tuple[object, ...]


def field_key(field: str) -> Key:
    if field.isdigit():
        return (0, int(field))
    return (1, field)


def version_key(version: str) -> Key:
    name = version.split("+")[0]
    core, _, tag = name.partition("-")
    numbers = [int(part) for part in core.split(".")]
    fields = [field_key(field) for field in tag.split(".")]
    return (numbers, tag == "", fields)


def solve(a: str, b: str) -> int:
    left = version_key(a)
    right = version_key(b)
    if left < right:
        return -1
    if left > right:
        return 1
    return 0
