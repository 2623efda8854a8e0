"""Each variant has the three complaints, a case beside each, and some ordinary bookkeeping."""

CREW = "@crew = members:bow members:cox"
TRIO = "@crew = members:bow members:two members:cox"
FRANC = "2025-04-01 rate CHF 1.05"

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

VARIANTS = [
    [STATEMENTS, BOATS, DINNER, TOUR, REGATTA, FORGOTTEN, REVERSAL, CLOSING],
    [SHEETS, SWISS, GUEST, CLUB, TOKYO, PRIZE, WEIGHTS, RATE_AGE],
    [STATEMENTS, SWISS, DINNER, CLUB, REGATTA, PRIZE, SLIPS, CLOSING],
    [SHEETS, BOATS, GUEST, TOUR, TOKYO, FORGOTTEN, REVERSAL, YEN],
    [STATEMENTS, BOATS, GUEST, CLUB, REGATTA, FORGOTTEN, WEIGHTS, SLIPS],
]
