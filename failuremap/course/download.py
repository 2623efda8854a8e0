"""Download pinned files from wherever pip is configured to look.

Only pip's settings for indexes and the network apply. Its constraints do not, since nothing is
installed, and no code of a download is run. A browser's kernel never imports this module.
"""

import ast
import hashlib
import logging
import os
import ssl
import subprocess
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from logging.handlers import BufferingHandler
from platform import python_version
from typing import Any

from httpx2 import HTTPError
from packaging.specifiers import SpecifierSet
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress
from unearth import Link, PackageFinder
from unearth.auth import MultiDomainBasicAuth
from unearth.fetchers import PyPIClient

from failuremap.core.errors import InputError
from failuremap.core.shell import python_command
from failuremap.model.origin import Wheel

_AT_ONCE = 4
_PURE = "3-none-any.whl"
_SECTIONS = ("global", "install", "download", ":env:")  # A later one overrules an earlier.
_YES = ("1", "y", "yes", "t", "true", "on")


def download(wheels: Sequence[Wheel]) -> Iterator[tuple[Wheel, str, bytes]]:
    """Each file's name and content, once its hash has been checked."""
    columns = "{task.description}", BarColumn(), MofNCompleteColumn()
    with (
        _finder(_pip_settings()) as finder,
        _warnings_of("unearth") as warnings,
        Progress(*columns, console=Console(stderr=True)) as progress,
        ThreadPoolExecutor(_AT_ONCE) as threads,
    ):
        arriving = threads.map(partial(_download, finder, warnings), wheels)
        yield from progress.track(arriving, len(wheels), description="Fetching packages")


def newest_pure(requirement: str) -> str | None:
    """The newest version that fits this Python and the requirement, if it is pure Python."""
    with _finder(_pip_settings()) as finder:
        matches = [
            match
            for match in finder.find_matches(requirement)
            if python_version() in SpecifierSet(match.link.requires_python or "")
        ]
    newest = [match for match in matches if match.version == matches[0].version]
    return next((one.version for one in newest if one.link.filename.endswith(_PURE)), None)


def _download(
    finder: PackageFinder, warnings: list[logging.LogRecord], wheel: Wheel
) -> tuple[Wheel, str, bytes]:
    """A pinned file is known by its hash, whatever its platform. Any other must be pure Python."""
    try:
        matches = finder.find_matches(f"{wheel.project}=={wheel.version}")
        links = [match.link for match in matches if match.link.is_wheel != wheel.is_source]
        for link in links:
            if _may_be(link, wheel):
                with finder.session.get_stream(link.normalized) as response:
                    response.raise_for_status()
                    content = b"".join(response.iter_bytes())
                if hashlib.sha256(content).hexdigest() == wheel.sha256 or not wheel.sha256:
                    return wheel, link.filename, content
    except HTTPError as error:
        raise _unavailable(wheel, [f"{type(error).__name__}: {error}"]) from None
    if not (links or wheel.sha256) and (kind := {m.link.is_wheel for m in matches}):
        lacking = "wheel" if kind == {False} else "source distribution"
        raise InputError(f"{wheel} has no {lacking}. Use --repo with a clone of its code.")
    if not links:
        raise _unavailable(wheel, [record.getMessage() for record in warnings])
    if not wheel.sha256:
        raise InputError(f"{wheel} holds compiled code, and a lesson can hold only Python.")
    raise InputError(
        f"No file of {wheel} in the index has the pinned SHA-256, {wheel.sha256}, so none was "
        "kept. Try again, and if it stays so, check which index pip uses."
    )


def _may_be(link: Link, wheel: Wheel) -> bool:
    if wheel.sha256:
        return wheel.sha256 in (link.hash_option or {}).get("sha256", [wheel.sha256])
    return wheel.is_source or link.filename.endswith(_PURE)


def _unavailable(wheel: Wheel, causes: list[str]) -> InputError:
    details = "".join(f"\n  {cause[:300]}" for cause in causes[-3:])
    return InputError(
        f"Could not fetch {wheel}. Check your network and pip's index or proxy, then try again. "
        f"To work offline, run `failuremap fetch` while you are connected.{details}"
    )


def _pip_settings() -> dict[str, str]:
    # -P, because the working folder may be a lesson's, with a package that pip would import.
    listed = subprocess.run(
        [sys.executable, "-P", "-X", "utf8", "-m", "pip", "config", "list"],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if listed.returncode:
        raise InputError(
            f"Could not read pip's settings: {(listed.stderr or listed.stdout).strip()[-300:]}\n"
            f"If pip is missing, add it with: {python_command('-m', 'ensurepip')}"
        )
    pairs = [line.partition("=")[::2] for line in listed.stdout.splitlines()]
    return {
        key.removeprefix(f"{section}."): ast.literal_eval(value)
        for section in _SECTIONS
        for key, value in pairs
        if key.startswith(f"{section}.")
    }


@contextmanager
def _finder(pip: dict[str, str]) -> Iterator[PackageFinder]:
    authorities = pip.get("cert") or os.environ.get("REQUESTS_CA_BUNDLE")
    try:
        tls = ssl.create_default_context(cafile=authorities) if authorities else None
        client = PyPIClient(
            trusted_hosts=pip.get("trusted-host", "").split(),
            verify=tls or True,
            cert=pip.get("client-cert"),
            proxy=pip.get("proxy") or None,
            timeout=float(pip.get("timeout") or pip.get("default-timeout") or 15),
            follow_redirects=True,
        )
    except (OSError, ValueError) as error:
        raise InputError(f"Check pip's cert, proxy and timeout settings: {error}") from None
    session: Any = client  # unearth's own client does not quite fit its own protocol.
    finder = PackageFinder(
        session, index_urls=pip.get("index-url", "").split(), ignore_compatibility=True
    )
    for url in pip.get("extra-index-url", "").split():
        finder.add_index_url(url)
    if pip.get("no-index", "").lower() in _YES:
        finder.sources.clear()
    client.auth = MultiDomainBasicAuth(
        prompting=False, index_urls=[source["url"] for source in finder.sources]
    )
    for place in map(os.path.expanduser, pip.get("find-links", "").split()):
        if "://" in place or os.path.exists(place):
            finder.add_find_links(place)
    with client:
        yield finder


@contextmanager
def _warnings_of(name: str) -> Iterator[list[logging.LogRecord]]:
    """An index that lacks a project is worth a word only if no other has it."""
    logger, handler = logging.getLogger(name), BufferingHandler(1_000)
    handler.setLevel(logging.WARNING)
    logger.addHandler(handler)
    try:
        yield handler.buffer
    finally:
        logger.removeHandler(handler)
