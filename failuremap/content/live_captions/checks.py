"""The fourth character of `word` takes two bytes, and that of `sign` takes three or four."""

VARIANTS = [
    [
        ("plain words", "good\r\n\r\n day", 3, [[2, "good"], ["close", "day"]]),
        ("at the rehearsal", f"{word}\n", 64, [[1, word]]),
        ("on the night", f"{word}\n", 4, [[2, word]]),
        ("a busy line", f"{word}\nok", 3, [[2, word], ["close", "ok"]]),
        ("a sign", f"{sign}\n", 5, [[2, sign]]),
        ("a byte at a time", sign, 1, [["close", sign]]),
    ]
    for word, sign in [
        ("café", "20 €"),
        ("Malé", "la ♪"),
        ("groß", "so …"),
        ("mamá", "to 東京"),
        ("Perú", "ha 😀"),
    ]
]
