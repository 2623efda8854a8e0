from failuremap.frames import Table
from failuremap.picture import Chart


def chart(levels: Table) -> Chart:
    bars = {str(block): decibels for block, decibels in levels["rows"]}
    return Chart(bars, "Loudness of each block, in decibels")
