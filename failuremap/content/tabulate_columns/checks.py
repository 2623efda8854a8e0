STOCK = ("a count from the supplier", ["1,000", "20"], ".2f", ["1,000", "20"])
GROUPED = ("prices with commas", [1234.5, 12.25], ",.2f", ["1,234.50", "   12.25"])
PRICES = ("plain prices", [1234.5, 12.25], ".2f", ["1234.50", "  12.25"])
WORDS = ("words and a count", ["pens", "1,000"], ".2f", ["pens", "1,000"])
SIZES = ("a list of sizes", ["9,10", "8"], ",.1f", ["9,10", "8"])
DEBTS = ("a debt", [-2500000.0, 0.5], ",.1f", ["-2,500,000.0", "         0.5"])
AMOUNT = ("an amount as text", ["7.5", "1,234.56"], ",.2f", ["7.5", "1,234.56"])

VARIANTS = [
    [STOCK, WORDS, PRICES, GROUPED],
    [SIZES, DEBTS, PRICES],
    [AMOUNT, GROUPED, WORDS],
    [STOCK, DEBTS],
    [SIZES, AMOUNT, GROUPED],
]
