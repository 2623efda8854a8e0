"""A widget for each step that teaches a skill."""

from collections.abc import Callable
from typing import Any

from failuremap.errors import InputError
from failuremap.lesson.actions import Lesson
from failuremap.views.panel import Panel, Screen
from failuremap.views.results import warnings
from failuremap.views.skills import bisect, hypothesis, invariant, patches, profile, reduce


class SkillViews:
    _lesson: Lesson

    def reduce(self) -> Panel:
        return self._shown(reduce.view)

    def hypothesis(self) -> Panel:
        return self._shown(hypothesis.view)

    def bisect(self) -> Panel:
        return self._shown(bisect.view)

    def profile(self) -> Panel:
        return self._shown(profile.view)

    def invariant(self, holds: Any) -> Panel:
        return self._shown(invariant.view, holds)

    def patches(self) -> Panel:
        return self._shown(patches.view)

    def _shown(self, view: Callable[..., Panel], *arguments: Any) -> Panel:
        """A step that cannot be done here says why, and Run All goes on."""
        try:
            return view(self._lesson, *arguments)
        except (InputError, OSError) as error:
            return Panel([Screen(warnings(str(error)))], warnings(str(error)), str(error))
