"""A resource is treated as it would be in a with statement."""

from contextlib import contextmanager, suppress
from itertools import product

import click
import pytest
from click.globals import pop_context


class Resource:
    def __init__(self, log, name="r", answer=None):
        self.log, self.name, self.answer = log, name, answer

    def __enter__(self):
        return self.name

    def __exit__(self, kind, error, traceback):
        self.log.append((self.name, error))
        self.given = kind, traceback, current()
        return self.answer


@pytest.fixture
def log():
    yield []
    while current():
        pop_context()


def current():
    return click.get_current_context(silent=True)


def context():
    return click.Context(click.Command("job"))


def work(*resources, error=None):
    def callback():
        for resource in resources:
            click.get_current_context().with_resource(resource)
        if error is not None:
            raise error
        return "done"

    return callback


def job(*resources, error=None):
    return click.Command("job", callback=work(*resources, error=error))


def run(command, *args):
    """The result, or else the exception that gets out."""
    try:
        return command.main(list(args), "tool", standalone_mode=False)
    except BaseException as error:
        return error


def test_a_resource_is_given_any_exception_that_ends_the_command(log):
    class Falsy(Exception):
        def __len__(self):
            return 0

    for error in [KeyError(1), click.UsageError("no"), click.Abort(), SystemExit(3), Falsy()]:
        resource = Resource(log)
        assert run(job(resource, error=error)) is error
        assert log.pop() == ("r", error) and log == []
        assert resource.given[0] is type(error) and resource.given[1].tb_lineno


def test_a_command_that_succeeds_gives_no_exception(log):
    assert run(job(Resource(log, answer=True))) == "done"
    with pytest.raises(SystemExit) as ended:
        job(Resource(log)).main([], "tool")
    assert ended.value.code == 0 and log == [("r", None)] * 2


def test_an_exception_that_is_being_handled_elsewhere_is_not_passed_on(log):
    try:
        raise KeyError("earlier")
    except KeyError:
        run(job(Resource(log)))
        ctx = context()
        ctx.with_resource(Resource(log))
        ctx.close()
    assert log == [("r", None)] * 2


@pytest.mark.parametrize("chain", [False, True])
def test_a_groups_resource_is_given_its_subcommands_exception(log, chain):
    error = KeyError(1)
    commands = [job(Resource(log, "inner"), error=error)]
    group = click.Group(callback=work(Resource(log, "outer")), commands=commands, chain=chain)
    top = click.Group(callback=work(Resource(log, "top")), commands={"group": group})
    assert run(top, "group", "job") is error
    assert log == [("inner", error), ("outer", error), ("top", error)]


def test_a_resource_can_suppress_an_exception(log):
    error = KeyError(1)
    for answer in [True, 1, "yes"]:
        assert run(job(Resource(log, answer=answer), error=error)) is None
    assert run(job(suppress(OSError), error=error)) is error
    for kind in [SystemExit, KeyboardInterrupt, click.Abort]:
        assert run(job(suppress(kind), error=kind)) is None
    with context().scope() as ctx:
        ctx.with_resource(suppress(KeyError))
        raise error
    assert current() is None


def test_any_three_resources_behave_like_nested_with_statements(log):
    class Acting(list):  # Empty, so it is false, unhashable and equal to the others.
        def __init__(self, act):
            self.act = act

        def __enter__(self):
            pass

        def __exit__(self, kind, error, traceback):
            log.append((self.act, kind, traceback is (error and error.__traceback__)))
            if self.act == "replace":
                raise ValueError
            return self.act == "suppress"

    for acts, kind in product(product(["pass", "suppress", "replace"], repeat=3), [None, KeyError]):
        a, b, c = map(Acting, acts)
        try:
            with a, b, c:
                work(error=kind)()
        except Exception as error:
            log.append(type(error))
        expected, log[:] = log[:], []
        if isinstance(result := run(job(a, b, c, error=kind)), Exception):
            log.append(type(result))
        assert log == expected, (acts, kind)
        log.clear()


def test_close_callbacks_run_in_turn_and_cannot_suppress(log):
    error = KeyError(1)
    with pytest.raises(KeyError), context() as ctx:
        assert ctx.with_resource(Resource(log, "a")) == "a"
        ctx.call_on_close(lambda: log.append("callback") or True)
        ctx.with_resource(Resource(log, "b"))
        raise error
    assert log == [("b", error), "callback", ("a", error)]


def test_only_the_outermost_block_ends_a_resource(log):
    ctx = context()
    with pytest.raises(KeyError), ctx.scope(cleanup=False):
        ctx.with_resource(Resource(log, answer=True))
        raise KeyError(1)
    with ctx:
        with pytest.raises(KeyError), ctx:
            raise KeyError(2)
        assert log == [] and click.get_current_context() is ctx
    assert log == [("r", None)]


