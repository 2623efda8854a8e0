"""What templates have written before. Headers, menus and whole pages seldom change."""

from collections.abc import Callable

from .builds import Builds
from .errors import StencilError
from .names import Names
from .recent import Recent
from .templates import Template

Describe = Callable[[Names], tuple[object, ...]]


class Fragment:
    """The text of one template, and what went into it."""

    def __init__(self, name: str, template: Template) -> None:
        self.text = ""
        self.reads = template.reads
        self.editions = {name: template.edition}
        self.levels = 1
        self.checked: int | None = None

    def take_in(self, part: "Fragment") -> None:
        self.reads |= part.reads
        self.editions = part.editions | self.editions
        self.levels = max(self.levels, part.levels + 1)


class Fragments:
    def __init__(self, builds: Builds) -> None:
        self._builds = builds
        self._kept = Recent()
        # Which templates one includes is known only once it has been written.
        self._reads: dict[str, Names] = {}

    def find(self, name: str, describe: Describe) -> Fragment | None:
        if name not in self._reads:
            return None
        fragment = self._kept.get(self._key(name, describe))
        return fragment if fragment and self._is_current(fragment) else None

    def keep(self, name: str, describe: Describe, fragment: Fragment) -> None:
        self._reads[name] = self._reads.get(name, 0) | fragment.reads
        self._kept[self._key(name, describe)] = fragment

    def _key(self, name: str, describe: Describe) -> tuple[object, ...]:
        reads = self._reads[name]
        return name, reads, *describe(reads)

    def _is_current(self, fragment: Fragment) -> bool:
        if fragment.checked != self._builds.changes:
            try:
                for name, edition in fragment.editions.items():
                    if self._builds.get(name).edition != edition:
                        return False
            except StencilError:
                return False
            fragment.checked = self._builds.changes
        return True
