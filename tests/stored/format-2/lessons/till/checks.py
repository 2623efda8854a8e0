VARIANTS = [
    [("whole boxes", [6 * n], [2 * n]), ("one over", [6 * n + 1, 6], [2 * n + 2, 2 * n + 4])]
    for n in range(1, 6)
]
