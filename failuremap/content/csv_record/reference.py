SPECIAL = [",", '"', "\n", "\r"]


def write_field(field: str) -> str:
    if any(mark in field for mark in SPECIAL):
        inside = field.replace('"', '""')
        return '"' + inside + '"'
    return field


def solve(rows: list[list[str]]) -> list[str]:
    records = []
    for row in rows:
        record = ",".join(map(write_field, row))
        records.append(record or '""')
    return records
