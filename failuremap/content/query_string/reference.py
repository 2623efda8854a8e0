from urllib.parse import unquote


def decode(text: str) -> str:
    return unquote(text.replace("+", " "))


def solve(query: str) -> list[list[str]]:
    pairs = []
    for piece in query.split("&"):
        if not piece:
            continue
        key, _, value = piece.partition("=")
        pairs.append([decode(key), decode(value)])
    return pairs
