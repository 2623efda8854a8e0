"""In each variant the clocks of `place` go back an hour on day `d`, at `hour` o'clock in UTC.

Local midnight before that is at `midnight` in UTC, and the shift ends 7 hours later.
"""

VARIANTS = [
    [
        ("a day in June", "2023-06-05T09:00Z", "2023-06-05T17:00Z", place, {"2023-06-05": 480}),
        ("the night in question", midnight, morning, place, {d: 420}),
        ("a short call-out", f"{d}T{hour - 1:02}:40Z", f"{d}T{hour:02}:10Z", place, {d: 30}),
        ("a longer call-out", f"{d}T{hour - 1:02}:10Z", f"{d}T{hour:02}:40Z", place, {d: 90}),
        (
            "across midnight",
            "2021-01-31T17:00Z",
            "2021-01-31T19:00Z",
            "Asia/Kolkata",
            {"2021-01-31": 90, "2021-02-01": 30},
        ),
        ("clocked in by mistake", midnight, midnight, place, {}),
    ]
    for place, d, hour, midnight, morning in [
        ("Europe/London", "2023-10-29", 1, "2023-10-28T23:00Z", "2023-10-29T06:00Z"),
        ("Europe/Berlin", "2022-10-30", 1, "2022-10-29T22:00Z", "2022-10-30T05:00Z"),
        ("America/New_York", "2021-11-07", 6, "2021-11-07T04:00Z", "2021-11-07T11:00Z"),
        ("Europe/London", "2015-10-25", 1, "2015-10-24T23:00Z", "2015-10-25T06:00Z"),
        ("America/New_York", "2012-11-04", 6, "2012-11-04T04:00Z", "2012-11-04T11:00Z"),
    ]
]
