import pytest

from failuremap.core.errors import InputError
from failuremap.views.form import Button, Choice, Form, Text, Toggle
from failuremap.views.panel import Screen
from tests.views.user import User


def test_the_values_travel_with_the_press():
    got = []
    form = Form(
        Text("word", "Word", value="old"),
        Choice("size", "Size", options=[("small", 1), ("large", (2, 3))]),
        Choice("side", "Side", options=[("left", "l")], spread=True),
        Toggle("loud", "Loud"),
        Button("go", "Go", action=got.append),
        screen=Screen(),
    )
    user = User(form)
    user.click("Go")
    for label, value in [("Word", "new"), ("Size", "large"), ("Side", "left"), ("Loud", True)]:
        user.set(label, value)
    user.click("Go")
    assert got == [
        {"word": "old", "size": 1, "side": None, "loud": False},
        {"word": "new", "size": (2, 3), "side": "l", "loud": True},
    ]


def test_only_the_kernels_own_change_overwrites_a_field():
    form = Form(Text("word", "Word"), Button("go", "Go"), screen=Screen())
    user = User(form)
    user.set("Word", "typed")
    user.click("Go")
    assert (form.controls[0]["value"], form.controls[0]["timesSet"]) == ("typed", 0)
    form.change("word", value="set")
    assert (form.controls[0]["value"], form.controls[0]["timesSet"]) == ("set", 1)


def test_a_choice_from_an_older_list_means_what_it_said():
    form = Form(Choice("n", "N", options=[("a", 1), ("b", 2)]), screen=Screen())
    form.change("n", options=[("b", 2), ("c", 3)])
    form._handle_custom_msg({"name": "n", "values": {"n": [1, "b"]}}, [])
    assert form.values == {"n": 2}


@pytest.mark.parametrize("error", [InputError("no <good>"), KeyError("no <good>")])
def test_an_error_is_shown_and_the_press_is_answered(error, monkeypatch):
    def fail(_values):
        raise error

    screen, sent = Screen(), []
    form = Form(Button("go", "Go", action=fail), screen=screen)
    monkeypatch.setattr(form, "send", sent.append)
    User(form).click("Go")
    assert "no &lt;good&gt;" in screen.value
    assert sent == [{"done": "go"}]
