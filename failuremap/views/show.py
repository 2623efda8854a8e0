"""`lesson.show`: the views of all steps, by name."""

import importlib
import pkgutil
from collections.abc import Callable
from functools import partial, update_wrapper
from typing import Any, TypeVar

from failuremap.core.errors import InputError
from failuremap.lesson.lesson import Lesson
from failuremap.views import steps
from failuremap.views.panel import Panel, Screen
from failuremap.views.results import warnings

View = TypeVar("View", bound=Callable[..., Any])

_VIEWS: dict[str, Callable[..., Any]] = {}


def view(function: View) -> View:
    """Offer `function(lesson, …)` as `lesson.show.NAME(…)`."""
    _VIEWS[function.__name__] = function
    return function


class Show:
    def __init__(self, lesson: Lesson) -> None:
        for module in pkgutil.iter_modules(steps.__path__):
            importlib.import_module(f"{steps.__name__}.{module.name}")
        for name, function in _VIEWS.items():
            setattr(self, name, update_wrapper(partial(_shown, function, lesson), function))


def _shown(function: Callable[..., Any], lesson: Lesson, /, *args: Any, **keywords: Any) -> Any:
    """A step that cannot be done here says why, and Run All goes on."""
    try:
        return function(lesson, *args, **keywords)
    except (InputError, OSError) as error:
        return Panel([Screen(warnings(str(error)))], warnings(str(error)), str(error))
