VARIANTS = [
    [("full shelves", 10 * full, full), ("one book over", 10 * full + 1, full + 1)]
    for full in range(1, 6)
]
