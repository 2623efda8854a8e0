"""The first variant is on show, so its failing cases are whole journals, which give no cause away.

The others have the same faults cut small, and some ordinary bookkeeping.
"""

CREW = "@crew = members:bow members:cox"
TRIO = "@crew = members:bow members:two members:cox"
FRANC = "2025-04-01 rate CHF 1.05"


def lines(text: str) -> list[str]:
    return [line.strip() for line in text.strip().splitlines()]


EVENING = (
    "the evening of the meeting",
    lines("""
        2025-03-01 2600.00 income:dues > bank
        2025-03-01 rate CHF 1.092
        2025-03-03 35.00 bank > costs:hall
        2025-03-05 60.00 bank > costs:lucerne:entry
        2025-03-10 35.00 bank > costs:hall
        2025-03-12 148.50 bank > costs:boats
        2025-03-17 35.00 bank > costs:hall
        2025-03-18 64.00 CHF bank > costs:boat-hire
        2025-03-24 35.00 bank > costs:hall
        2025-03-31 35.00 bank > costs:hall
        2025-04-07 35.00 bank > costs:hall
        2025-04-08 90.00 bank > costs:boats
        ? balance costs
        2025-03-28 420.00 CHF bank > costs:lucerne:entry
        2025-03-20 35.00 bank > costs:hall
        2025-04-09 rate CHF 1.052
        2025-04-09 reverse 11
        2025-04-09 35.00 bank > costs:boats:oars
        2025-03-30 455.00 CHF bank > costs:lucerne:hotel*4 costs:lucerne:bus
        2025-04-10 35.00 costs:boats > costs:boat-hire
        2025-04-11 120.00 CHF bank > costs:boat-hire
        2025-04-12 875.00 CHF costs:lucerne > bank
        2025-04-14 35.00 bank > costs:hall
        ? balance costs
    """),
    ["578.39 EUR", "754.63 EUR"],
)
SPRING = (
    "two months of shared bills",
    lines("""
        @four = members:bow members:two members:three members:stroke
        @crew = @four members:cox
        2025-04-01 rate CHF 1.05
        2025-04-02 120.00 income:rent > @crew
        2025-04-05 40.00 CHF bank > members:cox*2 members:bow members:two
        2025-04-09 66.00 bank > members:bow*3 members:two*3
        2025-04-12 150.00 bank > members:cox @crew
        2025-04-13 reverse 4
        2025-04-13 140.00 bank > @crew members:cox
        @stern = members:stroke members:cox
        2025-04-16 -50.00 income:prizes > @crew
        2025-04-20 107.00 members:cox > bank
        2025-04-11 18.70 bank > @stern
        2025-04-30 close
        2025-05-02 120.00 income:rent > @crew
        2025-05-06 93.10 bank > @four @stern members:coach
        @crew = @crew members:coach
        2025-05-04 31.00 members:cox > @crew
        ? balance members:cox
    """),
    ["-4.51 EUR"],
)
YEAR = (
    "a year in four parts",
    lines("""
        # Who is who
        @spares = members:seven*2 members:six*2
        @stern = members:stroke members:cox
        @crew = members:bow members:two @stern

        # Winter
        2025-01-10 2400.00 income:dues > bank
        2025-02-03 140.00 bank > costs:hall
        2025-03-03 rate GBP 1.19
        2025-03-04 500.00 GBP income:grants > bank:london

        # Francs for the season
        2025-03-10 rate CHF 1.04
        2025-03-11 2000.00 CHF funds > bank
        2025-03-18 75.00 CHF bank > costs:entries
        2025-03-19 reverse 5
        2025-03-24 120.00 income:rent > @crew
        2025-03-28 850.50 CHF bank > @crew
        ? balance members:cox
        # The end of March
        2025-03-21 46.20 CHF bank > costs:post
        2025-03-31 rate GBP 1.18
        2025-03-31 close

        # April
        2025-04-07 90.01 CHF members:stroke > @crew
        2025-04-14 140.00 bank > costs:hall

        # May: the first regatta is called off
        2025-05-19 rate CHF 1.07
        2025-05-20 -850.50 CHF bank > @crew
        2025-05-20 -90.01 CHF members:stroke > @crew

        # June
        2025-06-02 310.00 CHF bank > costs:lucerne
        2025-06-09 128.40 CHF bank > costs:boats
        2025-06-16 64.75 CHF bank > costs:boat-hire
        2025-06-16 30.00 members:cox > bank
        2025-06-18 212.30 CHF bank > costs:boats:oars
        2025-06-27 140.00 bank > costs:hall
        ? balance members:cox
        # Found in the van
        2025-06-16 55.15 CHF bank > costs:boats
        2025-06-18 37.90 CHF bank > costs:post

        # July
        2025-07-01 rate CHF 1.09
        2025-07-03 310.00 CHF costs:lucerne > bank
        2025-07-05 -100.00 CHF bank > members:bow members:two*2
        2025-07-21 100.00 CHF bank > members:bow members:two*2

        # August and September
        2025-08-11 rate CHF 1.06
        2025-08-12 181.00 CHF bank > costs:boats
        2025-08-12 reverse 26
        2025-08-14 118.00 CHF bank > costs:boats
        2025-09-01 120.00 income:rent > @crew
        2025-09-08 1337.30 CHF bank > funds
        ? balance members:cox
        # Autumn
        2025-08-14 140.00 bank > costs:hall
        2025-10-06 45.00 bank > @spares
        2025-11-17 140.00 bank > costs:hall
        2025-12-30 rate GBP 1.15
        2025-12-31 close
        ? balance costs
    """),
    ["251.13 EUR", "-7.04 EUR", "22.96 EUR", "0.00 EUR"],
)

