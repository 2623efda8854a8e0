from scheduler.agenda import Agenda
from scheduler.backlog import Backlog
from scheduler.jobs import Job, Task


def backlog_of(count):
    backlog, tasks = Backlog(), [Task(Job(f"job{n}", "db", 1), n) for n in range(count)]
    for task in tasks:
        backlog.put(task)
    return backlog, tasks


def gone_off(agenda, minute):
    timers = []
    while agenda.has_due(minute):
        timers.append(agenda.take())
    return timers


def test_timers_go_off_by_minute():
    agenda = Agenda()
    for minute in (7, 3, 9, 5):
        agenda.set(minute, print)
    assert [timer.minute for timer in gone_off(agenda, 7)] == [3, 5, 7]
    assert agenda.has_due(9)


def test_timers_of_one_minute_keep_their_order():
    agenda = Agenda()
    timers = [agenda.set(1, print) for _ in range(3)]
    assert gone_off(agenda, 1) == timers


def test_many_timers_can_be_cancelled():
    agenda = Agenda()
    timers = [agenda.set(minute, print) for minute in range(50)]
    for timer in timers[2:]:
        timer.cancel()
    assert gone_off(agenda, 100) == timers[:2]


def test_tasks_may_come_in_any_order():
    backlog, tasks = backlog_of(40)
    for task in tasks:
        task.priority = task.number * 7 % 40
        backlog.put(task)
    assert [backlog.take().priority for _ in tasks] == list(range(40))


def test_a_task_that_was_moved_comes_up_once():
    backlog, tasks = backlog_of(3)
    for priority in range(30):
        tasks[0].priority = priority
        backlog.put(tasks[0])
    assert [backlog.take() for _ in tasks] == [tasks[1], tasks[2], tasks[0]]
    assert not backlog


def test_many_tasks_can_be_discarded():
    backlog, tasks = backlog_of(50)
    for task in tasks[:-1]:
        backlog.discard(task)
    assert backlog.take() is tasks[-1]
