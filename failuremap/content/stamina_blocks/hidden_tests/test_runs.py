"""Each way of retrying is run against a script of outcomes, and its runs are counted."""

import sys
from contextlib import suppress
from datetime import timedelta
from itertools import product

import pytest
import stamina
from stamina.instrumentation import set_on_retry_hooks

QUICK = {"on": OSError, "wait_initial": 0, "wait_max": 0, "wait_jitter": 0}


class Work:
    """Raises each of the errors in turn, and then succeeds. `meanwhile` is called in each run."""

    def __init__(self, *errors, meanwhile=lambda: None):
        self.errors, self.meanwhile, self.runs = [kind("no") for kind in errors], meanwhile, 0

    def __call__(self):
        self.runs += 1
        assert self.runs < 20, "the work is repeated without end"
        self.meanwhile()
        if self.runs <= len(self.errors):
            raise self.errors[self.runs - 1]
        return self.runs


def finish(coroutine):
    with pytest.raises(StopIteration) as end:
        while True:
            coroutine.send(None)
    return end.value.value


def block(**options):
    attempts = stamina.retry_context(**QUICK | options)

    def run(work):
        for attempt in attempts:
            with attempt:
                result = work()
        return result

    return run


def function(**options):
    return stamina.retry(**QUICK | options)(lambda work: work())


def async_block(**options):
    async def run(work):
        async for attempt in stamina.retry_context(**QUICK | options):
            with attempt:
                result = work()
        return result

    return lambda work: finish(run(work))


def async_function(**options):
    @stamina.retry(**QUICK | options)
    async def run(work):
        return work()

    return lambda work: finish(run(work))


WAYS = [block, function, async_block, async_function]


@pytest.fixture(autouse=True)
def retries(monkeypatch):
    """What the hooks are told. No event loop runs, so sniffio is told which one to name."""
    if sniffio := sys.modules.get("sniffio"):
        monkeypatch.setattr(sniffio.thread_local, "name", "asyncio")
    told = []
    stamina.set_active(True)
    set_on_retry_hooks([told.append])
    yield told
    stamina.set_active(True)
    set_on_retry_hooks(None)


def test_with_retries_off_work_that_succeeds_runs_once(retries):
    stamina.set_active(False)
    for way, attempts, timeout in product(WAYS, [None, 0, 1, 2, 10], [None, 45]):
        run = way(attempts=attempts, timeout=timeout)
        for work in Work(), Work():
            assert (run(work), work.runs) == (1, 1), (way.__name__, attempts, timeout)
    assert not retries and not stamina.is_active()


def test_with_retries_off_an_error_comes_through_at_once_and_unchanged(retries):
    stamina.set_active(False)
    for way, kind in product(WAYS, [OSError, TimeoutError, KeyError, SystemExit]):
        work = Work(kind)
        with pytest.raises(kind) as caught:
            way()(work)
        assert (caught.value, work.runs) == (work.errors[0], 1), (way.__name__, kind)
    assert not retries


def test_with_retries_on_work_is_repeated_until_it_succeeds_or_may_not_be(retries):
    scripts = [s for size in range(4) for s in product([OSError, KeyError], repeat=size)]
    for way, script, attempts in product(WAYS, scripts, [1, 2, 3, None]):
        work, outcome = Work(*script), None
        retries.clear()
        try:
            outcome = way(attempts=attempts)(work)
        except (OSError, KeyError) as error:
            outcome = error
        runs = min([*script, KeyError].index(KeyError) + 1, attempts or 9)
        expected = work.errors[runs - 1] if runs <= len(script) else runs
        assert (outcome, work.runs) == (expected, runs), (way.__name__, script, attempts)
        assert [one.caused_by for one in retries] == work.errors[: runs - 1]


def test_retries_come_back_when_they_are_switched_on_again():
    for way, starts_on in product(WAYS, [True, False]):
        stamina.set_active(starts_on)
        run = way(attempts=3)
        for active in False, True, False, True:
            stamina.set_active(active)
            once, flaky = Work(), Work(OSError, OSError)
            run(once)
            with suppress(OSError):
                run(flaky)
            assert (once.runs, flaky.runs) == (1, 3 if active else 1), (way.__name__, active)


def test_a_loop_keeps_the_setting_that_it_began_with(retries):
    for way, active, errors in product(WAYS, [True, False], [(), (OSError,), (OSError,) * 3]):
        stamina.set_active(active)
        retries.clear()
        work = Work(*errors, meanwhile=lambda active=active: stamina.set_active(not active))
        with suppress(OSError):
            way()(work)
        assert work.runs == 1 + active * len(errors), (way.__name__, active, errors)
        assert stamina.is_active() is not active
        assert len(retries) == work.runs - 1


