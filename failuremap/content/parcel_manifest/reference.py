from io import StringIO

import pandas as pd

HOME = "DE"
STANDARD_BOX = 500


def load(export: str) -> pd.DataFrame:
    return pd.read_csv(
        StringIO(export),
        dtype={"postcode": str},
        keep_default_na=False,
        na_values=[""],
    )


def as_text(column: pd.Series, default: str) -> pd.Series:
    return column.astype("string").fillna(default)


def manifest(export: str) -> pd.DataFrame:
    parcels = load(export)
    return parcels.assign(
        country=as_text(parcels["country"], HOME),
        postcode=as_text(parcels["postcode"], ""),
        grams=parcels["grams"].fillna(STANDARD_BOX),
    )
