from calendar import month_abbr
from datetime import date, timedelta

from failuremap.picture import Cell, Grid

WEEKDAYS = ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"]


def draw(when: str) -> Grid:
    chosen = date.fromisoformat(when)
    first = chosen - timedelta(weeks=2, days=chosen.weekday())
    days = [first + timedelta(days=offset) for offset in range(35)]

    def name(day: date) -> str:
        return f"{month_abbr[day.month]} {day.year}"

    def box(day: date) -> Cell:
        return Cell(str(day.day), "plain" if day.month == chosen.month else "blue", day == chosen)

    rows = [[Cell(weekday, "label") for weekday in WEEKDAYS]]
    rows += [[box(day) for day in days[monday : monday + 7]] for monday in range(0, 35, 7)]
    others = dict.fromkeys(name(day) for day in days if day.month != chosen.month)
    return Grid(rows, f"Framed: {chosen.day} {name(chosen)}. Blue: {' and '.join(others)}.")
