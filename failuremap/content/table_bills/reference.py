from typing import Any

MENU = {"soup": 6, "pie": 14, "tea": 3}


class Tab:
    """What one party has had so far."""

    dishes: dict[str, int]
    total: int = 0

    def __init__(self) -> None:
        self.dishes = {}

    def add(self, dish: str, count: int = 1) -> None:
        self.dishes[dish] = self.dishes.get(dish, 0) + count
        self.total += MENU[dish] * count


class Till:
    def __init__(self) -> None:
        self.tabs: dict[int, Tab] = {}

    def tab(self, table: int) -> Tab:
        if table not in self.tabs:
            self.tabs[table] = Tab()
        return self.tabs[table]

    def order(self, table: int, dish: str) -> None:
        self.tab(table).add(dish)

    def move(self, table: int, other: int) -> None:
        for dish, count in self.bill(table)["dishes"].items():
            self.tab(other).add(dish, count)

    def bill(self, table: int) -> dict[str, Any]:
        tab = self.tab(table)
        del self.tabs[table]
        return {"dishes": dict(tab.dishes), "total": tab.total}
