import asyncio
from collections import defaultdict
from typing import Protocol

MOST_POINTS = 10_000


class Store(Protocol):
    async def worth(self, receipt: str) -> int: ...
    async def read(self, card: str) -> int: ...
    async def write(self, card: str, balance: int) -> None: ...


class Scheme:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.claimed: list[str] = []
        self.locks: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    def claim(self, receipt: str) -> bool:
        if receipt in self.claimed:
            return False
        self.claimed.append(receipt)
        return True

    async def credit(self, card: str, receipt: str) -> None:
        if not self.claim(receipt):
            return
        points = await self.store.worth(receipt)
        async with self.locks[card]:
            balance = await self.store.read(card)
            await self.store.write(card, min(balance + points, MOST_POINTS))
