"""What every widget shares: a form that needs no kernel, and errors that can be seen."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
from markupsafe import Markup

from failuremap.core import html as h
from failuremap.core.backend import backend
from failuremap.core.errors import InputError
from failuremap.views.results import warnings

_SAVED = h.paragraph(
    h.faint("Saved when this cell last ran. Run the cells from the top for the live view.")
)
OUT_OF_DATE = h.box(h.GREY, h.paragraph("This view is out of date. Run its cell again."))
_KEEP_PLAIN_KEYS = (
    "if (!(event.ctrlKey || event.metaKey || event.key === 'Escape' "
    "|| (event.shiftKey && event.key === 'Enter'))) event.stopPropagation()"
)


class Panel(widgets.VBox):  # type: ignore[misc]
    """A widget that also shows as static HTML and text.

    Those two are what a saved notebook shows and what nbval compares, so they hold real results
    and never depend on the learner's progress. A panel that shows the learner's repair has an
    `on_change`, which is called whenever the repair or its verdict may have changed.
    """

    def __init__(
        self,
        children: list[Any],
        static: Markup,
        text: str,
        on_change: Callable[[], None] | None = None,
    ) -> None:
        super().__init__(children, layout={"width": "100%", "overflow": "visible"})
        self._fallback = {"text/html": str(h.page(static, _SAVED)), "text/plain": text}
        self.on_change = on_change

    def expire(self) -> None:
        self.children, self.on_change = [Screen(OUT_OF_DATE)], None

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        return {**super()._repr_mimebundle_(**kwargs), **self._fallback}


class Screen(widgets.HTML):  # type: ignore[misc]
    """Plain keys, pressed on a fold or a scrolling part in it, run no shortcut of JupyterLab."""

    def __init__(self, content: str = "") -> None:
        super().__init__(layout={"margin": "0", "display": "block", "overflow": "visible"})
        self.show(content)

    def show(self, *content: str) -> None:
        page = h.tag("div", h.page(*content), onkeydown=_KEEP_PLAIN_KEYS)
        self.value = str(page) if any(content) else ""


class LinkedScreen(widgets.Output):  # type: ignore[misc]
    """JupyterLab opens links to other notebooks only from an output area."""

    def show(self, *content: str) -> None:
        data = {"text/html": str(h.page(*content))}
        self.outputs = ({"output_type": "display_data", "data": data, "metadata": {}},)


def reporting(action: Callable[[], None], screen: Screen | LinkedScreen) -> Callable[..., None]:
    """JupyterLab hides what a callback raises, so put it where the answer would have been."""

    def callback(*_: Any) -> None:
        try:
            backend().refresh_files()
            action()
        except InputError as error:
            screen.show(warnings(str(error)))
        except KeyboardInterrupt:
            screen.show(warnings("Interrupted."))
        except Exception as error:
            screen.show(warnings(f"That did not work: {type(error).__name__}: {error}"))

    return callback


def set_visible(widget: Any, visible: bool) -> None:
    widget.layout.display = "" if visible else "none"  # Under Pyodide, None never reaches the page.
