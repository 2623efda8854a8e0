from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value

LESSON = "points-go-missing"
ONE_LOCK = """
import asyncio

class Scheme:
    def __init__(self, store):
        self.store, self.done, self.lock = store, [], asyncio.Lock()

    async def credit(self, card, receipt):
        async with self.lock:
            if receipt not in self.done:
                total = await self.store.read(card) + await self.store.worth(receipt)
                await self.store.write(card, min(total, 10000))
                self.done.append(receipt)
"""


def test_reference_agrees_with_plain_addition():
    for (balances, scans), answer in answered_inputs("loyalty_points"):
        totals = dict(balances)
        for card, _, points in {tuple(scan[1:4]) for scan in scans}:
            totals[card] += points
        assert answer == {card: min(total, 10_000) for card, total in totals.items()}, scans


def test_one_lock_for_all_cards_passes():
    assert_accepted(LESSON, ONE_LOCK)


def test_a_new_lock_for_each_call_fails():
    assert_gives_a_wrong_value(LESSON, ONE_LOCK.replace("with self.lock", "with asyncio.Lock()"))
