from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

MINUTE = timedelta(minutes=1)
DAY = timedelta(days=1)


def read_stamp(stamp: str) -> datetime:
    return datetime.fromisoformat(stamp)


def next_midnight(moment: datetime, zone: ZoneInfo) -> datetime:
    tomorrow = moment.astimezone(zone).date() + DAY
    return datetime.combine(tomorrow, time(), zone).astimezone(UTC)


def minutes_between(start: datetime, end: datetime) -> int:
    return (end - start) // MINUTE


def solve(clock_in: str, clock_out: str, place: str) -> dict[str, int]:
    zone = ZoneInfo(place)
    start = read_stamp(clock_in)
    end = read_stamp(clock_out)
    worked = {}
    while start < end:
        stop = min(end, next_midnight(start, zone))
        day = start.astimezone(zone).date().isoformat()
        worked[day] = minutes_between(start, stop)
        start = stop
    return worked