REVALUED = (
    "francs at the month's end",
    [FRANC, "2025-04-02 100.00 CHF funds > bank", "2025-04-30 rate CHF 1.10", "2025-04-30 close",
     "? balance bank"],
    ["110.00 EUR"],
)  # fmt: skip
DOUBLES = (
    "two pairs and a coach",
    ["@eight = members:six*2 members:seven*2", CREW, "2025-04-12 30.00 bank > @crew members:coach",
     "? balance members:coach"],
    ["10.00 EUR"],
)  # fmt: skip
RECEIPTS = (
    "one more receipt",
    ["# March", "# The hall", ""]
    + ["2025-03-01 9.00 bank > costs"] * 5
    + ["2025-03-04 9.00 bank > costs", "? balance costs", "2025-03-04 1.00 bank > costs",
       "? balance costs"],
    ["54.00 EUR", "55.00 EUR"],
)  # fmt: skip

STATEMENTS = (
    "two receipts, two statements",
    ["2025-03-04 120.00 bank > costs:hall", "? income", "2025-03-07 35.00 bank > costs:oars",
     "? income"],
    ["costs:hall 120.00; total costs 120.00; surplus -120.00",
     "costs:hall 120.00; costs:oars 35.00; total costs 155.00; surplus -155.00"],
)  # fmt: skip
SHEETS = (
    "a member pays up",
    ["2025-03-04 30.00 income > members:cox", "? sheet", "2025-03-09 30.00 members:cox > bank",
     "? sheet"],
    ["members:cox 30.00; total members 30.00; net assets 30.00",
     "bank 30.00; total bank 30.00; net assets 30.00"],
)  # fmt: skip
BOATS = (
    "spending on boats",
    ["? balance costs:boats", "2025-03-07 35.00 bank > costs:boats:oars", "? balance costs:boats"],
    ["0.00 EUR", "35.00 EUR"],
)
SWISS = (
    "a Swiss account",
    [FRANC, "? holdings bank", "2025-04-02 80.00 CHF funds > bank:swiss", "? holdings bank"],
    ["nothing", "80.00 CHF"],
)

DINNER = (
    "a dinner, then the rent",
    [CREW, "2025-04-12 90.00 bank > @crew members:cox", "2025-05-02 60.00 income > @crew",
     "? account members:cox"],
    ["2025-04-12 entry 1 60.00; 2025-05-02 entry 2 30.00; balance 90.00"],
)  # fmt: skip
GUEST = (
    "an outing with the coach",
    [CREW, "2025-04-12 30.00 bank > @crew members:coach", "2025-04-19 30.00 bank > @crew",
     "? balance members:coach"],
    ["10.00 EUR"],
)  # fmt: skip
TOUR = (
    "a crew and a touring party",
    [CREW, "@tour = @crew members:coach", "2025-05-02 60.00 income > @crew",
     "? balance members:bow"],
    ["30.00 EUR"],
)  # fmt: skip
CLUB = (
    "three groups",
    [CREW, "@shore = members:coach*2", "@club = @crew @shore", "2025-05-02 8.00 bank > @crew",
     "2025-05-03 8.00 bank > @club", "? balance members:coach"],
    ["4.00 EUR"],
)  # fmt: skip

