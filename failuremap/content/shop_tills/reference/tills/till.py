"""What happens at the counter."""

from collections.abc import Sequence
from logging import Logger

from .catalogue import Catalogue
from .errors import Declined, UnknownItem


class Till:
    def __init__(self, catalogue: Catalogue, log: Logger) -> None:
        self._catalogue, self._log = catalogue, log

    def ring_up(self, sale: int, basket: Sequence[str], gift_card: int | None = None) -> int:
        """The total in pence. `gift_card` is the card's balance, if the customer pays by one."""
        self._log.info("sale=%d begun with %d items", sale, len(basket))
        total = 0
        for pence in self._catalogue.prices(sale, basket):
            total += pence
            if gift_card is not None and total > gift_card:
                self._log.info("sale=%d gift card declined", sale)
                raise Declined(f"the card holds {gift_card}")
        self._log.info("sale=%d paid %d", sale, total)
        return total

    def check_price(self, sale: int, code: str) -> int | None:
        """For a customer who only asks."""
        try:
            return self._catalogue.price(sale, code)
        except UnknownItem:
            self._log.error("sale=%d no such item: %s", sale, code)
            return None
