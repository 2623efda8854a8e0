import datetime
import random
from datetime import timedelta
from itertools import product

import pytest
import schedule

DAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
# A Tuesday, and the last day of a year.
MIDNIGHT = datetime.datetime(2024, 12, 31)
# The clock stands in a zone 5:45 ahead of UTC, so a timestamp of 0 is this time.
EPOCH = datetime.datetime(1970, 1, 1, 5, 45)
TIMES = [timedelta(hours=h, minutes=m) for h, m in product((0, 9, 23), (0, 30, 59))]
NOWS = [MIDNIGHT + time + timedelta(seconds=seconds) for time in TIMES for seconds in (0, 5.5)]
TARGETS = [MIDNIGHT + time + timedelta(seconds=extra) for time in TIMES for extra in (0, 5, 6, 59)]


@pytest.fixture
def clock(monkeypatch):
    """Set `clock.moment` to say what time it is."""

    class Clock(datetime.datetime):
        @classmethod
        def now(cls, tz=None):
            return cls.combine(cls.moment.date(), cls.moment.time())

        @classmethod
        def fromtimestamp(cls, seconds):
            return cls(1970, 1, 1, 5, 45) + timedelta(seconds=seconds)

        def timestamp(self):
            return (self - EPOCH).total_seconds()

    monkeypatch.setattr(datetime, "datetime", Clock)
    return Clock


def first_run(unit, at, interval=1):
    return getattr(schedule.Scheduler().every(interval), unit).at(at).do(list).next_run


def next_after(now, moment, step):
    while moment <= now:
        moment += step
    return moment


def test_a_weekday_job_first_runs_at_the_next_such_time(clock):
    for clock.moment, target, day in product(NOWS, TARGETS, (0, 1, 2, 6)):
        moment = target + timedelta(days=day - 1)
        if moment != clock.moment:
            wanted = next_after(clock.moment, moment, timedelta(weeks=1))
            assert first_run(DAYS[day], f"{target:%H:%M:%S}") == wanted, clock.moment


def test_a_daily_job_first_runs_at_the_next_such_time(clock):
    for clock.moment, target in product(NOWS, TARGETS):
        wanted = next_after(clock.moment, target, timedelta(days=1))
        assert first_run("day", f"{target:%H:%M:%S}") == wanted, clock.moment


def test_a_job_for_every_few_days_waits_that_many(clock):
    for clock.moment, target, days in product(NOWS, TARGETS, (2, 8)):
        wanted = target + timedelta(days=days)
        assert first_run("days", f"{target:%H:%M:%S}", days) == wanted, clock.moment


def test_an_hourly_job_may_first_run_in_this_hour(clock):
    for clock.moment, minute, hours in product(NOWS, (0, 1, 29, 30, 31, 59), (1, 3)):
        moment = clock.moment.replace(minute=minute, second=0, microsecond=0)
        wanted = next_after(clock.moment, moment, timedelta(hours=1)) + timedelta(hours=hours - 1)
        assert first_run("hours", f":{minute:02}", hours) == wanted, clock.moment


def test_a_job_for_every_minute_may_first_run_in_this_minute(clock):
    for clock.moment, second, minutes in product(NOWS, (0, 5, 6, 59), (1, 5, 90)):
        moment = clock.moment.replace(second=second, microsecond=0)
        wanted = next_after(clock.moment, moment, timedelta(minutes=1))
        wanted += timedelta(minutes=minutes - 1)
        assert first_run("minutes", f":{second:02}", minutes) == wanted, clock.moment


def test_a_time_needs_no_seconds(clock):
    clock.moment = MIDNIGHT.replace(hour=9, minute=30, second=5)
    for unit, at, ahead in [
        ("tuesday", "09:31", timedelta(seconds=55)),
        ("tuesday", "09:30", timedelta(days=7, seconds=-5)),
        ("day", "09:30", timedelta(days=1, seconds=-5)),
    ]:
        assert first_run(unit, at) == clock.moment + ahead


def test_a_job_without_a_time_waits_a_whole_period(clock):
    for clock.moment, unit in product(NOWS, ["seconds", "minutes", "hours", "days", "weeks"]):
        job = getattr(schedule.Scheduler().every(2), unit).do(list)
        assert job.next_run == clock.moment + timedelta(**{unit: 2})
        clock.moment += timedelta(seconds=1.25)
        job.run()
        assert job.next_run == clock.moment + timedelta(**{unit: 2})
        assert schedule.Scheduler().every().tuesday.do(list).next_run == clock.moment + timedelta(7)


def test_a_job_runs_when_it_is_due_and_then_once_in_each_period(clock):
    start = MIDNIGHT.replace(hour=9, second=5)
    for unit, at, wait, period in [
        ("tuesday", "09:00:20", 15, timedelta(weeks=1)),
        ("friday", "09:00:20", 3 * 86400 + 15, timedelta(weeks=1)),
        ("day", "08:00:20", 23 * 3600 + 15, timedelta(days=1)),
        ("hour", ":01", 55, timedelta(hours=1)),
        ("minute", ":20", 15, timedelta(minutes=1)),
    ]:
        clock.moment, runs, scheduler = start, [], schedule.Scheduler()
        getattr(scheduler.every(), unit).at(at).do(runs.append, unit)
        assert scheduler.idle_seconds == wait, unit
        for done in range(3):
            due = start + timedelta(seconds=wait) + done * period
            for seconds, wanted in ((-1, done), (0.5, done + 1), (1, done + 1)):
                clock.moment = due + timedelta(seconds=seconds)
                scheduler.run_pending()
                assert len(runs) == wanted, (unit, clock.moment)
            assert scheduler.next_run == due + period, unit


