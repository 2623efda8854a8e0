import re
from random import Random
from string import ascii_uppercase

from failuremap.awkward import Bound

NAMES = ("HOST", "PORT", "URL", "DIR")
WAYS = ("load", "override", "values", "raw")
MOST_LINES = 20
BOUNDS = [Bound("lines", lambda _environment, text, _way: len(text.splitlines()), most=MOST_LINES)]

_LINE = re.compile(r"[A-Z]+=([a-z0-9/]|\$\{[A-Z]+(:-[a-z]+)?\})+")


def validate(environment: object, text: object, way: object) -> str | None:
    if not isinstance(environment, dict) or not all(
        re.fullmatch("[A-Z]+=[a-z0-9/]+", name + "=" + value) for name, value in environment.items()
    ):
        return "The environment is a dictionary from names in capitals to plain values."
    if not isinstance(text, str) or not all(map(_LINE.fullmatch, text.rstrip("\n").split("\n"))):
        return "Each line is NAME=value, as the contract describes."
    names = re.findall("([A-Z]+)=", text)
    if len(names) > MOST_LINES:
        return f"A file has at most {MOST_LINES} lines."
    if len(set(names)) < len(names):
        return "No name is set twice."
    return None if way in WAYS else 'The way is "load", "override", "values" or "raw".'


def generate(rng: Random) -> tuple[dict[str, str], str, str]:
    names = rng.sample(NAMES, rng.randint(2, 3))
    environment = {name: rng.choice(["live", "80"]) for name in NAMES if rng.random() < 0.5}
    lines = []
    for at, name in enumerate(names):
        used = rng.choice([*NAMES, *names[:at] * 4])
        forms = ["test", "${NAME}", "${NAME}/a", "${NAME:-local}"]
        lines.append(f"{name}={rng.choice(forms).replace('NAME', used)}")
    # A rare draw grows into the longest file.
    if names == ["HOST", "PORT", "URL"] and "HOST" in environment:
        for name in ascii_uppercase[: MOST_LINES - len(lines)]:
            lines.append(f"{name}=${{{names[-1]}}}/a")
            names.append(name)
    return environment, "\n".join(lines), rng.choices(WAYS, (3, 3, 3, 1))[0]
