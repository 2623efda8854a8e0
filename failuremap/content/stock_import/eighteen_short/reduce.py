"""A quarter's deliveries: 5,000 rows with many oddities, of which two matter."""

from random import Random

THINGS = ["Bolt", "Hinge", "Latch", "Washer", "Bracket", "Castor", "Hook", "Dowel"]
FINISHES = ["brass", "zinc", "8 mm", "12 mm", "écru", "black"]
INVOICE = 77_526


def make() -> str:
    rng = Random(5)
    parts = [
        (
            f"{rng.choice(['KL', 'HB', 'tx', 'Mo', '00', 'ZI'])}-{number}",
            f"{rng.choice(THINGS)}, {rng.choice(FINISHES)}",
            # No choice of these rows adds up to nothing, so every cut leads to the same two.
            rng.choice([*[[6, 12, 18, 18, 24, 9, 3, 0, 100]] * 7, [-18, -18, -6]]),
        )
        for number in range(1_000, 2_400)
        if number != 1_417
    ]
    rows = []
    for _ in range(5_000):
        code, title, quantities = rng.choice(parts)
        code = rng.choice([*[code] * 30, f" {code}", code.title(), code.swapcase()])
        rows.append((code, title + " plated" * (rng.random() < 0.01), rng.choice(quantities)))
    rows[1_205] = ("ZI-1417", "Latch, zinc", -18)
    rows[3_979] = ("Zi-1417", "Latch, zinc plated", 18)
    excess = sum(quantity for _, _, quantity in rows) - INVOICE
    for place, (code, title, quantity) in enumerate(rows):
        if quantity == 100:
            less = max(-50, min(50, excess))
            rows[place], excess = (code, title, quantity - less), excess - less
    lines = [f'{code},"{title}",{quantity}\n' for code, title, quantity in rows]
    return "".join(["code,title,quantity\n", *lines])


def case(text: str) -> tuple[list[list[str]]]:
    return ([["load", "quarter.csv", text], ["files"]],)
