from calendar import Calendar, month_name
from datetime import date

from failuremap.picture import Cell, Grid

WEEKDAYS = ["Su", "Mo", "Tu", "We", "Th", "Fr", "Sa"]
SUNDAY = 6


def draw(schedule: str, when: str) -> Grid:
    today = date.fromisoformat(when)
    rows = [
        [Cell(f"{month_name[today.month]} {today.year}", "label", span=7)],
        [Cell(name, "label") for name in WEEKDAYS],
    ]
    for week in Calendar(SUNDAY).monthdayscalendar(today.year, today.month):
        rows.append([Cell(str(n), marked=n == today.day) if n else Cell("", "blank") for n in week])
    fields = zip(["day", "month", "weekday"], schedule.split(" "), strict=True)
    for row, (name, text) in zip(rows[2:], fields, strict=False):
        shown = text if len(text) <= 14 else text[:13] + "…"
        row += [Cell(name, "label", span=3), Cell(shown, "blue", span=4)]
    return Grid(rows, "Framed: the date in question. Blue: the three fields of the schedule.")
