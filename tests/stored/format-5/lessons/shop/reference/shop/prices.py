def price(count):
    if count >= 10:
        return count * 9
    return count * 10


def refund(count):
    return -price(count) if count > 0 else 0
