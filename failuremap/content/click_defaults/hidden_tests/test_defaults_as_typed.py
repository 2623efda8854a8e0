"""A default reaches a command as the same text would from the command line."""

from functools import partial
from itertools import product

import click
import pytest
from click.testing import CliRunner


def marked(text):
    return f"<{text}>"


class Marked(click.ParamType):
    name = "marked"

    def convert(self, value, param, ctx):
        return marked(value)


def command(param):
    return click.Command("job", params=[param], callback=lambda x: x)


def run(param, args=(), **settings):
    return command(param).main(list(args), "job", standalone_mode=False, **settings)


def invoked(param, how="invoke", **given):
    with click.Context(click.Command("outer")) as ctx:
        return getattr(ctx, how)(command(param), **given)


def option(**settings):
    return click.Option(["--x"], **settings)


def defaults():
    for kind in [marked, Marked()]:
        yield option(type=kind, default="a"), "<a>"
        yield option(type=kind, default=""), "<>"
        yield option(type=kind, default=0), "<0>"
        yield option(type=kind, default=lambda: "a"), "<a>"
        yield option(type=kind, default=["a", "b"], multiple=True), ("<a>", "<b>")
        yield option(type=kind, default=["a", "b"], nargs=2), ("<a>", "<b>")
        yield option(type=kind, default=[["a", "b"]], nargs=2, multiple=True), (("<a>", "<b>"),)
        yield option(type=(kind, int), default=("a", "1")), ("<a>", 1)
        yield click.Argument(["x"], type=kind, default="a"), "<a>"
    yield option(type=int, default="15"), 15
    yield option(type=marked, default=partial(str, "a")), "<a>"
    yield option(type=marked, default=list), "<[]>"
    yield option(type=marked, default=False, is_flag=False), "<False>"
    yield option(type=marked, default=["a"]), "<['a']>"
    yield option(type=marked, default=lambda: None), None
    yield option(type=str.split, default=""), []
    yield option(default=["a"], multiple=True), ("a",)
    yield option(type=click.UNPROCESSED, default=["a", "b"], nargs=2), ("a", "b")
    yield option(flag_value="a", default=True), "a"
    yield option(is_flag=True, default=lambda: "no"), False
    yield option(type=str, default=15), "15"
    yield option(type=bool, default="no"), False
    yield option(type=lambda text: len, default="a"), len
    yield option(type=lambda text: None, default="a"), None
    yield option(type=marked, default=lambda: ["a", "b"], multiple=True), ("<a>", "<b>")
    yield option(type=marked, default=[], multiple=True), ()
    yield option(type=marked, default=lambda: None, multiple=True), ()
    yield option(type=marked, nargs=2), None
    yield option(type=marked, default="a", required=True), "<a>"
    yield option(type=click.IntRange(0, 5, clamp=True), default=9), 5
    yield option(type=click.Choice(["Red"], case_sensitive=False), default="red"), "Red"
    yield option(type=marked), None
    yield option(type=marked, multiple=True), ()
    yield click.Argument(["x"], type=marked, nargs=-1), ()
    yield option(is_flag=True), False
    yield option(count=True), 0


def test_a_default_goes_through_its_type_as_typed_text_does():
    assert [run(param) for param, _ in defaults()] == [value for _, value in defaults()]


@pytest.mark.parametrize("how", ["invoke", "forward"])
def test_a_command_called_by_another_gets_converted_defaults(how):
    assert [invoked(param, how) for param, _ in defaults()] == [value for _, value in defaults()]


def test_a_value_passed_by_another_command_is_left_as_it_is():
    for how, value in product(["invoke", "forward"], ["b", None, 0]):
        assert invoked(option(type=marked, default="a"), how, x=value) == value


def test_values_from_every_other_source_are_converted_as_before(monkeypatch):
    monkeypatch.setenv("JOB_VALUE", "a")
    assert run(option(type=marked, default="a"), ["--x", "a"]) == "<a>"
    assert run(option(type=marked, default="a", envvar="JOB_VALUE")) == "<a>"
    assert run(option(type=marked, multiple=True), ["--x=a", "--x=b"]) == ("<a>", "<b>")


def test_a_flags_default_value_is_converted():
    flag = option(type=marked, flag_value="a", default=True)
    assert run(flag) == run(flag, ["--x"])
    assert run(option(flag_value="a")) is None


def test_a_default_costs_no_more_calls_than_typed_text():
    calls = []

    def opened(name):
        calls.append("type")
        return name

    param = option(type=opened, default=lambda: calls.append("default") or "a")
    assert run(param) == invoked(param) == run(param, ["--x=a"]) == "a"
    assert calls == ["default", "type", "default", "type", "type"]
    calls.clear()
    with click.Context(click.Command("outer")) as ctx:
        job = command(param)
        ctx.invoke(job), ctx.invoke(job), ctx.invoke(job, x="b")
        param.expose_value = False
        ctx.invoke(click.Command("job", params=[param], callback=lambda: None))
    assert calls == ["default", "type"] * 2


def test_each_run_gets_a_new_value():
    param = option(type=lambda text: text.split(","), default="a,b")
    run(param).append("c")
    assert run(param) == ["a", "b"] and param.default == "a,b"


