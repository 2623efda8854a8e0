"""Reading the zip that "Download my work" makes. All of it is checked before any is used."""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path, PurePosixPath, PureWindowsPath

from failuremap.core.errors import InputError
from failuremap.core.zips import Unreadable, ZipMember, members_of
from failuremap.workbook.project_folder import MANIFEST

LABEL = "failuremap-work.json"
FORMAT = 1
LARGEST = 100_000_000
MOST_FILES = 10_000

_LONGEST_NAME = 255

Files = dict[PurePosixPath, bytes]


def work_in(source: Path | bytes, name: str) -> Files:
    """The learner's files. Some browsers unpack a download, so `source` may be a folder."""
    try:
        if isinstance(source, Path) and source.is_dir():
            return _below_the_label(dict(_on_disk(source)), is_zip=False)
        return _below_the_label(dict(_zipped(source)), is_zip=True)
    except Unreadable as reason:
        raise InputError(f"{name} {reason} Nothing was changed.") from None


def _zipped(source: Path | bytes) -> Iterator[tuple[PurePosixPath, bytes]]:
    members = [member for member in members_of(source) if not member.is_folder]
    _check_size([member.size for member in members])
    paths = [_path_of(member) for member in members]
    if len(set(paths)) < len(paths):
        raise Unreadable("is damaged: it has two files of one name.")
    for path, member in zip(paths, members, strict=True):
        yield path, member.read(member.size + 1)


def _on_disk(folder: Path) -> Iterator[tuple[PurePosixPath, bytes]]:
    paths = folder.rglob("*") if (folder / LABEL).exists() else ()
    files = [path for path in paths if path.is_file() and not path.is_symlink()]
    _check_size([file.stat().st_size for file in files])
    for file in files:
        yield PurePosixPath(file.relative_to(folder).as_posix()), file.read_bytes()


def _check_size(sizes: list[int]) -> None:
    if len(sizes) > MOST_FILES:
        raise Unreadable(f"holds over {MOST_FILES:,} files.")
    if sum(sizes) > LARGEST:
        raise Unreadable(f"holds over {LARGEST // 1_000_000} MB.")


def _path_of(member: ZipMember) -> PurePosixPath:
    name = member.name
    path = PurePosixPath(name)
    if PureWindowsPath(name).anchor or ".." in path.parts or not path.parts:
        raise Unreadable(f"holds {name!r}, which would lie outside the workbook.")
    if any(len(part.encode("utf-8", "replace")) > _LONGEST_NAME for part in path.parts):
        raise Unreadable(f"holds a file whose name is too long: {name[:40]!r}…")
    if member.is_link:
        raise Unreadable(f"holds a link, {name!r}.")
    if sys.platform == "win32":  # A browser takes names that Windows does not.
        return PurePosixPath(re.sub(r'[<>:"|?*\x00-\x1f]|[. ](?=/|$)', "_", str(path)))
    return path


def _below_the_label(files: Files, *, is_zip: bool) -> Files:
    """Zipping an unpacked download again puts a folder around it."""
    labels = [path for path in files if path.name == LABEL]
    if not labels:
        raise Unreadable(f"was not made by “Download my work”: it has no {LABEL}.")
    label = min(labels, key=lambda path: len(path.parts))
    if not all(label.parent in other.parents for other in labels):
        raise Unreadable("holds the work of several downloads. Restore one at a time.")
    # A damaged index can hide files, and zipfile does not notice.
    if _count_in(files[label]) >= len(files) and is_zip and not label.parent.parts:
        raise Unreadable("is damaged: some of its files are missing. Download your work again.")
    inside = (path for path in files if label.parent in path.parents and path != label)
    work = {path.relative_to(label.parent): files[path] for path in inside}
    if any(parent in work for path in work for parent in path.parents):
        raise Unreadable("is damaged: it has a file and a folder of one name.")
    return {path: data for path, data in work.items() if _is_work(path)}


def _count_in(label: bytes) -> int:
    """How many files were downloaded with the label."""
    try:
        about = json.loads(label)
        if about["format"] > FORMAT:
            raise Unreadable("was made by a newer failuremap. Upgrade this one to restore it.")
        return int(about["files"])
    except (ValueError, KeyError, TypeError, OverflowError, RecursionError):
        raise Unreadable(f"is damaged: its {LABEL} cannot be read.") from None


def _is_work(path: PurePosixPath) -> bool:
    parts = path.parent.parts if path.name == MANIFEST else path.parts
    return not any(part.startswith(".") or part in ("__MACOSX", "__pycache__") for part in parts)