def test_a_loop_inside_another_is_counted_by_itself():
    for way, active in product([block, function], [True, False]):
        stamina.set_active(active)
        run, inner = way(), Work()
        outer = Work(meanwhile=lambda run=run, inner=inner: run(inner))
        run(outer)
        assert (outer.runs, inner.runs) == (1, 1), (way.__name__, active)


def test_the_loop_gives_one_numbered_attempt_for_each_run():
    for active, failures in (False, 0), (True, 0), (True, 2):
        stamina.set_active(active)
        seen, work = [], Work(*[OSError] * failures)
        for attempt in stamina.retry_context(**QUICK):
            assert isinstance(attempt, stamina.Attempt)
            seen.append((attempt.num, repr(attempt)))
            with attempt:
                work()
        assert seen == [(n, f"<Attempt num={n}>") for n in range(1, failures + 2)]


def test_with_retries_off_an_error_is_raised_by_the_loop_as_with_them_on():
    for active in True, False:
        stamina.set_active(active)
        after = []
        with pytest.raises(OSError):
            for attempt in stamina.retry_context(**QUICK, attempts=1):
                with attempt:
                    raise OSError
                after.append("the rest of the loop's body")
        assert len(after) == 1, active


def test_waits_and_the_time_limit_still_apply(monkeypatch):
    waits = []
    monkeypatch.setattr("time.sleep", waits.append)
    monkeypatch.setattr("time.monotonic", lambda: sum(waits))
    for way, active in product([block, function], [True, False]):
        stamina.set_active(active)
        waits.clear()
        with pytest.raises(OSError):
            way(wait_initial=1, wait_max=5, timeout=10)(Work(*[OSError] * 9))
        assert waits == [1, 2, 4, 5] * active, (way.__name__, active)
        waits.clear()
        options = {"wait_initial": timedelta(seconds=1), "wait_max": 99, "wait_exp_base": 3}
        with pytest.raises(OSError):
            way(attempts=None, timeout=timedelta(seconds=10), **options)(Work(*[OSError] * 9))
        assert waits == [1, 3, 9] * active, (way.__name__, active)


def test_a_loop_inside_another_follows_its_own_setting():
    for way, active in product(WAYS, [True, False]):
        run, inner = way(), Work(OSError, OSError)

        def switch_and_run(run=run, inner=inner, active=active):
            if not inner.runs:
                stamina.set_active(not active)
                with suppress(OSError):
                    run(inner)

        stamina.set_active(active)
        outer = Work(OSError, OSError, meanwhile=switch_and_run)
        with suppress(OSError):
            run(outer)
        assert (outer.runs, inner.runs) == ((3, 1) if active else (1, 3)), (way.__name__, active)


def test_a_loop_that_was_left_unfinished_does_not_affect_the_next():
    for active in True, False:
        attempts, work = stamina.retry_context(**QUICK), Work(OSError)
        stamina.set_active(not active)
        unfinished = iter(attempts)
        with next(unfinished):
            pass
        stamina.set_active(active)
        with suppress(OSError):
            for attempt in attempts:
                with attempt:
                    work()
        assert work.runs == 1 + active
        assert list(unfinished) == []


def test_an_asynchronous_loop_follows_the_setting_when_it_begins():
    async def run(attempts, work):
        with suppress(OSError):
            async for attempt in attempts:
                assert attempt.num == work.runs + 1
                with attempt:
                    work()

    for active in True, False:
        stamina.set_active(not active)
        attempts, work = stamina.retry_context(**QUICK), Work(OSError)
        stamina.set_active(active)
        finish(run(attempts, work))
        assert work.runs == 1 + active


def test_with_retries_off_a_block_without_a_result_also_runs_once():
    stamina.set_active(False)
    for way, result in product(WAYS, [None, 0, OSError()]):
        work = Work()
        assert way()(lambda work=work, result=result: work() and result) is result
        assert work.runs == 1, (way.__name__, result)


def test_an_error_keeps_its_cause():
    cause = KeyError()

    def work():
        raise OSError from cause

    for way, active in product(WAYS, [True, False]):
        stamina.set_active(active)
        with pytest.raises(OSError) as caught:
            way(attempts=2)(work)
        assert caught.value.__cause__ is cause, (way.__name__, active)


def test_hooks_are_told_which_call_is_retried(retries):
    @stamina.retry(**QUICK)
    def send(work, *, to):
        return work(), to

    for active, to in product([False, True], "ab"):
        stamina.set_active(active)
        work = Work(*[OSError] * 2 * active)
        retries.clear()
        assert send(work, to=to) == (work.runs, to)
        told = [(one.name[-4:], one.args, one.kwargs, one.retry_num) for one in retries]
        assert told == [("send", (work,), {"to": to}, n) for n in (1, 2)] * active
