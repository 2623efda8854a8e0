import re
from itertools import pairwise
from random import Random
from string import ascii_uppercase

from failuremap.awkward import Bound

NAMES = ("HOST", "PORT", "URL", "HOSTS")
FORMS = ("test", "${NAME}", "${NAME}", "${NAME}/a", "${NAME:-local}", "0/${NAME}")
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


def set_pieces() -> list[tuple[dict[str, str], str, str]]:
    letters = ascii_uppercase[:MOST_LINES]
    files = [
        "HOST=${NONE}\nURL=${HOST}/a\nDIR=${HOST:-local}\nPORT=${NONE}\nX=${PORT:-local}",
        "URL=${HOST}/${PORT:-local}\nHOST=${HOST}/a\nPORT=80\nDIR=${HOST}/${URL}",
        "HOST=test\nURL=" + "${HOST}/${NONE:-a}/${NONE:-b}/" * 4,
        "\n".join(["A=test", *(f"{name}=${{{last}}}/a" for last, name in pairwise(letters))]),
    ]
    return [({"HOST": "live", "A": "live"}, text, way) for text in files for way in WAYS]


def generate(rng: Random) -> tuple[dict[str, str], str, str]:
    names = rng.sample(NAMES, rng.choice([1, 2, 2, 3, 3, 3, 4]))
    environment = {name: rng.choice(["live", "0", "/a"]) for name in NAMES if rng.random() < 0.5}
    lines = []
    for at, name in enumerate(names):
        forms = rng.choices(FORMS, k=rng.choice([1, 1, 1, 2, 3]))
        parts = (form.replace("NAME", rng.choice([*NAMES, *names[:at] * 4])) for form in forms)
        lines.append(f"{name}={''.join(parts)}")
    text = "\n".join(lines) + rng.choice(["", "", "\n"])
    return environment, text, rng.choices(WAYS, (3, 3, 3, 1))[0]
