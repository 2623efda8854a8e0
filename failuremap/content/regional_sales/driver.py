from typing import Any

from failuremap.frames import Table, frame, picked


def observe(program: Any, orders: Table, cards: Table) -> Table:
    sales = program.sales_by_region(frame(orders), frame(cards))
    return picked(sales, "region", "pounds", any_order=True)
