from calendar import monthrange
from datetime import date


def add_months(origin: date, months: int) -> date:
    year = origin.year
    month = origin.month + months
    while month > 12:
        month -= 12
        year += 1
    last_day = monthrange(year, month)[1]
    day = min(origin.day, last_day)
    return date(year, month, day)


def solve(start: str, every: int, count: int) -> list[str]:
    first = date.fromisoformat(start)
    schedule = []
    for number in range(1, count + 1):
        due = add_months(first, number * every)
        schedule.append(due.isoformat())
    return schedule
