"""The folder that a site goes to. Only an unedited earlier site is replaced, and then whole."""

import hashlib
import json
import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from failuremap.core.errors import InputError
from failuremap.core.scratch import scratch_folder
from failuremap.core.text import counted

# Not hidden, so that it is still there after the site has been copied.
MARK = "failuremap-site.json"
FORMAT = 1

_AS_GOOD_AS_EMPTY = {".git", "CNAME", ".DS_Store"}


def check_destination(folder: Path) -> None:
    names = {path.name for path in folder.iterdir()} if folder.exists() else set()
    written, digests = _read_mark(folder)
    if names - _AS_GOOD_AS_EMPTY and not written:
        raise InputError(
            f"{folder} holds files, and is not a site that this command made. Choose another -o."
        )
    found = _digests(folder, names.intersection(written)) if digests else {}
    if edited := [name for name, digest in found.items() if digests.get(name) != digest]:
        raise InputError(
            f"{folder / edited[0]} was added or changed after the site was built, and would be "
            f"lost ({counted(len(edited), 'such file')}). Move it away, or choose another -o."
        )


def publish(built: Path, folder: Path) -> None:
    """Whatever else was put beside the earlier site, such as `.git` or `CNAME`, stays."""
    folder = Path(os.path.realpath(folder))
    check_destination(folder)
    ours = sorted({*(path.name for path in built.iterdir()), MARK})
    earlier, _ = _read_mark(folder)
    if taken := [name for name in ours if name not in earlier and os.path.lexists(folder / name)]:
        raise InputError(f"{folder / taken[0]} is not the earlier site's. Move it away first.")
    mark = {"format": FORMAT, "written": ours, "files": _digests(built, ours)}
    (built / MARK).write_text(json.dumps(mark), encoding="utf-8")
    folder.mkdir(parents=True, exist_ok=True)
    with scratch_folder(folder) as new, scratch_folder(folder) as old:
        shutil.copytree(built, new, dirs_exist_ok=True)
        leaving = [path for path in folder.iterdir() if path.name in earlier]
        _move_all(
            [(path, old / path.name) for path in leaving]
            + [(new / name, folder / name) for name in ours]
        )


def _read_mark(folder: Path) -> tuple[list[str], dict[str, str]]:
    """The names at the top that the earlier site owns, and its files' digests if it has them."""
    with suppress(OSError, ValueError, KeyError, TypeError, RecursionError):
        mark = json.loads((folder / MARK).read_bytes())
        if mark["format"] == FORMAT:
            return [str(name) for name in mark["written"]], dict(mark.get("files", {}))
    return [], {}


def _digests(folder: Path, names: Iterable[str]) -> dict[str, str]:
    """Line ends do not count, since git may change them in a clone."""
    paths = (path for name in names for path in (folder / name, *(folder / name).rglob("*")))
    return {
        path.relative_to(folder).as_posix(): hashlib.sha256(
            path.read_bytes().replace(b"\r", b"")
        ).hexdigest()[:16]
        for path in sorted(paths)
        if path.is_file() and path.name not in (MARK, ".DS_Store")
    }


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
