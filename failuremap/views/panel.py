"""What every widget shares: a form that needs no kernel, and errors that can be seen."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
from markupsafe import Markup

from failuremap.errors import InputError
from failuremap.views import html as h
from failuremap.views.results import warnings

_SAVED = h.paragraph(h.faint("A saved view. Run the cells from the top to get the controls."))


class Panel(widgets.VBox):  # type: ignore[misc]
    """A widget that also shows as static HTML and text.

    Those two are what a saved notebook shows and what nbval compares, so they hold real results
    and never depend on the learner's progress.
    """

    def __init__(self, children: list[Any], static: Markup, text: str) -> None:
        super().__init__(children, layout={"width": "100%", "overflow": "visible"})
        self._fallback = {"text/html": str(h.page(static, _SAVED)), "text/plain": text}

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        return {**super()._repr_mimebundle_(**kwargs), **self._fallback}


class Screen(widgets.HTML):  # type: ignore[misc]
    def __init__(self, content: str = "") -> None:
        super().__init__(layout={"margin": "0", "overflow": "visible"})
        self.show(content)

    def show(self, *content: str) -> None:
        self.value = str(h.page(*content)) if any(content) else ""


class LinkedScreen(widgets.Output):  # type: ignore[misc]
    """JupyterLab opens links to other notebooks only from an output area."""

    def show(self, *content: str) -> None:
        data = {"text/html": str(h.page(*content))}
        self.outputs = ({"output_type": "display_data", "data": data, "metadata": {}},)


def reporting(action: Callable[[], None], screen: Screen | LinkedScreen) -> Callable[..., None]:
    """JupyterLab hides what a callback raises, so put it where the answer would have been."""

    def callback(*_: Any) -> None:
        try:
            action()
        except InputError as error:
            screen.show(warnings(str(error)))
        except KeyboardInterrupt:
            screen.show(warnings("Interrupted."))
        except Exception as error:
            screen.show(warnings(f"That did not work: {type(error).__name__}: {error}"))

    return callback


def button(label: str, action: Callable[[], None], screen: Screen | LinkedScreen) -> Any:
    made = widgets.Button(description=label, layout={"width": "auto", "flex": "none"})
    made.on_click(reporting(action, screen))
    return made


def text_box(label: str, value: str = "", placeholder: str = "") -> Any:
    """Long inputs get more lines."""
    options = {
        "description": label,
        "placeholder": placeholder,
        "layout": {"width": "auto", "flex": "1 1 20em"},
        "style": {"description_width": "initial"},
    }
    if len(value) > 70:
        return widgets.Textarea(value, rows=min(len(value) // 70 + 1, 5), **options)
    return widgets.Text(value, **options)


def dropdown(label: str, options: Any) -> Any:
    return widgets.Dropdown(
        description=label,
        options=options,
        layout={"width": "auto", "max_width": "100%"},
        style={"description_width": "initial"},
    )


def row(*children: Any) -> Any:
    return widgets.HBox(children, layout={"flex_flow": "row wrap", "align_items": "flex-start"})


def set_visible(widget: Any, visible: bool) -> None:
    widget.layout.display = None if visible else "none"


class Stepper:
    """A slider with Back and Forward buttons. `draw` gets the index of the step to show."""

    def __init__(self, draw: Callable[[int], Markup]) -> None:
        self.screen = Screen()
        self._draw = draw
        self.slider = widgets.IntSlider(
            1, min=1, max=1, description="Step", layout={"flex": "1 1 16em"}
        )
        self.slider.observe(reporting(self._redraw, self.screen), "value")
        back = button("◄ Back", lambda: self._move(-1), self.screen)
        forward = button("Forward ►", lambda: self._move(1), self.screen)
        self.controls = row(back, forward, self.slider)

    def load(self, count: int, index: int = 0) -> None:
        self.slider.value = 1
        self.slider.max = max(count, 1)
        self.slider.value = index + 1
        self._redraw()

    def _move(self, by: int) -> None:
        self.slider.value += by

    def _redraw(self) -> None:
        self.screen.show(self._draw(self.slider.value - 1))
