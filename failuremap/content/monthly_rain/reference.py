import pandas as pd


def read_dates(written: pd.Series) -> pd.Series:
    tidy = written.str.replace(".", "/", regex=False)
    return pd.to_datetime(tidy, format="%d/%m/%Y", errors="coerce")


def months_of(dates: pd.Series) -> pd.Series:
    return dates.dt.strftime("%Y-%m").astype("string").fillna("undated")


def monthly(log: pd.DataFrame) -> pd.DataFrame:
    entries = log.assign(month=months_of(read_dates(log["date"])))
    totals = entries.groupby("month")["mm"].sum()
    return totals.reset_index()
