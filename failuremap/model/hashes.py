"""The hashes of a lesson that stored work carries. Changing how they are made outdates that work.

There are three hashes in all: these two, and `core.text.digest` of a file as it was given.
"""

import json

from failuremap.core.files import read_text
from failuremap.core.text import digest
from failuremap.model.family import Contract, Family

RULES = ("driver", "compare", "tolerance", "keeps_input", "inputs")


def checks_hash(family: Family) -> str:
    """Changes whenever a verdict might, so that an earlier pass is checked again."""
    contract, origin = family.contract, family.origin
    texts = [wheel.sha256 for wheel in origin.wheels] if origin else [family.versions["fixed"].text]
    if contract.has_only_tests:
        texts += [family.snippet, *family.failing_tests, *map(repr, contract.assets.items())]
    elif family.folder:
        texts += map(read_text, (family.checks_file, family.folder.parent / "inputs.py"))
    texts += [record["implementations"]["fixed"]["source"] for record in family.records]
    if origin:
        texts += [*(one.sha256 for one in origin.sources), *origin.fix_tests, *origin.ignored_tests]
    else:
        texts += family.starter.tests.values()
    texts += [*contract.hidden_tests.values(), *contract.ignored_tests]
    texts += ["derived inputs"] * bool(family.records)
    texts += [
        f"{name} = {getattr(contract, name)!r}"
        for name in RULES
        if getattr(contract, name) != getattr(Contract, name)
    ]
    return digest("\0".join(texts))


def fault_hash(family: Family) -> str:
    """Changes with what an answer or a draft points at, but not with wording or inputs."""
    tables = family.tables
    if family.origin:  # Its code would have to be downloaded.
        code = [wheel.sha256 for wheel in family.origin.wheels]
    else:
        code = [one.text for role, one in family.versions.items() if role != "fixed"]
        code += [patch.program.text for patch in tables.get("patches", ())]
    probes = tables["hypothesis"].probes if "hypothesis" in tables else ()
    parts = [
        code,
        family.faulty,
        family.predict,
        [(probe.code, repr(tuple(probe.predicts))) for probe in probes],
        tables["reduce"].source if "reduce" in tables else None,
        tables["profile"].culprits if "profile" in tables else None,
    ]
    return digest(json.dumps(parts))
