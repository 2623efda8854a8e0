"""Pinned wheels and source distributions: checked by hash, cached, and never installed."""

import hashlib
import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import Lock

from platformdirs import user_cache_path

from failuremap.core.errors import InputError
from failuremap.core.files import copy_whole, write_bytes_whole
from failuremap.model import Family
from failuremap.model.origin import Wheel

CACHE_VARIABLE = "FAILUREMAP_CACHE"
IN_WORKBOOK = "wheels"

# A wheel is known by its hash, so it does not matter which of these folders gives it.
_workbooks: dict[Path, None] = {}
_fetching = Lock()


def cache_folder() -> Path:
    chosen = os.environ.get(CACHE_VARIABLE)
    return (Path(chosen) if chosen else user_cache_path("failuremap", False)) / "wheels"


def look_in(workbook: Path) -> None:
    """From now on, use the wheels that came with this folder too."""
    _workbooks[workbook / IN_WORKBOOK] = None


def wheels_of(families: Iterable[Family]) -> list[Wheel]:
    origins = (family.origin for family in families if family.origin)
    pinned = (one for origin in origins for one in (*origin.wheels, *origin.sources))
    return list(dict.fromkeys(pinned))


def is_at_hand(family: Family) -> bool:
    """Whether the lesson's programs can be read without the network."""
    return all(map(_find, wheels_of([family])))


def fetch_for(families: Iterable[Family]) -> dict[Wheel, Path]:
    return fetch(wheels_of(families))


def bring_wheels(workbook: Path, families: Iterable[Family]) -> None:
    """Put the lessons' wheels in a workbook, so that it works offline on any machine."""
    for path in fetch_for(families).values():
        copy_whole(path, workbook / IN_WORKBOOK / path.name)


def fetch(wheels: Iterable[Wheel]) -> dict[Wheel, Path]:
    """The file of each wheel. Those that are not cached are downloaded first."""
    with _fetching:
        found = {wheel: _find(wheel) for wheel in wheels}
        if missing := [wheel for wheel, path in found.items() if path is None]:
            from failuremap.course.download import download

            for wheel, name, content in download(missing):
                found[wheel] = _keep(cache_folder() / name, content)
    return {wheel: path for wheel, path in found.items() if path}


def pinned(wheels: Sequence[Wheel]) -> list[Wheel]:
    """Download files whose hashes are not known yet, and give each with its hash."""
    from failuremap.course.download import download

    found = []
    for wheel, name, content in download(wheels):
        _keep(cache_folder() / name, content)
        found.append(replace(wheel, sha256=hashlib.sha256(content).hexdigest()))
    return found


def _find(wheel: Wheel) -> Path | None:
    """A damaged copy counts as none, and so is fetched again."""
    for folder in (cache_folder(), *_workbooks):
        for path in folder.glob(f"*-{wheel.version}[-.]*"):
            with suppress(OSError):
                if hashlib.sha256(path.read_bytes()).hexdigest() == wheel.sha256:
                    return path
    return None


def _keep(path: Path, content: bytes) -> Path:
    try:
        write_bytes_whole(path, content)
    except OSError as error:
        raise InputError(
            f"Could not keep {path.name} in {path.parent}: {error.strerror}. Fix that, or set "
            f"{CACHE_VARIABLE} to a folder that you can write to."
        ) from None
    return path
