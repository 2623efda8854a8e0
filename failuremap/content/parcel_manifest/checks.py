from failuremap.frames import Table


def parcels(*rows: list[object]) -> Table:
    return {"columns": ["country", "postcode", "grams"], "rows": list(rows)}


VARIANTS = [
    [
        (
            "Tuesday's parcels",
            parcels(["DE", "80331", grams], [None, east, 250], ["FR", "75001", None]),
            parcels(["DE", "80331", grams], ["DE", east, 250], ["FR", "75001", 500]),
        ),
        (
            "Monday's parcels",
            parcels([None, east, grams], ["GB", british, 90]),
            parcels(["DE", east, grams], ["GB", british, 90]),
        ),
        (
            "a parcel for Hong Kong",
            parcels(["HK", None, grams], ["AT", "1010", 40]),
            parcels(["HK", "", grams], ["AT", "1010", 40]),
        ),
        (
            "parcels for southern Africa",
            parcels(["ZA", "8001", 700], ["NA", "10005", grams]),
            parcels(["ZA", "8001", 700], ["NA", "10005", grams]),
        ),
    ]
    for east, british, grams in [
        ("01067", "EH1 1YZ", 1200),
        ("04109", "M1 1AE", 35),
        ("09111", "CF10 1EP", 30000),
        ("07743", "B2 4QA", 1),
        ("06108", "LS1 4DY", 999),
    ]
]