REGATTA = (
    "a cancelled regatta",
    [TRIO, FRANC, "2025-04-07 100.00 CHF bank > @crew", "2025-04-20 -100.00 CHF bank > @crew",
     "2025-12-31 close", "? holdings members"],
    ["nothing"],
)  # fmt: skip
TOKYO = (
    "a deposit in yen comes back",
    [CREW, "2025-06-01 rate JPY 0.006", "2025-06-02 5001 JPY bank > @crew",
     "2025-06-09 -5001 JPY bank > @crew", "2025-09-30 close", "? balance bank"],
    ["0.00 EUR"],
)  # fmt: skip
FORGOTTEN = (
    "francs kept all year",
    [FRANC, "2025-04-02 80.00 CHF funds > bank", "2025-12-31 close"],
    ["ClosingError from RateError: 2025-12-31 close"],
)
PRIZE = (
    "prize money for the crew",
    [TRIO, "2025-07-05 -100.00 bank > @crew", "? balance members:bow", "? balance members:cox"],
    ["-33.33 EUR", "-33.34 EUR"],
)

WEIGHTS = (
    "shares by weight",
    ["2025-03-04 1.00 bank > members:bow members:cox*2", "? sheet"],
    ["bank -1.00; total bank -1.00; members:bow 0.33; members:cox 0.67; total members 1.00; "
     "net assets 0.00"],
)  # fmt: skip
REVERSAL = (
    "a mistake reversed",
    ["2025-03-04 90.00 bank > costs", "2025-03-06 reverse 1", "2025-03-07 reverse 1",
     "? balance costs 2025-03-05", "? balance costs"],
    ["EntryError: 2025-03-07 reverse 1", "90.00 EUR", "0.00 EUR"],
)  # fmt: skip
CLOSING = (
    "a month closed",
    [FRANC, "2025-04-02 100.00 CHF income > bank", "2025-04-30 rate CHF 1.10", "2025-04-30 close",
     "2025-04-30 5.00 bank > costs", "? balance funds", "? income"],
    ["EntryError: 2025-04-30 5.00 bank > costs", "-110.00 EUR", "surplus 0.00"],
)  # fmt: skip
RATE_AGE = (
    "the last day of a rate",
    [FRANC, "2025-05-02 0.10 CHF bank > costs", "2025-05-03 0.10 CHF bank > costs",
     "? balance costs"],
    ["RateError: 2025-05-03 0.10 CHF bank > costs", "0.11 EUR"],
)  # fmt: skip
YEN = (
    "a single yen",
    ["2025-06-01 rate JPY 0.006", "2025-06-02 1 JPY income > bank", "? holdings bank",
     "? balance bank"],
    ["1 JPY", "0.01 EUR"],
)  # fmt: skip
SLIPS = (
    "slips of the pen",
    ["2025-02-30 close", "@Crew = bank", "2025-03-01 5 bank > costs  # tea", "? holdings costs"],
    ["FormatError: 2025-02-30 close", "FormatError: @Crew = bank", "5.00 EUR"],
)  # fmt: skip

EXPOSING = [REVALUED, DOUBLES, RECEIPTS, FORGOTTEN]
VARIANTS = [
    [EVENING, SPRING, YEAR, FORGOTTEN, STATEMENTS, DINNER, REGATTA, REVERSAL],
    [*EXPOSING, SHEETS, GUEST, TOKYO, RATE_AGE],
    [*EXPOSING, SWISS, CLUB, PRIZE, SLIPS],
    [*EXPOSING, BOATS, TOUR, CLOSING, YEN],
    [*EXPOSING, STATEMENTS, CLUB, REGATTA, WEIGHTS],
]
