"""`ours` and `theirs` begin a message in English and in language `to`. `slip` has no value."""

VARIANTS = [
    [
        (label, catalogues, locale, key, {name: "3"}, expected)
        for english in [{"en": {key: f"{ours} {{{name}}}"}}]
        for label, catalogues, locale, expected in [
            (
                "a translated message",
                english | {to: {key: f"{theirs} {{{name}}}"}},
                to,
                {"text": f"{theirs} 3"},
            ),
            (
                "the new translation",
                english | {to: {key: f"{theirs} {{{slip}}}"}},
                region,
                {"missing": slip},
            ),
            (
                "no translation yet",
                english | {to: {"other": theirs}},
                region,
                {"text": f"{ours} 3"},
            ),
            ("an empty translation", english | {to: {key: ""}}, to, {"text": ""}),
            ("an unknown key", {"en": {"other": ours}}, to, {"text": key}),
            ("English alone", {"en": {key: f"{ours} {{{key}}}"}}, "en", {"missing": key}),
        ]
    ]
    for to, region, key, name, slip, ours, theirs in [
        ("de", "de-AT", "total", "sum", "summe", "Total:", "Gesamt:"),
        ("fr", "fr-CA", "page", "number", "nombre", "Page", "Feuille"),
        ("es", "es-MX", "days", "count", "cuenta", "Days:", "Días:"),
        ("it", "it-CH", "seat", "n", "m", "Seat", "Posto"),
        ("nl", "nl-BE", "price", "amount", "bedrag", "Price", "Prijs"),
    ]
]
