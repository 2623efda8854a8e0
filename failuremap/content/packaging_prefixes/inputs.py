import re
from random import Random

from failuremap.awkward import Bound

EPOCHS = ("", "", "0!", "1!", "1!", "2!", "2!", "10!", "2024!")
NUMBERS = ("0", "1", "1", "2", "3", "9", "10", "100", "2024")
MOST_NUMBERS = 5
LARGEST = 9_999
BOUNDS = [
    Bound("numbers in a version", lambda _, version: version.count(".") + 1, most=MOST_NUMBERS),
    Bound("a number", lambda _, version: max(map(int, re.split("[!.]", version))), most=LARGEST),
]

_NUMBER = "(0|[1-9][0-9]{0,3})"
_VERSION = rf"({_NUMBER}!)?{_NUMBER}(\.{_NUMBER}){{0,{MOST_NUMBERS - 1}}}"
_REQUIREMENT = re.compile(rf"[=!]={_VERSION}\.\*|([=>]=|~=(?=.*\.)){_VERSION}")


def validate(requirement: object, version: object) -> str | None:
    if not (isinstance(requirement, str) and _REQUIREMENT.fullmatch(requirement)):
        return f"The requirement has a form in the contract's table, and numbers up to {LARGEST:,}."
    if not (isinstance(version, str) and re.fullmatch(_VERSION, version)):
        return (
            f"A version is 1 to {MOST_NUMBERS} numbers with dots between them, and perhaps an "
            f"epoch. No number is above {LARGEST:,}."
        )
    return None


def set_pieces() -> list[tuple[str, str]]:
    return [
        ("==9999!9999.0.0.0.0.*", "9999!9999"),
        ("~=10!1.0.0", "10!1"),
        ("~=1!1.2.3.4.5", "1!1.2.3.4.9999"),
        ("==1!1.2.3.4.5.*", "1!1.2.3.4.50"),
        ("==1!1.*", "1!10"),
        ("==1!10.0.*", "1!1"),
        ("==1!1.0.*", "11!1.0"),
        ("==2.1.*", "2!1.0"),
        ("==2!1.*", "2.1"),
        ("==0!0.0.*", "0"),
        ("==1!0.*", "1!0.1"),
        ("==0.0.*", "2!1.0"),
        (">=9!2", "10!1"),
        ("~=1!1.9", "1!1.10"),
    ]


def generate(rng: Random) -> tuple[str, str]:
    epoch = rng.choice(EPOCHS)
    numbers = [rng.choice(NUMBERS)]
    numbers += ("0" if rng.random() < 0.7 else rng.choice(NUMBERS) for _ in range(MOST_NUMBERS - 1))
    form = rng.choice(["=={}.*", "=={}.*", "=={}.*", "!={}.*", "~={}", "~={}", "=={}", ">={}"])
    count = rng.choice([2, 2, 3, 3, 4, MOST_NUMBERS] + ([] if form == "~={}" else [1]))
    requirement = form.format(epoch + ".".join(numbers[:count]))
    if rng.random() < 0.3:
        numbers[rng.randrange(count)] = rng.choice(NUMBERS)
    if rng.random() < 0.2:
        epoch = rng.choice(EPOCHS)
    elif epoch in ("", "0!"):
        epoch = rng.choice(["", "0!"])
    return requirement, epoch + ".".join(numbers[: rng.choice([1, 1, 2, 2, 3, 4, MOST_NUMBERS])])
