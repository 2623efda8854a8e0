"""A quarter's deliveries: 5,000 rows with many oddities, of which two matter."""

from random import Random

THINGS = ["Bolt", "Hinge", "Latch", "Washer", "Bracket", "Castor", "Hook", "Dowel"]
FINISHES = ["brass", "zinc", "8 mm", "12 mm", "écru", "black"]


def make() -> str:
    rng = Random(5)
    parts = [
        (
            f"{rng.choice(['KL', 'HB', 'tx', 'Mo', '00', 'ZI'])}-{number}",
            f"{rng.choice(THINGS)}, {rng.choice(FINISHES)}",
        )
        for number in range(1_000, 2_400)
    ]
    lines = ["code,title,quantity"]
    for _ in range(5_000):
        code, title = rng.choice(parts)
        quantity = rng.choice([6, 12, 18, 18, 24, 9, 3, -18, -6, 0, 100])
        lines.append(f'{rng.choice([*[""] * 30, " "])}{code},"{title}",{quantity}')
    lines[1_206] = 'ZI-2417,"Latch, zinc",24'
    lines[3_980] = 'Zi-2417,"Latch, zinc",18'
    return "".join(f"{line}\n" for line in lines)


def case(text: str) -> tuple[list[list[str]]]:
    return ([["load", "quarter.csv", text], ["files"]],)
