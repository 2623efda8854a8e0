"""The folder that a site goes to. Only an earlier site is ever replaced, and then whole."""

import json
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from failuremap.core.errors import InputError

# Not hidden, so that it is still there after the site has been copied.
MARK = "failuremap-site.json"
FORMAT = 1

_AS_GOOD_AS_EMPTY = {".git", "CNAME", ".DS_Store"}


def check_destination(folder: Path) -> None:
    names = {path.name for path in folder.iterdir()} if folder.exists() else set()
    if names - _AS_GOOD_AS_EMPTY and _written_in(folder) is None:
        raise InputError(
            f"{folder} holds files, and is not a site that this command made. Choose another -o."
        )


def publish(built: Path, folder: Path) -> None:
    """Whatever else was put beside the earlier site, such as `.git` or `CNAME`, stays."""
    folder = Path(os.path.realpath(folder))
    check_destination(folder)
    ours = sorted({*(path.name for path in built.iterdir()), MARK})
    earlier = _written_in(folder) or []
    if taken := [name for name in ours if name not in earlier and os.path.lexists(folder / name)]:
        raise InputError(f"{folder / taken[0]} is not the earlier site's. Move it away first.")
    (built / MARK).write_text(json.dumps({"format": FORMAT, "written": ours}), encoding="utf-8")
    folder.mkdir(parents=True, exist_ok=True)
    with _aside(folder) as new, _aside(folder) as old:
        shutil.copytree(built, new, dirs_exist_ok=True)
        leaving = [path for path in folder.iterdir() if path.name in earlier]
        _move_all(
            [(path, old / path.name) for path in leaving]
            + [(new / name, folder / name) for name in ours]
        )


def _written_in(folder: Path) -> list[str] | None:
    try:
        mark = json.loads((folder / MARK).read_bytes())
        return [str(name) for name in mark["written"]] if mark["format"] == FORMAT else None
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        return None


@contextmanager
def _aside(folder: Path) -> Iterator[Path]:
    """Inside the folder, since only there is a rename sure to work."""
    path = folder / f".{uuid.uuid4().hex[:8]}.tmp"
    path.mkdir()
    try:
        yield path
    finally:
        shutil.rmtree(path, ignore_errors=True)


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    """All or none: Windows refuses to move a folder in which a file is open."""
    done = []
    try:
        for source, target in moves:
            source.rename(target)
            done.append((source, target))
    except BaseException:
        for source, target in reversed(done):
            target.rename(source)
        raise
