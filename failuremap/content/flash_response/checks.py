"""The trace rests at `r`, and rises by `p` after a flash."""


def result(response: list[int], trace: list[int]) -> dict[str, list[float]]:
    return {"response": list(map(float, response)), "trace": list(map(float, trace))}


VARIANTS = [
    [
        (label, trace, flashes, 3, result(response, trace))
        for label, trace, flashes, response in [
            (
                "two flashes, well apart",
                [r, r, r + p, r + 5, r, r, r, r + p, r + 5, r],
                [1, 6],
                [0, p, 5],
            ),
            ("a flicker", [r, r + p, r + 2 * p, r + 3 * p], [0, 1], [0, p, 2 * p]),
            ("resting at zero", [0, p, 5, 0], [0], [0, p, 5]),
            ("a flash as the tape ends", [r, r, r + p], [1], [0, 0, 0]),
        ]
    ]
    for r, p in [(40, 20), (-15, 30), (7, 1), (900, -250), (-60, -8)]
]
