"""Queries and their pairs. Each entry gives the five variants of one check."""

CASES = {
    "two words and a page": [
        ("q=red+hat&p=2", [["q", "red hat"], ["p", "2"]]),
        ("p=1&q=caf%C3%A9+noir", [["p", "1"], ["q", "café noir"]]),
        ("q=old+map&&p=3&", [["q", "old map"], ["p", "3"]]),
        ("q=tea&q=oat+milk&p=4", [["q", "tea"], ["q", "oat milk"], ["p", "4"]]),
        ("q=sea+salt&on+page=5", [["q", "sea salt"], ["on page", "5"]]),
    ],
    "ticket code": [
        ("code=QjEyNw==", [["code", "QjEyNw=="]]),
        ("code=QzQ=&n=2", [["code", "QzQ="], ["n", "2"]]),
        ("n=1&code=RA==", [["n", "1"], ["code", "RA=="]]),
        ("code=RTU1MDE=", [["code", "RTU1MDE="]]),
        ("code=Rjk=&code=Rw==", [["code", "Rjk="], ["code", "Rw=="]]),
    ],
    "saved filters": [
        ("f=n=3&g=n%3D4", [["f", "n=3"], ["g", "n=4"]]),
        ("f=a=b=c", [["f", "a=b=c"]]),
        ("f==7", [["f", "=7"]]),
        ("f=x=1;y=2", [["f", "x=1;y=2"]]),
        ("=size=9", [["", "size=9"]]),
    ],
    "switch with no value": [
        ("print&p=1", [["print", ""], ["p", "1"]]),
        ("p=&debug", [["p", ""], ["debug", ""]]),
        ("raw", [["raw", ""]]),
        ("dark&wide", [["dark", ""], ["wide", ""]]),
        ("all%20rows&p=0", [["all rows", ""], ["p", "0"]]),
    ],
    "programming language": [
        ("q=C%2B%2B", [["q", "C++"]]),
        ("q=learn+C%2B%2B", [["q", "learn C++"]]),
        ("q=J%2b%2b", [["q", "J++"]]),
        ("C%2B%2B=yes", [["C++", "yes"]]),
        ("q=A%2B&p=2", [["q", "A+"], ["p", "2"]]),
    ],
    "small sum": [
        ("q=1+%2B+2", [["q", "1 + 2"]]),
        ("q=3%2B4", [["q", "3+4"]]),
        ("q=5%20%2B%206", [["q", "5 + 6"]]),
        ("q=7%2B8%2B9", [["q", "7+8+9"]]),
        ("q=%2B1+-1", [["q", "+1 -1"]]),
    ],
    "kind of music": [
        ("genre=R%26B", [["genre", "R&B"]]),
        ("genre=drum+%26+bass", [["genre", "drum & bass"]]),
        ("genre=C%26W&p=2", [["genre", "C&W"], ["p", "2"]]),
        ("R%26B=on", [["R&B", "on"]]),
        ("genre=rock%26roll", [["genre", "rock&roll"]]),
    ],
    "form field named by a formula": [
        ("x%3D1=true", [["x=1", "true"]]),
        ("y%3d2=false", [["y=2", "false"]]),
        ("a%3Db", [["a=b", ""]]),
        ("n%3E%3D5=on", [["n>=5", "on"]]),
        ("%3D=%3D", [["=", "="]]),
    ],
    "question about an escape": [
        ("q=%2520", [["q", "%20"]]),
        ("q=%252B", [["q", "%2B"]]),
        ("q=%2526", [["q", "%26"]]),
        ("%253D=why", [["%3D", "why"]]),
        ("q=%2541%3F", [["q", "%41?"]]),
    ],
}

VARIANTS = [[(label, *rows[variant]) for label, rows in CASES.items()] for variant in range(5)]
