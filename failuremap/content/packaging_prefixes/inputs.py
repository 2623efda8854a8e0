import re
from random import Random

_NUMBER = "(0|[1-9][0-9]{0,3})"
_VERSION = rf"({_NUMBER}!)?{_NUMBER}(\.{_NUMBER}){{0,4}}"
_REQUIREMENT = re.compile(rf"[=!]={_VERSION}\.\*|([=>]=|~=(?=.*\.)){_VERSION}")


def validate(requirement: object, version: object) -> str | None:
    if not (isinstance(requirement, str) and _REQUIREMENT.fullmatch(requirement)):
        return "The requirement must have one of the forms in the contract's table."
    if not (isinstance(version, str) and re.fullmatch(_VERSION, version)):
        return "A version is up to five numbers with dots between them, and perhaps an epoch."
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
    return requirement, epoch + ".".join(numbers[: rng.randint(1, 4)])
