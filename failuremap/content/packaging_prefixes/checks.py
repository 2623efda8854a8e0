FIRST = ("the first of a series", "==2!1.0.*", "2!1.0.0", True)
NEXT = ("the next of that series", "==2!1.0.*", "2!1.0.1", True)
SHORT = ("a short version", "==2!1.0.0.*", "2!1.0", True)
PLAIN = ("no epoch", "==1.0.0.*", "1.0", True)
OTHER = ("another epoch", "==2!1.0.*", "1.0.1", False)
LOOKALIKE = ("an epoch is no number", "==2.1.*", "2!1.0", False)
EXCLUDED = ("an excluded series", "!=1!3.0.*", "1!3", False)
COMPATIBLE = ("a compatible release", "~=1!2.0.0", "1!2.0", True)
NEWER = ("a newer compatible release", "~=1.4", "1.7", True)

VARIANTS = [
    [FIRST, NEXT, PLAIN, SHORT, OTHER],
    [EXCLUDED, LOOKALIKE, NEWER],
    [COMPATIBLE, SHORT, PLAIN],
    [FIRST, EXCLUDED, OTHER],
    [COMPATIBLE, SHORT, LOOKALIKE, NEWER],
]
