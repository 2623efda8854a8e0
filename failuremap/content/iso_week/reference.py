from datetime import date, timedelta


def midweek(day: date) -> date:
    return day + timedelta(days=3 - day.weekday())


def week_number(day: date) -> int:
    thursday = midweek(day)
    elapsed = thursday - thursday.replace(month=1, day=1)
    return elapsed.days // 7 + 1


def solve(when: str) -> str:
    day = date.fromisoformat(when)
    year = midweek(day).year
    week = week_number(day)
    return f"{year}-W{week:02}"
