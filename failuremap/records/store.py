"""Imported records, kept whole in a learner's folder: one file for each family."""

import json
from pathlib import Path

from failuremap.core.errors import InputError
from failuremap.core.files import locked, write_whole
from failuremap.model import Family
from failuremap.records.families import ID_PATTERN, family_of
from failuremap.records.format import Record, record_hash, shape_problem

FORMAT = 1


def save(folder: Path, family: Family) -> None:
    """Add to what is stored. The first record stays first, so the lesson's code never changes."""
    path = _home(folder) / f"{family.id}.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    with locked(path.parent / ".lock"):
        stored = _read(path) if path.exists() else []
        if stored and stored[0]["family"] != family.records[0]["family"]:
            raise InputError(f"{path}: holds another family. Import into another folder.")
        merged = {record_hash(record): record for record in (*stored, *family.records)}
        if len(merged) > len(stored):
            content = {"format": FORMAT, "records": list(merged.values())}
            write_whole(path, json.dumps(content, ensure_ascii=False) + "\n")


def stored_ids(folder: Path) -> list[str]:
    names = (path.stem for path in _home(folder).glob("*.json"))
    return sorted(name for name in names if ID_PATTERN.fullmatch(name))


def load_stored(folder: Path, id: str) -> Family | None:
    path = _home(folder) / f"{id}.json"
    return family_of(_read(path)) if ID_PATTERN.fullmatch(id) and path.is_file() else None


def _home(folder: Path) -> Path:
    return folder / "lessons" / "imported"


def _read(path: Path) -> list[Record]:
    damaged = InputError(f"{path}: is damaged. Delete it and import the records again.")
    try:
        content = json.loads(path.read_bytes())
        version = content["format"]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise damaged from None
    if version != FORMAT:
        raise InputError(
            f"{path}: has format {version!r}, and this release reads format {FORMAT}. "
            "Upgrade failuremap."
        )
    records = content.get("records")
    if not isinstance(records, list) or not records or any(map(shape_problem, records)):
        raise damaged
    return records
