import asyncio
from typing import Any


async def wait(ticks: int) -> None:
    """No clock is involved, so the tasks take their turns in the same order on every machine."""
    for _ in range(ticks):
        await asyncio.sleep(0)


class Store:
    def __init__(self, balances: dict[str, int], scans: list[list[Any]]) -> None:
        self._balances = balances
        self._receipts: dict[str, list[int]] = {scan[2]: scan[3:] for scan in scans}

    async def worth(self, receipt: str) -> int:
        points, delay = self._receipts[receipt]
        await wait(delay)
        return points

    async def read(self, card: str) -> int:
        await wait(1)
        return self._balances[card]

    async def write(self, card: str, balance: int) -> None:
        await wait(1)
        self._balances[card] = balance


async def observe(program: Any, balances: dict[str, int], scans: list[list[Any]]) -> dict[str, int]:
    stored = dict(balances)
    scheme = program.Scheme(Store(stored, scans))

    async def scan(tick: int, card: str, receipt: str) -> None:
        await wait(tick)
        await scheme.credit(card, receipt)

    await asyncio.gather(*(scan(*entry[:3]) for entry in scans))
    return stored
