SEATS, GUESTS = {"ann": "a1"}, {"a1": "ann"}

SAVED = ("a saved plan", SEATS, ["pickle"], [SEATS, GUESTS, True])
NEW: tuple[object, ...] = ("a new plan", SEATS, [], [SEATS, GUESTS, True])
TURNED = ("by seat", SEATS, ["inverse"], [GUESTS, SEATS, True])
SHALLOW = ("a shallow copy", SEATS, ["copy"], [SEATS, GUESTS, True])
DEEP = ("a deep copy", SEATS, ["deepcopy"], [SEATS, GUESTS, True])
OF_INVERSE = ("saved by seat", SEATS, ["inverse", "pickle"], [GUESTS, SEATS, True])
ADDED = (
    "a late guest",
    SEATS,
    ["deepcopy", "add"],
    [{"ann": "a1", "k2": "v2"}, {"a1": "ann", "v2": "k2"}, True],
)

VARIANTS = [
    [SAVED, NEW, TURNED, SHALLOW, DEEP],
    [DEEP, OF_INVERSE, NEW],
    [ADDED, SHALLOW],
    [SAVED, OF_INVERSE, TURNED],
    [ADDED, SAVED, NEW],
]
