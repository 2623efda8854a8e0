"""Find each learner's files. Nothing is written, extracted or run here."""

import os
import stat
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from unicodedata import normalize

from failuremap.errors import InputError
from failuremap.library import BACKUPS
from failuremap.progress.journal import PROGRESS_FILE

MB = 1_000_000
LARGEST_FILE = 20 * MB
LARGEST_ZIP = 50 * MB
LARGEST_HAND_IN = 200 * MB
MOST_ENTRIES = 10_000

_SKIPPED = (BACKUPS, "__MACOSX", "__pycache__", "site-packages", "node_modules")
_OTHER_ARCHIVES = (".7z", ".rar", ".tar", ".tgz", ".gz", ".bz2", ".xz")
# A browser may add an ending of its own to a downloaded notebook.
_NOTEBOOKS = (".ipynb", ".ipynb.json", ".ipynb.txt")
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)
_TOO_LARGE = f"is over {LARGEST_FILE // MB} MB. Clear its outputs and hand it in again."


@dataclass(frozen=True)
class File:
    """A notebook or a progress file. `problem` completes a sentence that begins with its name."""

    name: str
    data: bytes = b""
    problem: str = ""

    @property
    def is_progress(self) -> bool:
        return PurePosixPath(self.name).name == PROGRESS_FILE


def hand_ins_in(folder: Path) -> dict[str, list[Path]]:
    """Each learner's folder or zip. One who has both is still one learner."""
    found = defaultdict(list)
    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or path.name == "__MACOSX":
            continue
        if os.path.isdir(path) or not os.path.exists(path):
            found[normalize("NFC", path.name)].append(path)
        elif _is_wanted(path.name) and path.name != PROGRESS_FILE:
            found[normalize("NFC", path.stem)].append(path)
    if not any(os.path.isdir(path) or _is_zip(path.name) for one in found.values() for path in one):
        raise InputError(f"{folder} holds no hand-ins. Give each learner a sub-folder or a zip.")
    return dict(sorted(found.items(), key=lambda pair: pair[0].casefold()))


def files_of(hand_in: Path) -> Iterator[File]:
    """One file at a time, so that a class never has to fit in memory."""
    if os.path.isdir(hand_in):
        files = _in_folder(hand_in)
    elif hand_in.name.lower().endswith(_NOTEBOOKS):
        files = iter([File(hand_in.name, problem="lies outside every learner's folder.")])
    else:
        files = _on_disk(hand_in, hand_in.name)
    total = 0
    for file in files:
        total += len(file.data)
        if total > LARGEST_HAND_IN:
            problem = f"holds over {LARGEST_HAND_IN // MB} MB of notebooks; the rest were not read."
            yield File(hand_in.name, problem=problem)
            return
        yield file


def _in_folder(hand_in: Path) -> Iterator[File]:
    root = Path(os.path.realpath(hand_in))
    folders, entries = [root], 0
    for folder in folders:
        try:
            names = sorted(os.listdir(folder))
        except OSError as error:
            yield _unreadable(_label(hand_in, folder.relative_to(root)), error)
            continue
        for name in names:
            if (entries := entries + 1) > MOST_ENTRIES:
                problem = f"holds over {MOST_ENTRIES:,} files; the rest were not read."
                yield File(hand_in.name, problem=problem)
                return
            path = folder / name
            is_folder = os.path.isdir(path)
            if _is_skipped(name) or not (is_folder or _is_wanted(name)):
                continue
            label, target = _label(hand_in, path.relative_to(root)), Path(os.path.realpath(path))
            if not target.is_relative_to(root):
                yield File(label, problem="is a link out of the hand-in, and was not followed.")
            elif not is_folder:
                yield from _on_disk(path, label)
            elif target == path:  # A link to a folder inside would be read twice, or for ever.
                folders.append(path)


def _on_disk(path: Path, label: str) -> Iterator[File]:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            yield File(label, problem="is not an ordinary file.")
        elif label.lower().endswith(_OTHER_ARCHIVES):
            yield File(label, problem="is an archive, but not a zip. Unpack it first.")
        elif not _is_zip(label):
            with path.open("rb") as file:
                yield _within_limit(label, file.read(LARGEST_FILE + 1))
        elif status.st_size > LARGEST_ZIP:
            yield File(label, problem=f"is too large: a zip may have {LARGEST_ZIP // MB} MB.")
        else:
            yield from _in_zip(path, label)
    except OSError as error:
        yield _unreadable(label, error)


def _in_zip(path: Path, label: str) -> Iterator[File]:
    with path.open("rb") as file:
        try:
            archive = zipfile.ZipFile(file)
        except _ZIP_ERRORS:
            yield File(label, problem="is damaged, or is not a zip.")
            return
        members = archive.infolist()
        if len(members) > MOST_ENTRIES:
            yield File(label, problem=f"is too large: it holds over {MOST_ENTRIES:,} files.")
        elif sum(member.file_size for member in members) > LARGEST_HAND_IN:
            problem = f"is too large: it unpacks to over {LARGEST_HAND_IN // MB} MB."
            yield File(label, problem=problem)
        else:
            for member in sorted(members, key=lambda member: member.filename):
                name = member.filename.replace("\\", "/")
                if _is_wanted(name) and not any(map(_is_skipped, PurePosixPath(name).parts)):
                    yield _member(archive, member, f"{label}/{name}")


def _member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, label: str) -> File:
    if stat.S_ISLNK(member.external_attr >> 16):
        return File(label, problem="is a link, and was not followed.")
    if label.lower().endswith((".zip", *_OTHER_ARCHIVES)):
        return File(label, problem="is an archive inside a zip. Unpack the outer one first.")
    if member.flag_bits & 1:
        return File(label, problem="needs a password.")
    # zipfile cannot bound how much the other methods unpack at once.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return File(label, problem="is packed in an unusual way. Unpack the zip first.")
    try:
        with archive.open(member) as file:
            return _within_limit(label, file.read(LARGEST_FILE + 1))
    except _ZIP_ERRORS:
        return File(label, problem="is damaged inside its zip.")


def _within_limit(label: str, data: bytes) -> File:
    return File(label, problem=_TOO_LARGE) if len(data) > LARGEST_FILE else File(label, data)


def _unreadable(label: str, error: OSError) -> File:
    return File(label, problem=f"cannot be read: {error.strerror}.")


def _label(hand_in: Path, relative: Path) -> str:
    return (hand_in.name / relative).as_posix()


def _is_skipped(name: str) -> bool:
    return name in _SKIPPED or (name.startswith(".") and name != "..")


def _is_wanted(name: str) -> bool:
    endings = (*_NOTEBOOKS, ".zip", *_OTHER_ARCHIVES)
    return name.lower().endswith(endings) or name.rpartition("/")[2] == PROGRESS_FILE


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")
