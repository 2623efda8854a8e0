from collections.abc import Iterable

Shelf = tuple[str, int]


def tidy(code: str) -> str:
    """Suppliers write AB-12 where the shops scan ab12."""
    return code.replace("-", "").replace(" ", "").upper()


def batches(notice: list[str]) -> Iterable[str]:
    return map(tidy, notice)


def to_pull(stock: list[Shelf], recalled: Iterable[str]) -> int:
    total = 0
    for code, packs in stock:
        if tidy(code) in recalled:
            total += packs
    return total


def solve(
    notice: list[str],
    shops: dict[str, list[Shelf]],
) -> dict[str, int]:
    recalled = set(batches(notice))
    orders = {}
    for shop, stock in shops.items():
        orders[shop] = to_pull(stock, recalled)
    return orders
