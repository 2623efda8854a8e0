import re
from random import Random

from failuremap.awkward import Bound

MOST_HEADINGS = 6
BOUNDS = [Bound("headings", lambda headings, *_: len(headings), most=MOST_HEADINGS)]

_HEADING = re.compile(r"(?!tool$)[a-z]+|tool(\.(?!on\b)[a-z]+){1,2}")


def validate(headings: object, action: object, name: object) -> str | None:
    if not isinstance(headings, list) or not all(map(_HEADING.fullmatch, headings)):
        return "A heading is a lower-case word, tool.NAME or tool.NAME.PART. No name is `on`."
    if len(headings) > MOST_HEADINGS or len(set(headings)) < len(headings):
        return f"Give at most {MOST_HEADINGS} headings, all different."
    if any(one.rpartition(".")[0] in headings[at:] for at, one in enumerate(headings)):
        return "A tool's own heading comes before those of its parts."
    tools = {heading.split(".")[1] for heading in headings if "." in heading}
    if name not in tools or len(tools) < 2:
        return "The file must have the named tool, and at least one other."
    its_own = [heading for heading in headings if heading.split(".")[:2] == ["tool", name]]
    if action == "delete" or (action == "switch off" and its_own == [f"tool.{name}"]):
        return None
    return 'The action is "delete", or "switch off" for a tool whose one heading is tool.NAME.'


def set_pieces() -> list[tuple[list[str], str, str]]:
    files = [
        "tool.lint.a project tool.lint.b build tool.lint.c tool.test",
        "tool.lint tool.test project tool.lint.a build tool.lint.b",
        "tool.lint.a tool.test project tool.lint.b tool.test.a",
        "tool.lint lint tool.linter tool.test.lint project tool.lint.lint",
        "tool.lint tool.test",
    ]
    apart = ["tool.lint", "project", "tool.test", "test", "tool.docs", "tool.lint.test"]
    return [
        *((headings.split(), "delete", "lint") for headings in files),
        *(
            (apart, action, name)
            for action in ("delete", "switch off")
            for name in ("test", "docs")
        ),
    ]


def generate(rng: Random) -> tuple[list[str], str, str]:
    while True:
        name, other = rng.sample(["lint", "linter", "test", "docs"], 2)
        parts = rng.sample(["", ".a", ".b", f".{other}"], rng.choice([1, 2, 2, 3, 4]))
        headings = [f"tool.{name}{part}" for part in parts]
        headings += [f"tool.{other}{rng.choice(['', '', '.b'])}", "project"]
        extras = ["build", name, f"tool.{other}.a", f"tool.{other}.{name}", "tool.pack"]
        headings += rng.sample(extras, rng.randint(0, 2))
        if rng.random() < 0.75:
            rng.shuffle(headings)
        else:  # The two tools take turns, and another piece of `tool` comes after a break.
            headings = [headings[0], f"tool.{other}", f"tool.{name}.d", "project", "tool.pack"]
        case = (headings, "delete", name) if rng.random() < 0.8 else (headings, "switch off", other)
        if validate(*case) is None:
            return case
