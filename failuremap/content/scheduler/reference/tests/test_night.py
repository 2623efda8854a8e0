import pytest
from scheduler import Job, Scheduler, SchedulerError, summary, timeline


def night_with(workers, *jobs):
    night = Scheduler()
    night.resize("db", workers)
    for job in jobs:
        night.add(job)
    return night


def played(night):
    night.finish()
    return timeline(night.runs)


def test_jobs_take_turns_on_one_worker():
    night = night_with(1, Job("dump", "db", 30), Job("vacuum", "db", 10))
    assert played(night) == "db/1  dump 0-30, vacuum 30-40"


def test_the_lowest_idle_worker_is_used():
    night = night_with(3, Job("dump", "db", 30), Job("vacuum", "db", 10))
    assert played(night) == "db/1  dump 0-30\ndb/2  vacuum 0-10"


def test_urgent_work_goes_first():
    night = night_with(1, Job("a", "db", 1), Job("b", "db", 1), Job("c", "db", 1, priority=1))
    assert played(night) == "db/1  a 0-1, c 1-2, b 2-3"


def test_a_waiting_job_can_be_moved_back():
    night = night_with(1, Job("a", "db", 1), Job("b", "db", 1), Job("c", "db", 1))
    night.prioritise("b", 9)
    assert played(night) == "db/1  a 0-1, c 1-2, b 2-3"


def test_a_job_waits_for_what_it_needs():
    night = night_with(2, Job("dump", "db", 30), Job("upload", "db", 5, after=("dump",)))
    assert played(night) == "db/1  dump 0-30, upload 30-35"


def test_a_job_waits_for_the_last_of_its_needs():
    needs = Job("a", "db", 4), Job("b", "db", 9), Job("c", "db", 2)
    followers = Job("x", "db", 1, after=("c", "a", "b")), Job("y", "db", 1, after=("a", "c"))
    night = night_with(3, *needs, *followers)
    assert played(night) == "db/1  a 0-4, y 4-5, x 9-10\ndb/2  b 0-9\ndb/3  c 0-2"


def test_pauses_between_tries_double():
    night = night_with(1, Job("sync", "db", 5, tries=3, fails=2))
    assert played(night) == "db/1  sync 0-5 (failed), sync 6-11 (failed), sync 13-18"


def test_a_slow_job_is_stopped_at_its_limit():
    night = night_with(1, Job("vacuum", "db", 45, limit=20))
    assert played(night) == "db/1  vacuum 0-20 (timed out)"


def test_a_job_may_use_all_of_its_limit():
    assert played(night_with(1, Job("vacuum", "db", 20, limit=20))) == "db/1  vacuum 0-20"


def test_a_failure_strands_what_follows():
    dump, upload = Job("dump", "db", 3, fails=1), Job("upload", "db", 5, after=("dump",))
    night = night_with(1, dump, upload, Job("mail", "db", 1, after=("upload",)))
    assert played(night) == "db/1  dump 0-3 (failed)"


def test_cancelling_frees_the_worker():
    night = night_with(1, Job("dump", "db", 30), Job("vacuum", "db", 10))
    night.advance(4)
    night.cancel("dump")
    assert played(night) == "db/1  dump 0-4 (cancelled), vacuum 4-14"


def test_a_busy_worker_ends_its_run_before_it_leaves():
    night = night_with(2, Job("a", "db", 5), Job("b", "db", 2), Job("c", "db", 1))
    night.resize("db", 1)
    assert played(night) == "db/1  a 0-5, c 5-6\ndb/2  b 0-2"


def test_a_leaving_worker_can_be_kept_on():
    night = night_with(2, Job("a", "db", 5), Job("b", "db", 2), Job("c", "db", 1))
    night.resize("db", 1)
    night.resize("db", 2)
    assert played(night) == "db/1  a 0-5\ndb/2  b 0-2, c 2-3"


def test_a_long_night_runs_to_its_end():
    night = night_with(3, *(Job(f"load{n}", "db", 2) for n in range(60)))
    night.finish()
    assert summary(night.runs) == "60 done by minute 40"


@pytest.mark.parametrize(
    "job",
    [Job("dump", "db", 1), Job("a", "web", 1), Job("a", "db", 0), Job("a", "db", 1, after=("b",))],
)
def test_a_refused_job_changes_nothing(job):
    night = night_with(2, Job("dump", "db", 30))
    with pytest.raises(SchedulerError):
        night.add(job)
    assert played(night) == "db/1  dump 0-30"


def test_the_clock_does_not_go_back():
    night = night_with(1)
    night.advance(10)
    with pytest.raises(SchedulerError):
        night.advance(9)
