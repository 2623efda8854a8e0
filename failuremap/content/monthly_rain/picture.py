from failuremap.frames import Table
from failuremap.picture import Chart


def chart(totals: Table) -> Chart:
    return Chart(dict(totals["rows"]), "Rainfall by month, in millimetres")
