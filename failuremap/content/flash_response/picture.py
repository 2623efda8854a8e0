from failuremap.picture import Cell, Chart, Grid


def draw(samples: list[int], flashes: list[int], _width: int) -> Grid | None:
    if len(samples) > 16:
        return None
    positions = [Cell(str(at), "label") for at in range(len(samples))]
    trace = [
        Cell(str(sample), "blue" if at in flashes else "plain", marked=at in flashes)
        for at, sample in enumerate(samples)
    ]
    return Grid([positions, trace], "The trace. A frame marks a flash.")


def chart(result: dict[str, list[float]]) -> Chart:
    bars = {str(at): sample for at, sample in enumerate(result["trace"])}
    return Chart(bars, "The trace as it is plotted afterwards, in microvolts")
