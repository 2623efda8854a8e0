import pandas as pd


def finishers(sheet: pd.DataFrame) -> pd.DataFrame:
    timed = sheet.assign(seconds=sheet["finish"] - sheet["start"])
    return timed[timed["seconds"].notna()]


def places(times: list[float]) -> pd.Series:
    """The times come fastest first. Equal times share a place."""
    first_at: dict[float, int] = {}
    for position, seconds in enumerate(times, start=1):
        first_at.setdefault(seconds, position)
    return pd.Series([first_at[seconds] for seconds in times])


def results(sheet: pd.DataFrame) -> pd.DataFrame:
    board = finishers(sheet).sort_values(["seconds", "bib"])
    board["place"] = places(board["seconds"].tolist()).to_numpy()
    return board[["bib", "seconds", "place"]]