def test_a_context_is_current_while_it_closes_and_can_be_used_again(log):
    ctx, error, resource = context(), KeyError(1), Resource(log)
    with pytest.raises(KeyError), ctx:
        ctx.with_resource(resource)
        raise error
    assert resource.given[2] is ctx and current() is None
    with ctx:
        ctx.with_resource(Resource(log, "again"))
    ctx.close()
    assert log == [("r", error), ("again", None)]


def test_a_deliberate_exit_closes_resources_first_and_keeps_its_code(log):
    ctx = click.Context(click.Command("job"), parent=context())
    ctx.parent.with_resource(Resource(log, "parent"))
    ctx.with_resource(Resource(log, answer=True))
    with pytest.raises(click.exceptions.Exit) as ended:
        ctx.exit(4)
    assert ended.value.exit_code == 4 and log == [("r", None)]


def test_no_kind_of_exception_counts_as_a_success(log):
    errors = [click.exceptions.Exit(3), SystemExit(0), GeneratorExit(), StopIteration(), EOFError()]
    errors += [click.exceptions.Exit(0), KeyboardInterrupt(), OSError(), BaseException()]
    for error in errors:
        run(job(Resource(log), error=error))
        assert log.pop() == ("r", error) and log == []


@pytest.mark.parametrize("error", [None, KeyError(1)], ids=["success", "failure"])
def test_a_callback_that_is_added_while_closing_still_runs(log, error):
    with suppress(KeyError), context() as ctx:
        assert ctx.call_on_close(current) is current
        ctx.call_on_close(lambda: ctx.call_on_close(lambda: log.append("late")))
        work(error=error)()
    assert log == ["late"]


def test_closing_early_is_a_success_and_later_resources_see_the_failure(log):
    error = KeyError(1)
    with pytest.raises(KeyError), context() as ctx:
        ctx.with_resource(Resource(log, "early"))
        ctx.close()
        ctx.with_resource(Resource(log, "late"))
        raise error
    assert log == [("early", None), ("late", error)]


def test_a_context_remembers_neither_an_exception_nor_an_answer(log):
    ctx, error = context(), KeyError(1)
    with ctx:
        work(suppress(KeyError), error=error)()
    ctx.with_resource(Resource(log))
    ctx.close()
    with pytest.raises(KeyError), ctx:
        raise error
    assert log == [("r", None)]


def test_an_exception_that_an_inner_block_lets_out_may_still_be_caught(log):
    with context() as ctx:
        ctx.with_resource(Resource(log, "outer"))
        error = KeyError(1)
        pytest.raises(KeyError, ctx.invoke, job(Resource(log, "inner"), error=error))
        pytest.raises(KeyError, ctx.invoke, work(error=error))
    assert log == [("inner", error), ("outer", None)]


def test_a_group_or_a_chained_subcommand_can_suppress_the_subcommands_exception(log):
    error = KeyError(1)
    for chain, inner in [(False, False), (True, False), (True, True)]:
        outer, passed_on = not inner, None if inner else error
        commands = [job(Resource(log, "inner", inner), error=error)]
        callback = work(Resource(log, "outer", outer))
        assert run(click.Group(callback=callback, commands=commands, chain=chain), "job") != error
        assert log == [("inner", error), ("outer", passed_on)] and current() is None
        log.clear()


def test_a_groups_resource_is_told_of_a_subcommands_bad_arguments(log):
    error = run(click.Group(callback=work(Resource(log)), commands=[job()]), "job", "--what")
    assert isinstance(error, click.UsageError) and log == [("r", error)]


def test_a_resource_is_told_of_a_failure_wherever_it_was_entered(log):
    error = KeyError(1)
    entering, failing = work(Resource(log)), work(error=error)
    option = click.Option(["--x"], expose_value=False, callback=lambda *_: entering())
    ending = {"callback": entering, "commands": [job()], "result_callback": lambda _: failing()}
    run(click.Command("job", params=[option], callback=failing))
    run(click.Group(callback=work(Resource(log), error=error), invoke_without_command=True))
    run(click.Group(callback=work(Resource(log), error=error), commands=[job()]), "job")
    run(click.Group(**ending), "job")
    run(click.Group(**ending, chain=True), "job", "job")
    run(job(Resource(log), contextmanager(lambda: (yield failing()))()))
    assert log == [("r", error)] * 6


def test_a_failure_still_sets_the_exit_code(log):
    error = click.UsageError("no")
    with pytest.raises(SystemExit) as ended:
        job(Resource(log), error=error).main([], "tool")
    assert ended.value.code == 2 and log == [("r", error)]


def test_an_error_while_closing_reaches_the_resources_outside(log):
    error = KeyError(1)
    with pytest.raises(KeyError), context() as ctx:
        ctx.with_resource(Resource(log))
        ctx.call_on_close(work(error=error))
    assert log == [("r", error)]
