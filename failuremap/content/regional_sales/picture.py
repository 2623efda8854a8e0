from failuremap.frames import Table
from failuremap.picture import Chart


def chart(sales: Table) -> Chart:
    return Chart(dict(sales["rows"]), "Sales by region, in pounds")
