"""What these views share."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from markupsafe import Markup

from failuremap.errors import InputError
from failuremap.lesson.answers import Feedback
from failuremap.progress.journal import Event
from failuremap.views import html as h
from failuremap.views import results
from failuremap.views.panel import Screen


def restore(
    answers: Sequence[Event],
    assess: Callable[[Event], Feedback],
    screen: Screen,
    view: Callable[[Feedback], Markup] = results.feedback,
) -> None:
    """Judge earlier answers again, for their feedback. One that is refused stays without."""
    for event in answers:
        with suppress(InputError):
            screen.show(view(assess(event)))


def last_text(answers: Sequence[Event], otherwise: str = "") -> str:
    return answers[-1].answer if answers else otherwise


def block(text: str, *, from_the_end: bool = False) -> Markup:
    """A reversed column starts out scrolled to its end."""
    style = f"max-height:26em;overflow:auto;border:{h.RULE};padding:4px 8px;margin:6px 0"
    style += ";display:flex;flex-direction:column-reverse" * from_the_end
    return h.tag("div", h.tag("div", text, style=h.MONO), style=style) if text else h.EMPTY


def headed(titles: Iterable[str], rows: Iterable[Iterable[Markup]]) -> Markup:
    head = [h.cell(title, name="th") for title in titles]
    return h.table([head, *rows], style="width:auto;table-layout:auto")
