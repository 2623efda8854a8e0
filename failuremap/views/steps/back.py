"""The link at the end of a notebook."""

from failuremap.core import html as h
from failuremap.lesson.lesson import Lesson
from failuremap.views.links import Links
from failuremap.views.show import view


@view
def back(lesson: Lesson) -> h.Static:
    return h.Static(Links(lesson.folder, lesson.family).to_map(), "Back to the map")
