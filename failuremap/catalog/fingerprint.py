"""A hash that changes whenever a lesson's verdicts might, so that an old pass can be flagged."""

import hashlib

from failuremap.catalog.cases import checks_file
from failuremap.files import read_text
from failuremap.model import Contract, Family

_RULES = ("driver", "compare", "tolerance", "keeps_input", "inputs")


def fingerprint(family: Family) -> str:
    contract = family.contract
    rules = [
        f"{name} = {getattr(contract, name)!r}"
        for name in _RULES
        if getattr(contract, name) != getattr(Contract, name)
    ]
    return _digest(_texts(family) + rules)


def is_current(recorded: str, family: Family) -> bool:
    """Release 0.1.0 left `keeps_input` out of the hash, and its passes still count."""
    return recorded in (fingerprint(family), _digest(_texts(family)))


def _texts(family: Family) -> list[str]:
    origin = family.origin
    texts = [wheel.sha256 for wheel in origin.wheels] if origin else [family.versions["fixed"].text]
    if family.folder:
        texts += map(read_text, (checks_file(family.folder), family.folder.parent / "inputs.py"))
    return texts + [record["implementations"]["fixed"]["source"] for record in family.records]


def _digest(texts: list[str]) -> str:
    return hashlib.sha256("\0".join(texts).encode("utf-8", "replace")).hexdigest()[:16]
