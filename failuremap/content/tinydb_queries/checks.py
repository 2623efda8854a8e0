MATHS, ART = {"test": "maths", "room": "east"}, {"test": "art", "room": "west"}
RESIT = {"resit": {"test": "art", "room": "east"}}
LOGGED = {"search": "atlas", "last": {"matches": "none"}}

SUBJECT = ("by subject", [MATHS, ART], ["test"], "==", "maths", [MATHS])
ROOM = ("by room", [MATHS, ART], ["room"], "==", "west", [ART])
INNER = ("a resit, by subject", [ART, RESIT], ["resit", "test"], "==", "art", [RESIT])
INNER_ROOM = ("a resit, by room", [MATHS, RESIT], ["resit", "room"], "==", "east", [RESIT])
PART = ("a part of a word", [MATHS, ART], ["room"], "search", "we", [ART])
OTHERS = ("every other room", [MATHS, ART], ["room"], "test", "west", [MATHS])
LIBRARY = ("a library's log", [LOGGED, ART], ["search"], "search", "at", [LOGGED])
DEEPER = ("further into the log", [LOGGED], ["last", "matches"], "==", "none", [LOGGED])

VARIANTS = [
    [SUBJECT, ROOM, INNER_ROOM, INNER, OTHERS],
    [LIBRARY, DEEPER, PART],
    [INNER, OTHERS, PART],
    [SUBJECT, DEEPER, ROOM],
    [LIBRARY, INNER, INNER_ROOM],
]
