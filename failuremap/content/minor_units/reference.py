DECIMALS = {"USD": 2, "JPY": 0, "KWD": 3}


def nearest(numerator: int, denominator: int) -> int:
    units, rest = divmod(abs(numerator), denominator)
    if 2 * rest >= denominator:
        units += 1
    return -units if numerator < 0 else units


def solve(price: str, currency: str) -> int:
    scale = 10 ** DECIMALS[currency]
    whole, _, decimals = price.partition(".")
    digits = int(whole + decimals)
    return nearest(digits * scale, 10 ** len(decimals))
