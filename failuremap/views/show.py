"""`lesson.show`: the views of all steps, by name."""

import importlib
import pkgutil
from collections.abc import Callable
from functools import partial, update_wrapper
from typing import Any, TypeVar

from failuremap.core.errors import InputError
from failuremap.lesson.lesson import Lesson
from failuremap.views import steps
from failuremap.views.panel import OUT_OF_DATE, Panel, Screen
from failuremap.views.results import warnings

View = TypeVar("View", bound=Callable[..., Any])

_VIEWS: dict[str, Callable[..., Any]] = {}


def view(function: View) -> View:
    """Offer `function(lesson, …)` as `lesson.show.NAME(…)`."""
    _VIEWS[function.__name__] = function
    return function


class Show:
    """It also keeps the views that it has made in step with the learner's repair."""

    def __init__(self, lesson: Lesson) -> None:
        self._lesson = lesson
        self._panels: list[tuple[str, Panel]] = []
        for module in pkgutil.iter_modules(steps.__path__):
            importlib.import_module(f"{steps.__name__}.{module.name}")
        for name, function in _VIEWS.items():
            setattr(self, name, update_wrapper(partial(self._make, function), function))
        lesson.on_change.append(self._follow)
        lesson.on_close.append(self._expire)

    def _make(self, function: Callable[..., Any], /, *args: Any, **keywords: Any) -> Any:
        """A step that cannot be done here says why, and Run All goes on."""
        try:
            made = function(self._lesson, *args, **keywords)
        except (InputError, OSError) as error:
            return Panel([Screen(warnings(str(error)))], warnings(str(error)), str(error))
        if isinstance(made, Panel):
            self._panels.append((function.__name__, made))
        return made

    def _follow(self) -> None:
        """Following may run code, so of several copies of a view only the latest does."""
        latest = dict(self._panels)
        for name, panel in self._panels:
            if panel.on_change:
                (panel.on_change if panel is latest[name] else panel.expire)()

    def _expire(self) -> None:
        while self._panels:
            self._panels.pop()[1].expire()


def until_changed(lesson: Lesson, screen: Screen) -> Callable[[], None]:
    """An `on_change` for a screen that is about the repair as it is now."""
    then = lesson.readable_repair

    def on_change() -> None:
        if screen.value and lesson.readable_repair != then:
            screen.show(OUT_OF_DATE)

    return on_change
