"""The clock and the machine's time zone are both set here, so the real ones play no part."""

import datetime as dt
import time
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from itertools import product
from types import SimpleNamespace

import humanize
import pytest
from dateutil.tz import tzstr
from freezegun import freeze_time
from humanize import naturaldate, naturalday

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
ZONES = [timezone(hours * HOUR) for hours in (-12, -3.5, 0, 5.75, 14)]
AWAY = [-153, -152, -1, 0, 1, 2, 152, 153]
WORDS = {-1: "yesterday", 0: "today", 1: "tomorrow"}


@pytest.fixture
def set_clock(monkeypatch):
    """freezegun's `tz_offset` also moves aware times, so the machine's zone is modelled here."""
    machine, real = SimpleNamespace(), dt.datetime
    with freeze_time("2025-01-01") as frozen, monkeypatch.context() as patches:

        def astimezone(self, tz=None):
            aware = self if self.tzinfo else self.replace(tzinfo=machine.zone)
            return real.astimezone(aware, tz or machine.zone)

        def now(tz=None):
            aware = astimezone(machine.now, tz)
            return aware if tz else aware.replace(tzinfo=None)

        def local(seconds=None):
            seconds = machine.now.timestamp() if seconds is None else seconds
            return real.fromtimestamp(seconds, machine.zone)

        def set_clock(text, machine_hours=0):
            machine.now = dt.datetime.fromisoformat(text).replace(tzinfo=UTC)
            machine.zone = timezone(machine_hours * HOUR)
            frozen.move_to(machine.now)
            return machine.now

        patches.setattr(dt.datetime, "now", staticmethod(now))
        patches.setattr(dt.datetime, "astimezone", astimezone)
        patches.setattr(dt.date, "fromtimestamp", staticmethod(lambda at: local(at).date()))
        patches.setattr(time, "localtime", lambda at=None: local(at).timetuple())
        for kind in dt.date, dt.datetime:
            patches.setattr(kind, "_tz_offset", staticmethod(lambda: machine.zone.utcoffset(None)))
        yield set_clock


def expected(value, today, year=False):
    days = value.toordinal() - today.toordinal()
    return WORDS.get(days) or value.strftime("%b %d %Y" if year and abs(days) > 152 else "%b %d")


def test_this_moment_is_today_in_every_zone_at_every_hour(set_clock):
    for hour, machine, zone in product(range(24), [-8, 0, 9], ZONES):
        value = set_clock(f"2024-12-31 {hour:02}:20", machine).astimezone(zone)
        assert (naturalday(value), naturaldate(value)) == ("today", "today"), (value, machine)


def test_days_begin_at_midnight_in_the_zone_of_the_value(set_clock):
    for clock, machine, zone in product(["00:00", "11:00", "18:15", "23:59"], [-11, 0, 13], ZONES):
        now = set_clock(f"2024-02-29 {clock}", machine).astimezone(zone)
        midnight = now.replace(hour=0, minute=0)
        for days, before in product(range(-1, 3), [0, 1]):
            value = midnight + timedelta(days, microseconds=-before)
            assert naturalday(value) == expected(value, now), (value, now, machine)
            assert naturaldate(value) == expected(value, now), (value, now, machine)


def test_the_year_is_added_by_the_calendar_of_the_value_too(set_clock):
    for clock, machine, zone in product(["01:00", "11:00", "23:00"], [-11, 13], ZONES):
        now = set_clock(f"2025-06-15 {clock}", machine).astimezone(zone)
        for days, hour in product([-365, -153, -152, 30, 152, 153, 365], [0, 23]):
            value = now.replace(hour=hour) + days * DAY
            assert naturaldate(value) == expected(value, now, year=True), (value, now, machine)
            assert naturalday(value) == expected(value, now), (value, now, machine)


class Seasonal(tzinfo):
    """One hour ahead of UTC, and two from 30 March 2025."""

    def dst(self, moment):
        return HOUR * ((moment.month, moment.day, moment.hour) >= (3, 30, 2))

    def utcoffset(self, moment):
        return HOUR + self.dst(moment) if moment else None

    def tzname(self, moment):
        return "Seasonal"