def test_an_hourly_job_first_runs_at_its_at_time(clock):
    # Releases read "MM:SS" differently, so this goes by what the job understood.
    for clock.moment, at in product(NOWS, ["00:00", "00:30", "30:05", "30:06", "59:59"]):
        job = schedule.Scheduler().every().hour.at(at).do(list)
        moment = datetime.datetime.combine(MIDNIGHT, job.at_time)
        assert job.next_run == next_after(clock.moment, moment, timedelta(hours=1)), clock.moment


def test_a_job_for_every_few_units_waits_its_whole_interval_after_a_run(clock):
    for (unit, at), interval, late in product(
        [("days", "09:30:20"), ("hours", ":30"), ("minutes", ":20")], (1, 2, 7), (0, 0.5, 30)
    ):
        clock.moment = MIDNIGHT.replace(hour=9, minute=30, second=5)
        job = getattr(schedule.Scheduler().every(interval), unit).at(at).do(list)
        for _ in range(2):
            due = job.next_run
            clock.moment = due + timedelta(seconds=late)
            job.run()
            assert job.next_run == due + timedelta(**{unit: interval}), (unit, interval, late)


def test_a_weekday_job_that_has_just_run_keeps_to_its_day_and_time(clock):
    due = MIDNIGHT.replace(hour=9, minute=30, second=20)
    for seconds in (-86400, -3600, -15, 15, 86400 - 15, 7 * 86400 - 15, 20 * 86400):
        clock.moment = due - timedelta(days=2)
        job = schedule.Scheduler().every().tuesday.at("09:30:20").do(list)
        clock.moment = due + timedelta(seconds=seconds)
        job.run()
        assert job.next_run == next_after(clock.moment, due, timedelta(weeks=1)), clock.moment


def test_a_random_interval_counts_as_it_was_drawn(clock):
    for clock.moment, (unit, at) in product(NOWS, [("hours", ":30"), ("minutes", ":20")]):
        job = getattr(schedule.Scheduler().every(1).to(50), unit).at(at).do(list)
        assert job.next_run == first_run(unit, at) + job.period - timedelta(**{unit: 1})


def test_a_weekday_job_without_a_time_is_never_for_today(clock):
    for clock.moment, day in product(NOWS, range(7)):
        job = getattr(schedule.Scheduler().every(), DAYS[day]).do(list)
        assert job.next_run == clock.moment + timedelta(days=(day - 1) % 7 or 7)


def test_a_time_that_has_only_just_passed_is_missed(clock):
    clock.moment = MIDNIGHT.replace(microsecond=1)
    for unit, at in [("days", "00:00"), ("hours", ":00"), ("minutes", ":00")]:
        assert first_run(unit, at) == MIDNIGHT + timedelta(**{unit: 1})


def test_a_time_that_makes_no_sense_is_still_refused():
    for unit, at in [
        ("tuesday", "24:00"),
        ("day", "9:30"),
        ("hour", "09:30:20"),
        ("minute", "30:20"),
        ("week", "09:30"),
        ("second", ":20"),
    ]:
        with pytest.raises(schedule.ScheduleValueError):
            first_run(unit, at)


def test_any_job_set_up_on_any_date_first_runs_at_the_right_moment(clock):
    rng, scheduler, wanted = random.Random(1), schedule.Scheduler(), []
    dates = [MIDNIGHT + timedelta(days) for days in (-307, -306, -305, -1, 1, 4, 5, 6, 59, 60)]
    for _ in range(1500):
        now = rng.choice(dates) + timedelta(seconds=rng.randrange(86400), microseconds=999999)
        near = {name: getattr(now, name) for name in ("hour", "minute") if rng.random() < 0.5}
        at = (now + timedelta(seconds=rng.randrange(86400))).replace(microsecond=0, **near)
        unit = rng.choice(["minutes", "hours", "days", rng.choice(DAYS)])
        interval = 1 if unit in DAYS else rng.choice([1, 1, 2, 7, 24, 60, 1441])
        step = timedelta(**{"weeks" if unit in DAYS else unit: 1})
        text = format(at, {"minutes": ":%S", "hours": ":%M"}.get(unit, "%H:%M:%S"))
        moment = at.replace(second=0) if unit == "hours" else at
        if unit in DAYS:
            moment += timedelta(days=DAYS.index(unit) - at.weekday())
        moment += ((now - moment) // step + interval) * step
        if unit == "days" and interval > 1:
            moment = datetime.datetime.combine(now, at.time()) + interval * step
        # What counts is the moment of `do`.
        clock.moment = now - timedelta(days=1, hours=1, seconds=90)
        job = getattr(scheduler.every(interval), unit).at(text)
        clock.moment = now
        assert job.do(list).next_run == moment, (now, interval, unit, text)
        assert (job.interval, job.period, job.last_run) == (interval, interval * step, None)
        wanted.append(moment)
    assert [job.next_run for job in scheduler.jobs] == wanted


def test_a_random_interval_is_drawn_again_for_each_run(clock):
    for unit, at in [("days", "00:00:20"), ("hours", ":30"), ("minutes", ":20")]:
        clock.moment, waits = MIDNIGHT, set()
        job = getattr(schedule.Scheduler().every(2).to(3), unit).at(at).do(list)
        for _ in range(60):
            clock.moment = job.next_run
            job.run()
            waits.add(job.next_run - clock.moment)
        assert waits == {timedelta(**{unit: 2}), timedelta(**{unit: 3})}, unit
