"""A year of the club's journal, with many oddities, of which four lines matter."""

from datetime import date, timedelta
from random import Random

ROWERS = ["members:bow", "members:two", "members:three", "members:stroke"]
OPENING = [
    f"@four = {' '.join(ROWERS)}",
    "@crew = @four members:cox",
    "@pair = members:bow members:stroke",
    "2025-01-02 4000.00 funds > bank",
]
# What the treasurer typed on a day of the year, besides the routine.
NOTED = {
    40: ["{day} 84.00 bank > @crew members:cox  # dinner, and the cox's guest"],
    52: ["@tour = @crew members:coach*2"],
    75: ["{day} 212.40 bank > members:two*2 members:three*2 members:stroke*2  # hostel"],
    96: ["{day} 850.50 CHF bank > @tour  # Lucerne"],
    118: ["{day} -850.50 CHF bank > @tour  # called off"],
    131: ["@four = members:bow members:two members:seven members:stroke",
          "@crew = @four members:cox"],
    160: ["{day} 96.00 members:cox > @crew  # the cox paid for the trailer"],
    188: ["@launch = members:cox members:coach members:boatman"],
    203: ["{day} 135.00 bank > @launch  # fuel"],
    230: ["@pair = members:stroke members:bow"],
    251: ["{day} 486.00 bank > @four @launch  # training camp"],
    275: ["@tour = @tour members:boatman"],
    300: ["{day} 64.00 bank > members:cox @crew  # photographs"],
}  # fmt: skip
SHARED = [
    "@crew", "@crew", "@four", "@pair", "@pair members:cox*2", "@crew members:coach",
    "members:cox", "members:cox*2 members:stroke", "@four members:coach*3", "@pair @four",
]  # fmt: skip
BOUGHT = ["costs:hall", "costs:boats", "costs:boats:oars", "costs:boat-hire", "costs:post"]


def make() -> str:
    rng = Random(3)
    lines = list(OPENING)
    for number in range(2, 360):
        day = date(2025, 1, 1) + timedelta(number)
        late = day - timedelta(min(rng.choice([0, 0, 0, 3, 11]), day.day - 1))
        figure = f"{rng.randrange(400, 9_000) / 100:.2f}"
        if day.day == 1:
            lines.append(f"{day} rate CHF 1.0{rng.randrange(30, 90)}")
            lines.append(f"{day} 120.00 income:rent > @crew")
            if day.month % 3 == 1:
                lines.append(f"{day - timedelta(1)} close")
        lines += [line.format(day=day) for line in NOTED.get(number, [])]
        routine = [
            f"{late} {figure} bank > {rng.choice(SHARED)}",
            f"{late} {figure} bank > {rng.choice(SHARED)}",
            f"{late} -{figure} income:prizes > @crew",
            f"{late} {figure} bank > {rng.choice(BOUGHT)}",
            f"{late} {figure} {rng.choice([*ROWERS, 'members:cox'])} > bank",
        ]
        if rng.random() < 0.33:
            lines.append(rng.choice(routine))
        if number in (83, 171, 262):
            entries = sum(line[0] != "@" and " rate " not in line for line in lines)
            lines += [f"{day} {figure} bank > @crew", f"{day} reverse {entries + 1}"]
    lines.append("2025-12-28 460.27 members:cox > bank")
    return "".join(f"{line}\n" for line in lines)


def case(text: str) -> tuple[list[str]]:
    return ([*text.splitlines(), "? balance members:cox"],)
