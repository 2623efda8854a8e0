import pandas as pd


def address_book(cards: pd.DataFrame) -> pd.DataFrame:
    newest_first = cards.sort_values("saved", ascending=False)
    return newest_first[["customer", "region"]].drop_duplicates("customer")


def place(orders: pd.DataFrame, book: pd.DataFrame) -> pd.DataFrame:
    placed = orders.merge(book, on="customer", how="left")
    return placed.fillna({"region": "Unlisted"})


def add_up(placed: pd.DataFrame) -> pd.DataFrame:
    return placed.groupby("region", as_index=False)["pounds"].sum()


def sales_by_region(
    orders: pd.DataFrame,
    cards: pd.DataFrame,
) -> pd.DataFrame:
    return add_up(place(orders, address_book(cards)))
