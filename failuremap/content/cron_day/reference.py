from datetime import date


def expand(field: str, low: int, high: int) -> set[int]:
    values: set[int] = set()
    for item in field.split(","):
        span, _, stride = item.partition("/")
        step = int(stride or 1)
        first, last = low, high
        if span != "*":
            ends = span.split("-")
            first, last = int(ends[0]), int(ends[-1])
        values.update(range(first, last + 1, step))
    return values


def solve(schedule: str, when: str) -> bool:
    day_field, month_field, weekday_field = schedule.split(" ")
    days = expand(day_field, 1, 31)
    months = expand(month_field, 1, 12)
    weekdays = {n % 7 for n in expand(weekday_field, 0, 7)}
    today = date.fromisoformat(when)
    if today.month not in months:
        return False
    on_day = today.day in days
    on_weekday = today.isoweekday() % 7 in weekdays
    if day_field.startswith("*") or weekday_field.startswith("*"):
        return on_day and on_weekday
    return on_day or on_weekday
