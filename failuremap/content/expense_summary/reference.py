import pandas as pd


def approved(claims: pd.DataFrame) -> pd.DataFrame:
    return claims[claims["status"] == "approved"]


def by_project(claims: pd.DataFrame) -> pd.DataFrame:
    groups = claims.groupby(["department", "project"], dropna=False)
    return groups["pence"].sum().reset_index()


def with_department_totals(lines: pd.DataFrame) -> pd.DataFrame:
    spent = lines.groupby("department", dropna=False)["pence"]
    return lines.assign(department_pence=spent.transform("sum"))


def summarise(claims: pd.DataFrame) -> pd.DataFrame:
    lines = by_project(approved(claims))
    return with_department_totals(lines)
