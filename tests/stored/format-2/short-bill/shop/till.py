import logging

from . import prices

log = logging.getLogger(__name__)
SOLD = []


class Till:
    def buy(self, count):
        try:
            SOLD.append(prices.price(count))
        except ArithmeticError as error:
            raise ValueError("no price") from error
        log.debug("sold %d eggs", count)
        return sum(SOLD)