def test_today_follows_the_offset_that_the_zone_has_now(set_clock):
    cases = [("03-29", 30, "tomorrow"), ("03-29", 31, "Mar 31"), ("03-30", 29, "Mar 29")]
    for today, day, words in cases:
        set_clock(f"2025-{today} 22:30")
        value = datetime(2025, 3, day, 12, tzinfo=Seasonal())
        assert (naturalday(value), naturaldate(value)) == (words, words), (today, value)


def test_midnight_is_in_its_place_around_every_change_of_the_clocks(set_clock):
    west, south = tzstr("AAA5BBB,M3.2.0,M11.1.0"), tzstr("AAA-10BBB,M10.1.0,M4.1.0/3")
    for zone, month, day in (west, 3, 9), (west, 11, 2), (south, 4, 6), (south, 10, 5):
        for days, minutes in product([0, 1], [-30, 30]):
            now = datetime(2025, month, day, tzinfo=zone) + timedelta(days, minutes=minutes)
            set_clock((now - now.utcoffset()).strftime("%Y-%m-%d %H:%M"))
            for away in AWAY:
                value = now + away * DAY
                assert naturaldate(value) == expected(value, now, year=True), (value, now)
                assert naturalday(value) == expected(value, now), (value, now)


def test_a_subclass_of_datetime_has_its_zone_too(set_clock):
    class Stamp(dt.datetime):
        pass

    set_clock("2025-06-15 23:00")
    value = Stamp(2025, 6, 16, 13, tzinfo=ZONES[-1])
    assert (naturalday(value), naturaldate(value)) == ("today", "today")


def test_a_value_without_a_zone_goes_by_the_calendar_of_the_machine(set_clock):
    for clock, machine, days in product(["01:00", "23:00"], [-8, 0, 9], AWAY):
        now = set_clock(f"2025-06-15 {clock}", machine)
        naturaldate(now.astimezone(ZONES[-1]))  # An earlier call must leave no trace.
        today = (now + machine * HOUR).date()
        day = today + days * DAY
        parts = {"year": day.year, "month": day.month, "day": day.day}
        for value in day, datetime(**parts), datetime(**parts, hour=23), SimpleNamespace(**parts):
            assert naturalday(value) == expected(day, today), (value, now, machine)
            assert naturaldate(value) == expected(day, today, year=True), (value, now, machine)


def test_a_format_is_given_the_date_alone(set_clock):
    for zone in ZONES:
        now = set_clock("2025-06-15 23:00").astimezone(zone)
        value = datetime(2025, 1, 1, 0, 30, tzinfo=zone)
        assert naturalday(value, "%Y-%m-%d %H:%M%z") == "2025-01-01 00:00"
        assert naturalday(now, format="%Y") == "today"


def test_dates_at_the_ends_of_the_calendar_are_still_written(set_clock):
    set_clock("2025-06-15 23:00")
    for zone in ZONES:
        assert naturalday(datetime(1, 1, 1, tzinfo=zone)) == "Jan 01"
        assert naturaldate(datetime(9999, 12, 31, 23, tzinfo=zone)) == "Dec 31 9999"


def test_what_is_not_a_date_comes_back_as_text(set_clock):
    set_clock("2025-06-15 23:00")
    odd = [SimpleNamespace(year=year, month=2, day=30) for year in (2025, 10**20)]
    for value in None, "", "soon", 0, DAY, dt.time(9, tzinfo=UTC), *odd:
        assert (naturalday(value), naturaldate(value)) == (str(value), str(value))


def test_the_words_are_still_translated(set_clock, monkeypatch):
    now = set_clock("2025-06-15 12:00")
    monkeypatch.setattr("gettext.NullTranslations.gettext", lambda self, text: text.upper())
    for days, words in WORDS.items():
        for value in now + days * DAY, date(2025, 6, 15 + days):
            assert naturalday(value) == naturaldate(value) == words.upper()


def test_naturaltime_still_measures_the_time_that_has_passed(set_clock):
    for machine, zone in product([-8, 0, 9], ZONES):
        now = set_clock("2025-06-15 23:00", machine).astimezone(zone)
        assert humanize.naturaltime(now - 3 * HOUR) == "3 hours ago", (zone, machine)
        assert humanize.naturaltime(now, when=now - 2 * HOUR) == "2 hours from now"
        assert humanize.naturaltime(dt.datetime.now() - 3 * HOUR) == "3 hours ago", machine
        assert humanize.precisedelta(dt.datetime.now() - 3 * HOUR) == "3 hours", machine
