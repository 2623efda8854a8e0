"""The checks of Failure Map record FA-96266 (CC0). Its variants differ only in their numbers."""

VARIANTS = [
    [
        ("spelled rural route", f"Rural Route {route} Box {box}", f"RR {route} BOX {box}"),
        ("dotted route and short box", f"R.R. {route} BX {box}", f"RR {route} BOX {box}"),
        ("fused two-digit route", f"RR{long_route} BOX 3", f"RR {long_route} BOX 3"),
        ("highway contract route", f"HIGHWAY CONTRACT {route} BOX {box}", f"HC {route} BOX {box}"),
        ("plain highway", f"{box} HIGHWAY {route}", f"{box} HWY {route}"),
        ("abbreviated route word", f"RURAL RTE {route}", f"RR {route}"),
        ("street control", f"{box} FAKE RD", f"{box} FAKE RD"),
    ]
    for route, box, long_route in [(2, 11, 21), (3, 12, 32), (4, 13, 43), (5, 14, 54), (6, 15, 65)]
]
