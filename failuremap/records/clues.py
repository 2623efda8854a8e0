"""What a record's contract and fixed code say about inputs, as far as a pattern can tell."""

import ast
import re
from collections.abc import Iterator

from failuremap import awkward
from failuremap.core.source import parsed

_NUMERAL = r"[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+"
_POWER = r"([0-9]{1,9}) ?(?:\*\*|\^) ?([0-9]{1,3})(?: ?- ?([0-9]+))?"
# The number of an item in a list is no figure, nor is either half of a decimal.
_FIGURE = re.compile(rf"^ *[0-9]+\. |[0-9]+(?:\.[0-9]+)+|{_POWER}|({_NUMERAL})", re.MULTILINE)
_BOUND = r"(?:\bto|most|than|below|<=?|≤) `?([0-9][0-9,*^ -]*)"
_WIDTH = r"\b([1-9][0-9]?) (?:ASCII )?(?:digits|more[.,;])"
_TOO_LARGE = 10**40
_JOINERS, _ENDS = (*"|,:/.-_ \n\x00", ""), '\\\n "0'


class Clues:
    def __init__(self, contract: str, code: str) -> None:
        nodes = list(ast.walk(parsed(code) or ast.Pass()))
        constants = [node.value for node in nodes if isinstance(node, ast.Constant)]
        self.code_words = {one for one in constants if type(one) is str}
        # Texts that belong together: one collection in the code has them, or one sentence.
        self.groups = [_texts_in(node) for node in nodes] + [
            re.findall(r'[`"]+([^`"\s]+)[`"]', sentence)
            for sentence in re.split(r"\.\s|\n", contract)
        ]
        self.names = self.code_words.union(*self.groups)
        numbers = [*figures_in(contract), *(one for one in constants if type(one) is int)]
        self.numbers = [number for number in numbers if number < _TOO_LARGE]
        stated = figures_in(" or ".join(re.findall(_BOUND, contract)))
        bounds = [bound for bound in stated if bound < _TOO_LARGE]
        self.largest = max(bounds, default=0)
        # How often a part may be repeated: just past the usual caps, and as often as is stated.
        caps = awkward.sizes(min(max(self.largest, 33), 1_100))
        self.counts = sorted({4, *caps, *(bound for bound in bounds if 4 < bound < 1_000)})
        self.deepest = min(map(int, re.findall(r"\b([0-9]{1,3}) (?:\w+ )?deep", contract) or [33]))
        self.widths = list(map(int, re.findall(_WIDTH, contract)))
        self.allows_json = "JSON" in contract
        self.allows_padding = bool(re.search(r"(?<!no )(?<!without )leading zero", contract))
        self.allows_negative = bool(re.search(r"(may be|or) negative|from zero than", contract))
        self.allows_empty = not re.search(r"one or more|non-?empty", contract)
        self.allows_repeats = not re.search(r"distinct|unique|listed twice", contract)
        years = re.search(r"years ([1-9][0-9]{3}) to ([1-9][0-9]{3})", contract)
        self.years = sorted(map(int, years.groups())) if years else [1900, 2200]
        # What free text may hold beyond the fixtures, in kinds: two of separators, then endings.
        is_any = re.search(r"(?i)\bany (text|character|string)|exactly as written", contract)
        allowed = "(?s).*" if is_any else "[ -~]*" if "printable" in contract else "(?!)"
        marks = sorted(name for name in self.names if len(name) < 3 and not name.isalnum())
        kinds = [_JOINERS, awkward.SEPARATORS, _ENDS, marks, marks, *awkward.TEXT_KINDS]
        if re.search(r"ASCII digits|digits other than", contract):
            kinds = [kind for kind in kinds if kind not in (awkward.DIGITS, awkward.SUPERSCRIPTS)]
        odd = list(filter(None, ([x for x in kind if re.fullmatch(allowed, x)] for kind in kinds)))
        # A whole kind at once finds a fault with any one of its pieces.
        self.odd = odd and odd + [["".join(kind) for kind in odd]] * 2


def _texts_in(node: ast.AST) -> list[str]:
    items = getattr(node, "elts", None) or getattr(node, "keys", ())
    return [one.value for one in items if isinstance(one, ast.Constant) and type(one.value) is str]


def figures_in(text: str) -> Iterator[int]:
    """The whole numbers in prose, such as 1,000 or 2**63 - 1."""
    for base, exponent, less, numeral in _FIGURE.findall(text):
        if base:
            yield int(base) ** int(exponent) - int(less or 0)
        elif numeral:
            yield int(numeral.replace(",", ""))
