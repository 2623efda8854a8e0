from calendar import Calendar, month_abbr, month_name, monthrange
from datetime import date

from failuremap.picture import Cell, Grid

WEEKDAYS = ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"]


def draw(start: str, every: int, count: int) -> Grid:
    first = date.fromisoformat(start)
    rows = [
        [Cell(f"{month_name[first.month]} {first.year}", "label", span=7)],
        [Cell(name, "label") for name in WEEKDAYS],
    ]
    for week in Calendar().monthdayscalendar(first.year, first.month):
        rows.append([Cell(str(n), marked=n == first.day) if n else Cell("", "blank") for n in week])
    if not count:
        return Grid(rows, "Framed: the start. No due dates are asked for.")

    shown = min(count, len(rows) - 1)
    rows[0] += [Cell("", "blank"), Cell("Due in", "label", span=5)]
    for number in range(1, shown + 1):
        year, index = divmod(first.year * 12 + first.month - 1 + number * every, 12)
        text = f"{month_abbr[index + 1]} {year}, {monthrange(year, index + 1)[1]} days"
        rows[number] += [Cell("", "blank"), Cell(text, "blue", span=5)]
    rest = f" (the first {shown} of {count})" if shown < count else ""
    return Grid(rows, f"Framed: the start. Blue: each month with a due date, and its length{rest}.")
