"""Explore: a cell for the learner's own experiments."""

import re
from collections import defaultdict
from urllib.parse import quote

from failuremap.model import Family
from failuremap.model.program import is_test
from failuremap.steps.step import CodeCell, Step

_MOST_LINKS = 30


class ExploreStep(Step[None]):
    name = "explore"
    heading = "Explore"
    guidance = {
        "snippet": (
            "The code is in the folder `{id}`:\n\n{links}\n\nThe next cell is yours, for "
            "experiments: `{module}` always runs as you last saved it. To look inside, put "
            "`breakpoint()` in a file, or run `%debug` after an error."
        ),
        "project": (
            "The code is in the folder `{id}`:\n\n{links}\n\nThe next cell is yours, for "
            "experiments. It always uses the files as you last saved them. `lesson.run(…)` runs "
            "one input, as the contract describes it. To look inside, put `breakpoint()` in a "
            "file, or run `%debug` after an error."
        ),
        "library": (
            "The folder `{id}` holds {release}, as it was published. Nobody "
            "reads a whole library: begin at [{start}]({id}/{origin.start}), and follow one "
            "call.\n\nThe next cell is yours, for experiments. Your copy is imported as "
            "`{module}`, so that it never takes the place of an installed one, and it always runs "
            "as you last saved it. To look inside, put `breakpoint()` in a file, or run `%debug` "
            "after an error."
        ),
    }

    def introduction(self) -> str:
        family, text = self.family, super().introduction()
        if origin := family.origin:
            start = origin.start.replace("_", r"\_")
            release = family.starter.release
            release = f"[{release}]({origin.home})" if origin.home else release
            return text.format(origin=origin, release=release, start=start)
        return text.format(links=_links(family))

    def cells(self) -> list[CodeCell]:
        # A reproduction may end in the error that was reported, and Run All must get past it.
        return [CodeCell("explore", self.family.explore, {"tags": ["raises-exception"]})]


def _links(family: Family) -> str:
    """A line for each folder. Of a large project, only the files nearest to the top."""
    folders, names = defaultdict(list), [file.partition("/")[2] for file in family.files]
    shown = set(sorted(names, key=lambda name: (is_test(name), name.count("/")))[:_MOST_LINKS])
    for name in filter(shown.__contains__, names):
        folder, _, base = name.rpartition("/")
        if base != "pytest.ini":
            label = re.sub(r"[^\w.]|_", lambda found: f"&#{ord(found[0])};", base)
            folders[folder].append(f"[{label}]({family.id}/{quote(name)})")
    return "\n".join(
        f"- {f'`{folder}/` ' if folder else ''}{' · '.join(links)}"
        for folder, links in folders.items()
    ) + f"\n- and {len(names) - len(shown)} more" * (len(names) > len(shown))
