PAIRS = {
    ("RURAL", "ROUTE"): "RR",
    ("RURAL", "RTE"): "RR",
    ("HIGHWAY", "CONTRACT"): "HC",
}
WORDS = {"HIGHWAY": "HWY", "BX": "BOX"}


def solve(line: str) -> str:
    words = line.upper().replace(".", "").split()
    result = []
    while words:
        word = words.pop(0)
        if words and (word, words[0]) in PAIRS:
            result.append(PAIRS[word, words.pop(0)])
        elif word in WORDS:
            result.append(WORDS[word])
        elif word.startswith("RR") and word[2:].isdigit():
            result.extend(["RR", word[2:]])
        else:
            result.append(word)
    return " ".join(result)
