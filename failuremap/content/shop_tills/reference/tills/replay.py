"""A day of invented trade. The same seed always brings the same customers."""

import logging
from random import Random

from .catalogue import Catalogue
from .errors import Declined, UnknownItem
from .server import PriceServer
from .till import Till

SALES = 600
GOODS = "apples beans bread butter cheese coffee eggs flour jam milk oats rice soap soup tea wine"


class Clock(logging.Formatter):
    """Stamps each line with the time in the shop."""

    seconds = 8 * 3600

    def format(self, record: logging.LogRecord) -> str:
        hours, rest = divmod(self.seconds, 3600)
        return f"{hours:02}:{rest // 60:02}:{rest % 60:02} {record.levelname} {record.getMessage()}"


def replay_day(log_file: str, seed: int) -> dict[str, int]:
    """Writes the log, and counts the sales that did not end as the price list says."""
    with open(log_file, "w", encoding="utf-8") as file:
        log, handler, clock = logging.Logger("tills"), logging.StreamHandler(file), Clock()
        handler.setFormatter(clock)
        log.addHandler(handler)
        return {"sales": SALES, "wrong": _trade(Random(seed), log, clock)}


def _trade(rng: Random, log: logging.Logger, clock: Clock) -> int:
    prices = {code: rng.randrange(45, 900) for code in GOODS.split()}
    server = PriceServer(prices)
    till = Till(Catalogue(server.connect, log), log)
    wrong, disputes = 0, {}
    for sale in range(1, SALES + 1):
        clock.seconds += rng.randrange(20, 100)
        server.busy = rng.random() < (0.8 if 90 < sale < 170 else 0.01)
        basket = rng.choices(list(prices), k=rng.randrange(1, 8))
        due = sum(prices[code] for code in basket)
        card = due + rng.randrange(-120, 400) if rng.random() < 0.08 and due > 120 else None
        kind, notices = rng.random(), rng.random() < 0.4
        if kind < 0.1:
            code = rng.choice(["loose-label", basket[0]])
            wrong += till.check_price(sale, code) != prices.get(code)
        else:
            paid = _serve(till, log, sale, basket, card)
            wrong += paid != (due if card is None or due <= card else None)
            if notices and paid and paid > due:
                disputes[sale + 25] = sale
        if sale in disputes:
            log.warning("service desk: customer disputes the receipt of sale=%d", disputes[sale])
        if rng.random() < 0.2:
            log.warning("printer %d is low on paper", rng.randrange(1, 4))
    return wrong


def _serve(
    till: Till, log: logging.Logger, sale: int, basket: list[str], card: int | None
) -> int | None:
    try:
        return till.ring_up(sale, basket, card)
    except Declined:
        return None
    except UnknownItem as error:
        log.error("sale=%d no such item: %s", sale, error)
        return None
