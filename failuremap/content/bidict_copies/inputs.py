import re
from random import Random

STEPS = ("inverse", "copy", "deepcopy", "pickle", "add")


def validate(pairs: object, steps: object) -> str | None:
    if not isinstance(pairs, dict) or not all(
        isinstance(text, str) and not re.fullmatch(r"[kv]\d", text)
        for text in (*pairs, *pairs.values())
    ):
        return "Give a dictionary from text to text, with nothing like k1 or v1 in it."
    if len(set(pairs.values())) < len(pairs):
        return "No two values are the same."
    if not isinstance(steps, list) or len(steps) > 6 or not all(step in STEPS for step in steps):
        return f"Give a list of at most 6 steps, from {', '.join(STEPS)}."
    return None


def generate(rng: Random) -> tuple[dict[str, str], list[str]]:
    guests = rng.sample(["ann", "bo", "cy"], rng.randint(0, 2))
    pairs = {guest: f"a{seat}" for seat, guest in enumerate(guests, 1)}
    return pairs, rng.choices(["inverse", *STEPS], k=rng.randint(1, 5))
