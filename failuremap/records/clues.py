"""What a record's contract and fixed code say about inputs, as far as a pattern can tell."""

import ast
import re
import string
from collections.abc import Iterator

from failuremap.core.source import parsed

_NUMERAL = r"[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+"
_POWER = r"([0-9]{1,9}) ?(?:\*\*|\^) ?([0-9]{1,3})(?: ?- ?([0-9]+))?"
# The number of an item in a list is no figure, nor is either half of a decimal.
_FIGURE = re.compile(rf"^ *[0-9]+\. |[0-9]+(?:\.[0-9]+)+|{_POWER}|({_NUMERAL})", re.MULTILINE)
_BOUND = r"(?:\bto|most|than|below|<=?|≤) `?([0-9][0-9,*^ -]*)"
_TOO_LARGE = 10**40
_ASCII = string.punctuation + " " * 8
_BEYOND_ASCII = "\t\n\n\r\x0b\x0c\x1f\x00\x85\xa0\u2028\ufeff\xe9\xdf\u0130\u0301\U0001f600"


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
        numbers = [*figures_in(contract), *(one for one in constants if type(one) is int)]
        self.numbers = [number for number in numbers if number < _TOO_LARGE]
        bounds = figures_in(" or ".join(re.findall(_BOUND, contract)))
        self.largest = max((bound for bound in bounds if bound < _TOO_LARGE), default=0)
        widths = re.findall(r"\b([0-9]{1,2}) (?:ASCII )?digits", contract)
        self.most_digits = max(map(int, widths), default=0)
        self.allows_padding = bool(re.search(r"(?<!no )(?<!without )leading zero", contract))
        self.allows_empty = not re.search(r"one or more|non-?empty", contract)
        self.allows_repeats = not re.search(r"distinct|unique|listed twice", contract)
        years = re.search(r"years ([1-9][0-9]{3}) to ([1-9][0-9]{3})", contract)
        self.years = sorted(map(int, years.groups())) if years else [1900, 2200]
        # The characters that free text may hold beyond those of the fixtures.
        self.characters = _ASCII if "printable" in contract else ""
        if re.search(r"\bany (text|character|string)|exactly as written", contract, re.IGNORECASE):
            self.characters = _ASCII + _BEYOND_ASCII * 2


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
