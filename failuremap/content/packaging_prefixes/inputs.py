import re
from random import Random

from failuremap.awkward import Bound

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


def generate(rng: Random) -> tuple[str, str]:
    epochs = ["", "0!", "1!", "1!", "2!", "2!"]
    epoch = rng.choice(epochs)
    numbers = [rng.choice("123"), *rng.choices("00001", k=4)]
    form = rng.choice(["=={}.*", "=={}.*", "=={}.*", "!={}.*", "~={}", "~={}", "=={}", ">={}"])
    requirement = form.format(epoch + ".".join(numbers[: rng.randint(2, 4)]))
    if rng.random() < 0.3:
        numbers[rng.randrange(3)] = rng.choice("0123")
    if rng.random() < 0.2:
        epoch = rng.choice(epochs)
    numbers = numbers[: rng.randint(1, 4)]
    # A rare draw grows into the longest version.
    if numbers == ["3", "0", "0", "0"] and epoch != "1!":
        numbers.append(str(LARGEST))
    return requirement, epoch + ".".join(numbers)
