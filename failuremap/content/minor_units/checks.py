"""Each label has five cases, one for each variant: price, currency and the minor units."""

CASES = {
    "shelf price in dollars": [
        ("19.99", "USD", 1999),
        ("4.35", "USD", 435),
        ("0.29", "USD", 29),
        ("8.20", "USD", 820),
        ("1.15", "USD", 115),
    ],
    "another price in dollars": [
        ("19.75", "USD", 1975),
        ("12", "USD", 1200),
        ("3.5", "USD", 350),
        ("0.00", "USD", 0),
        ("250.25", "USD", 25025),
    ],
    "price in yen": [
        ("2000", "JPY", 2000),
        ("480", "JPY", 480),
        ("1", "JPY", 1),
        ("12800.00", "JPY", 12800),
        ("-350", "JPY", -350),
    ],
    "price in dinars": [
        ("1.250", "KWD", 1250),
        ("0.075", "KWD", 75),
        ("14", "KWD", 14000),
        ("-2.5", "KWD", -2500),
        ("3.1416", "KWD", 3142),
    ],
    "small metered charge": [
        ("0.125", "USD", 13),
        ("0.625", "USD", 63),
        ("2.125", "USD", 213),
        ("0.005", "USD", 1),
        ("0.045", "USD", 5),
    ],
    "larger metered charge": [
        ("0.375", "USD", 38),
        ("7.8749", "USD", 787),
        ("9.995", "USD", 1000),
        ("5.4449", "USD", 544),
        ("3.12501", "USD", 313),
    ],
    "price after tax": [
        ("1.005", "USD", 101),
        ("1.015", "USD", 102),
        ("0.285", "USD", 29),
        ("1.255", "USD", 126),
        ("0.145", "USD", 15),
    ],
    "refund of a metered charge": [
        ("-0.125", "USD", -13),
        ("-0.375", "USD", -38),
        ("-10.5", "JPY", -11),
        ("-0.0625", "KWD", -63),
        ("-0.005", "USD", -1),
    ],
    "ordinary refund": [
        ("-7.50", "USD", -750),
        ("-0.004", "USD", 0),
        ("-19.99", "USD", -1999),
        ("-3.006", "USD", -301),
        ("-40", "USD", -4000),
    ],
}

VARIANTS = [[(label, *cases[variant]) for label, cases in CASES.items()] for variant in range(5)]
