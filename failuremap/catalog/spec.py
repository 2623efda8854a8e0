"""The code beside a contract: its checks, its generator of inputs and its picture.

Loading it runs it in this process, as importing any package would.
"""

import hashlib
import sys
import types
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from failuremap.errors import InputError
from failuremap.files import read_text
from failuremap.model import Check, Family
from failuremap.picture import Grid
from failuremap.values import Args

VARIANT_COUNT = 5


@dataclass(frozen=True)
class Spec:
    variants: tuple[tuple[Check, ...], ...]
    generate: Callable[[Random], Args]
    validate: Callable[..., str | None]
    simpler: Callable[..., Iterable[Args]] | None
    draw: Callable[..., Grid | None] | None

    def objection(self, args: Args) -> str | None:
        """Why an input is outside the contract, or None if it is inside."""
        wanted = len(self.variants[0][0].args or ())
        if len(args) != wanted:
            return f"solve takes {wanted} argument{'s' * (wanted != 1)}, and this is {len(args)}."
        try:
            return self.validate(*args)
        except Exception:  # Learners type anything, and a validator cannot foresee every shape.
            return "It does not have the shape that the contract describes."


def load_spec(family: Family) -> Spec:
    assert family.folder
    shared = family.folder.parent
    own_checks = family.folder / "checks.py"
    inputs, picture = shared / "inputs.py", shared / "picture.py"
    names = _run(inputs, "generate", "validate")
    return Spec(
        variants=_variants(own_checks if own_checks.exists() else shared / "checks.py"),
        generate=names["generate"],
        validate=names["validate"],
        simpler=names.get("simpler"),
        draw=_run(picture, "draw")["draw"] if picture.exists() else None,
    )


def fingerprint(family: Family) -> str:
    """Changes whenever the lesson's verdicts might, so that an old pass can be flagged."""
    texts = [family.programs["fixed"]]
    if family.folder:
        own_checks = family.folder / "checks.py"
        checks = own_checks if own_checks.exists() else family.folder.parent / "checks.py"
        texts += [read_text(checks), read_text(family.folder.parent / "inputs.py")]
    texts += [record["implementations"]["fixed"]["source"] for record in family.records]
    return hashlib.sha256("\0".join(texts).encode("utf-8", "replace")).hexdigest()[:16]


def _run(path: Path, *required: str) -> dict[str, Any]:
    source = read_text(path)
    name = "failuremap_content_" + hashlib.sha256(bytes(path)).hexdigest()[:12]
    module = sys.modules[name] = types.ModuleType(name)
    module.__file__ = str(path)
    try:
        exec(compile(source, path, "exec"), vars(module))
    except Exception as error:
        raise InputError(f"{path}: fails to load: {type(error).__name__}: {error}") from error
    for wanted in required:
        if wanted not in vars(module):
            raise InputError(f"{path}: must define {wanted}.")
    return vars(module)


def _variants(path: Path) -> tuple[tuple[Check, ...], ...]:
    variants = _run(path, "VARIANTS")["VARIANTS"]
    shaped = isinstance(variants, list) and all(
        isinstance(rows, list) and rows and all(map(_is_check, rows)) for rows in variants
    )
    if not shaped or len(variants) != VARIANT_COUNT:
        raise InputError(
            f"{path}: VARIANTS must be a list of {VARIANT_COUNT} lists of tuples, "
            "each (label, argument, …, expected)."
        )
    return tuple(tuple(Check(row[0], row[1:-1], row[-1]) for row in rows) for rows in variants)


def _is_check(row: Any) -> bool:
    return isinstance(row, tuple) and len(row) >= 3 and isinstance(row[0], str)
