"""Where a library lesson's code comes from."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

# A real library is imported as `my_name`, since the kernel may have and use `name` itself.
OWN_COPY = "my_"
# Where the tests of the broken and of the fixed release are put.
UPSTREAM, UPSTREAM_FIX = "tests/upstream/", "tests/upstream_fix/"


def importing_own_copy(source: str, is_ours: Callable[[str], bool]) -> str:
    """The same lines for a notebook's cell, in which a library has its other name."""

    def renamed(found: re.Match[str]) -> str:
        start, module, rest = found.groups()
        if not is_ours(top := module.partition(".")[0]):
            return found[0]
        if start.strip() == "import" and not rest.startswith(" as "):
            rest = f", {OWN_COPY}{top}" * (top != module) + f" as {top}{rest}"
        return f"{start}{OWN_COPY}{module}{rest}"

    return re.sub(r"(?m)^( *(?:import|from) +)(\w[\w.]*)(.*)$", renamed, source)


@dataclass(frozen=True)
class Wheel:
    """A pinned file of a release: its wheel or, for the tests in it, its source distribution."""

    project: str
    version: str
    sha256: str
    is_source: bool = False

    def __str__(self) -> str:
        return f"{self.project} {self.version}" + " (source)" * self.is_source


@dataclass(frozen=True)
class Origin:
    """All that is known of the library without its wheels. `start` is the file to read first.

    `fix_tests` are the tests, among `fix_files`, that came with the fix. `ignored_tests` do not
    count.
    """

    project: str
    home: str
    licence: str
    start: str
    wheels: tuple[Wheel, ...]
    sources: tuple[Wheel, ...] = ()
    fix_tests: tuple[str, ...] = ()
    fix_files: Mapping[str, str] = field(default_factory=dict, compare=False, repr=False)
    ignored_tests: tuple[str, ...] = ()