def test_a_callback_gets_the_converted_default_unless_another_command_calls():
    param = option(type=marked, default="a", callback=lambda ctx, param, value: [value])
    assert (run(param), invoked(param)) == (["<a>"], "<a>")
    assert run(option(multiple=True, callback=lambda ctx, param, value: [value])) == [()]


def test_a_subclass_can_supply_the_default():
    class FromSettings(click.Option):
        def get_default(self, *args, **kwargs):
            return "15"

    assert run(FromSettings(["--x"], type=int)) == 15
    assert run(FromSettings(["--x"], type=marked)) == "<15>"
    assert str(invoked(FromSettings(["--x"], type=int))) == "15"


def test_a_subclass_can_do_the_converting_or_the_checking():
    class Converting(click.Option):
        def type_cast_value(self, ctx, value):
            return marked(value)

    class Checking(click.Option):
        def process_value(self, ctx, value):
            return [super().process_value(ctx, value)]

    param = Converting(["--x"], default="a")
    assert run(param) == invoked(param) == run(param, ["--x=a"]) == "<a>"
    param = Checking(["--x"], type=marked, default="a")
    assert run(param) == run(param, ["--x=a"]) == ["<a>"]


def test_a_bad_default_is_refused_only_when_it_is_used():
    param = option(type=int, default="many", show_default=True)
    pytest.raises(click.BadParameter, run, param)
    pytest.raises(click.BadParameter, invoked, param)
    assert run(param, ["--x=3"]) == invoked(param, x=3) == 3
    assert "many" in CliRunner().invoke(command(param), ["--help"]).output
    assert command(param).make_context("job", [], resilient_parsing=True).params == {"x": None}


def test_a_required_value_is_still_required():
    for param in [option(required=True), option(required=True, multiple=True)]:
        pytest.raises(click.MissingParameter, run, param)
    assert invoked(option(required=True)) is None


def test_an_error_in_a_type_is_not_hidden():
    param = option(type=lambda text: text.no_such_method(), default="a")
    pytest.raises(AttributeError, run, param)
    pytest.raises(AttributeError, run, param, ["--x=b"])


def test_help_does_not_call_a_default_that_is_a_function():
    param = option(default=lambda: 1 / 0, show_default=True)
    assert "(dynamic)" in CliRunner().invoke(command(param), ["--help"]).output


def test_a_prompt_still_offers_the_default():
    job = command(option(type=int, default="15", prompt="Size"))
    for typed, value in [("\n", 15), ("7\n", 7)]:
        result = CliRunner().invoke(job, input=typed, standalone_mode=False)
        assert "Size [15]" in result.output and result.return_value == value


@pytest.mark.parametrize("call", [run, invoked])
def test_a_type_is_given_the_parameter_and_the_context_of_its_own_command(call):
    class Witness(click.ParamType):
        def convert(self, value, param, ctx):
            return value, param, ctx.command.name

    param = option(type=Witness(), default="a")
    assert call(param) == ("a", param, "job")


def test_a_default_file_is_closed_when_its_own_command_ends(tmp_path):
    param = option(type=click.File("w", lazy=False), default=str(tmp_path / "out.txt"))
    assert run(param).closed
    with click.Context(click.Command("outer")) as ctx:
        assert ctx.invoke(command(param)).closed


def test_the_default_map_comes_before_any_default_and_is_converted():
    values = [("b", "<b>"), (lambda: "b", "<b>"), ("", "<>"), (0, "<0>")]
    for (value, expected), default in product(values, [None, "a", lambda: 1 / 0]):
        param, settings = option(type=marked, default=default), {"x": value}
        assert run(param, default_map=settings) == expected
        with click.Context(click.Command("outer"), default_map={"job": settings, "x": "c"}) as ctx:
            assert ctx.invoke(command(param)) == expected
        assert settings == {"x": value}


def test_a_forwarded_default_arrives_as_it_did_in_the_first_command():
    job = command(option(type=marked, default="b"))
    with command(option(type=marked, default="a")).make_context("outer", []) as ctx:
        assert ctx.forward(job) == "<a>"
    first = command(option(type=marked, default="a"))
    first.callback = click.pass_context(lambda ctx, x: ctx.forward(job))
    assert click.Context(click.Command("outer")).invoke(first) == "<a>"


def test_a_command_called_by_another_neither_prompts_nor_reads_the_environment(monkeypatch):
    monkeypatch.setenv("JOB_VALUE", "7")
    assert invoked(option(type=int, default="15", prompt=True, envvar="JOB_VALUE")) == 15


@pytest.mark.parametrize("resilient", [False, True])
def test_a_context_holds_the_converted_default_and_knows_its_source(resilient):
    job = command(option(type=marked, default="a"))
    ctx = job.make_context("job", [], resilient_parsing=resilient)
    assert ctx.params == {"x": "<a>"} and ctx.get_parameter_source("x").name == "DEFAULT"


@pytest.mark.parametrize("call", [run, invoked])
def test_a_default_that_does_not_fit_is_a_usage_error(call):
    for param in [
        option(type=lambda text: int(text), default="many"),
        option(type=click.Choice(["a"]), default=""),
        option(type=click.IntRange(1, 5), default=0),
        option(default=lambda: ["a"], nargs=2),
        option(default=lambda: "ab", multiple=True),
    ]:
        assert "--x" in pytest.raises(click.BadParameter, call, param).value.format_message()
