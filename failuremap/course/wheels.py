"""Pinned wheels: fetched by pip, checked against their hashes, cached, and never installed."""

import hashlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from threading import Lock

from platformdirs import user_cache_path

from failuremap.core.errors import InputError
from failuremap.core.files import copy_whole
from failuremap.core.shell import python_command
from failuremap.model import Family
from failuremap.model.origin import Wheel

CACHE_VARIABLE = "FAILUREMAP_CACHE"
IN_WORKBOOK = "wheels"

_AT_ONCE = 4
# Only a wheel will do: pip would run the set-up script of a source archive.
_DOWNLOAD = (
    "download", "--no-deps", "--only-binary=:all:", "--ignore-requires-python",
    "--retries=2", "--no-input", "--disable-pip-version-check", "--quiet",
)  # fmt: skip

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
    pinned = (wheel for family in families if family.origin for wheel in family.origin.wheels)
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


def fetch(
    wheels: Iterable[Wheel], target: Sequence[str] = ("--platform=any",)
) -> dict[Wheel, Path]:
    """The file of each wheel. Those not at hand are downloaded first, for pip's `target`."""
    with _fetching:
        found = {wheel: _find(wheel) for wheel in wheels}
        missing = [wheel for wheel, path in found.items() if path is None]
        with ThreadPoolExecutor(_AT_ONCE) as threads:
            arriving = threads.map(partial(_download, target=target), missing)
            for number, wheel in enumerate(missing, 1):
                print(f"Fetching {wheel} ({number} of {len(missing)})", file=sys.stderr, flush=True)
                try:
                    found[wheel] = next(arriving)
                except KeyboardInterrupt:
                    print("Interrupted. The next try fetches what is missing.", file=sys.stderr)
                    raise
    return {wheel: path for wheel, path in found.items() if path}


def _find(wheel: Wheel) -> Path | None:
    """A damaged copy counts as none, and so is fetched again."""
    for folder in (cache_folder(), *_workbooks):
        for path in folder.glob(f"*-{wheel.version}-*.whl"):
            with suppress(OSError):
                if _sha256(path) == wheel.sha256:
                    return path
    return None


def _download(wheel: Wheel, target: Sequence[str]) -> Path:
    with tempfile.TemporaryDirectory(prefix="failuremap-", ignore_cleanup_errors=True) as scratch:
        path = _pip_download(wheel, target, Path(scratch))
        if (got := _sha256(path)) != wheel.sha256:
            raise InputError(
                f"The wheel of {wheel} that pip gave is not the one that is pinned, so it "
                f"was thrown away. Its SHA-256 is {got}, and should be {wheel.sha256}. Try again, "
                "and if it stays so, check which index pip uses."
            )
        try:
            copy_whole(path, cache_folder() / path.name)
        except OSError as error:
            raise InputError(
                f"Could not keep {wheel} in {cache_folder()}: {error.strerror}. Fix that, or set "
                f"{CACHE_VARIABLE} to a folder that you can write to."
            ) from None
    return cache_folder() / path.name


def _pip_download(wheel: Wheel, target: Sequence[str], folder: Path) -> Path:
    if find_spec("pip") is None:
        raise InputError(
            f"Fetching {wheel} needs pip. To add it, run: {python_command('-m', 'ensurepip')}"
        )
    # -P, because the working folder may be a lesson's, with a package that pip would import.
    pip = [sys.executable, "-P", "-m", "pip", *_DOWNLOAD, *target, f"--dest={folder}"]
    ended = subprocess.run(
        [*pip, f"{wheel.project}=={wheel.version}"],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    path = next(folder.glob("*.whl"), None)
    if ended.returncode or path is None:
        said = [line for line in ended.stderr.splitlines() if line.startswith(("WARN", "ERROR"))]
        last_words = "".join(f"\n  {line.strip()[:300]}" for line in said[-3:])
        raise InputError(
            f"Could not fetch {wheel}, and nothing was changed. Check your network and pip's "
            "index or proxy, then try again. To work offline, run `failuremap fetch` while you "
            f"are connected.{' pip said:' * bool(said)}{last_words}"
        )
    return path


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
