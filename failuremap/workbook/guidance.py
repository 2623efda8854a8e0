"""What a notebook says before each step. It says less as the course goes on."""

import re
from collections import defaultdict
from urllib.parse import quote

from failuremap.lesson.live import OWN_COPY
from failuremap.model import Family
from failuremap.model.skill_steps import SKILL_STEPS
from failuremap.workbook.skill_steps import skill_text

HEADINGS = {
    "report": "The report",
    "explore": "Explore",
    "predict": "Predict",
    "break": "Break it",
    "trace": "Trace",
    "review": "Review the patch",
    "repair": "Repair",
    "guard": "Guard it",
    "compare": "Side by side",
    "debrief": "Debrief",
    "reduce": "Reproduce and reduce",
    "hypothesis": "Which explanation?",
    "bisect": "Bisect",
    "profile": "Measure",
    "invariant": "State an invariant",
    "patches": "Review the patches",
}

METHOD = """\
Debugging is a method, and every lesson practises it: **reproduce** the failure, make it \
**small**, **watch** the code until it first goes wrong, **repair** that, and **guard** the repair \
with a test. You need only basic Python.

Click a grey cell and press **Shift+Enter** to run it; some cells turn into controls. Work from \
the top, and begin with the cell just below. Wrong answers cost nothing, and nothing is locked."""

# For each step: the first lesson, the easier lessons, and the rest.
_TEXTS = {
    "predict": (
        "Read the code and work out what it does with the input below: what it *does*, not what "
        "it should do. If you turn out to be wrong, you have found a line that you misread, and "
        "bugs like to hide in those.",
        "Work out what the code *does* here, which may not be what it should do.",
        "",
    ),
    "break": (
        "One report is an anecdote. If you can make the failure happen yourself, you know what "
        "triggers it. Change the input below into one of your own that you expect to fail, and "
        "type the result that the contract asks for. The workbook then cuts your input down, "
        "because a small failure has few places to hide.",
        "Change the input into one of your own on which the code fails, and give its right result.",
        "Find a failing input of your own.",
    ),
    "trace": (
        "Now watch the code run. Press **Step** to run the marked line; variables that change "
        "are marked too. Before each press, say what you expect. The fault is at the first "
        "surprise, and **Back** lets you look again. When you have seen it, click that line and "
        "press **Pick as faulty**.",
        "Step through the run until a value or a turn surprises you. Click a value to go back to "
        "where it was made. Then click the faulty line, and pick it.",
        "Find the line at which the run first goes wrong.",
    ),
    "review": (
        "Someone has proposed a *patch*: lines marked − go, and lines marked + arrive. This "
        "workbook calls it the **attempt**. Would you accept it? An opinion is not enough. Put an "
        "input in the box that supports your decision, then approve or reject.",
        "Someone has proposed a patch, the *attempt*. Type an input that supports your decision, "
        "then approve or reject it.",
        "Approve or reject the attempt, with an input as your evidence.",
    ),
    "repair": (
        "Your turn. The next cell holds the broken code. Edit it and run it: the verdict appears "
        "underneath. The check runs your cell on its own, so keep everything it needs inside it. "
        "You may add `print` calls, and try `solve` out. If you are stuck, there are three hints.",
        "Edit the next cell and run it to get a verdict. Keep all that your repair needs in that "
        "one cell.",
        "Edit the next cell, and run it to get a verdict.",
    ),
    "guard": (
        "A repaired bug can come back. A *regression test* is an input with its right result, "
        "kept so that it is noticed if it does. Add a few to the list, one tuple each, such as "
        '`("bx 7", "BOX 7"),`. Between them they must catch both the broken code and the attempt.',
        "List cases that the fixed code passes and that catch both the broken code and the "
        "attempt. How many other wrong programs can you catch?",
        "Write cases that would have stopped both the bug and the attempt.",
    ),
    "compare": (
        "Here are all the versions, run on the same checks. `≠` marks lines that differ, and the "
        "wrong part of a result is underlined. A *variant* is another set of checks. Try one, and "
        "try an input of your own.",
        "`≠` marks lines that differ; the wrong part of a result is underlined, and `‸` is a gap.",
        "",
    ),
}

# Where a lesson has files, these steps are about them.
_TEXTS_ON_FILES = {
    "explore": (
        "The code is in the folder `{id}`:\n\n{links}\n\nThe next cell is yours, for experiments. "
        "It always uses the files as you last saved them. `lesson.run(…)` runs one input, as the "
        "contract describes it. To look inside, put `breakpoint()` in a file, or run `%debug` "
        "after an error."
    ),
    "repair": "Mend the fault in its own file, and **save** it. Then run the next cell.",
    "guard": (
        "The package's own tests pass in spite of the bug. In [tests/test_regression.py]({id}/tests"
        "/test_regression.py), write pytest tests that would have stopped both the bug and the "
        "attempt. Save, and run the next cell to try them on every version."
    ),
}


_TEXTS_ON_A_LIBRARY = {
    "trace": (
        "A real run can take thousands of steps, so do not read them all. Step **Over** a call and "
        "look at what it gave, and go into it only if that is wrong. The list of calls takes you "
        "straight to any of them. Then pick the line at which the run first goes wrong."
    ),
    "explore": (
        "The folder `{id}` holds [{release}]({origin.home}), as it was published. Nobody reads a "
        "whole library: begin at [{start}]({id}/{origin.start}), and follow one call.\n\n"
        "The next cell is yours, for experiments. Your copy is imported as `{module}`, so that it "
        "never takes the place of an installed one, and it always runs as you last saved it. To "
        "look inside, put `breakpoint()` in a file, or run `%debug` after an error."
    ),
    "guard": (
        "In [tests/test_regression.py]({id}/tests/test_regression.py), write pytest tests that "
        "would have stopped both the bug and the attempt. Save, and run the next cell to try them "
        "on every version."
    ),
    "compare": (
        "Each release runs whole, as it was published. Of its code you see only the changes that "
        "concern this bug, set into the release that you began with."
    ),
}


def introduction(family: Family, step: str) -> str:
    if step in SKILL_STEPS:
        return skill_text(family, step)
    if family.origin and step in _TEXTS_ON_A_LIBRARY:
        release, module = family.starter.release, OWN_COPY + family.starter.module
        names = {"id": family.id, "origin": family.origin, "release": release, "module": module}
        start = family.origin.start.replace("_", r"\_")
        return _TEXTS_ON_A_LIBRARY[step].format(start=start, **names)
    if family.files and step in _TEXTS_ON_FILES:
        return _TEXTS_ON_FILES[step].format(id=family.id, links=_links(family))
    level = 0 if family.opens_course else 1 if family.difficulty <= 2 else 2
    return _TEXTS[step][level] if step in _TEXTS else ""


def _links(family: Family) -> str:
    """A line for each folder."""
    folders = defaultdict(list)
    for name in (file.partition("/")[2] for file in family.files):
        folder, _, base = name.rpartition("/")
        if base != "pytest.ini":
            label = re.sub(r"[^\w.]|_", lambda found: f"&#{ord(found[0])};", base)
            folders[folder].append(f"[{label}]({family.id}/{quote(name)})")
    return "\n".join(
        f"- {f'`{folder}/` ' if folder else ''}{' · '.join(links)}"
        for folder, links in folders.items()
    )
