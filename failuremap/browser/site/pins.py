"""All that `pins.toml` names: fetched by pip or npm, checked against its hash, and cached."""

import hashlib
import tarfile
import tomllib
from pathlib import Path

from failuremap.browser.site import tools
from failuremap.browser.site.archives import Files
from failuremap.core.errors import InputError
from failuremap.core.files import copy_whole
from failuremap.core.scratch import scratch_folder
from failuremap.course.wheels import fetch
from failuremap.model.origin import Wheel

_PINS = tomllib.loads(Path(__file__).with_name("pins.toml").read_text(encoding="utf-8"))

PYODIDE, FFLATE = (
    Wheel(name, _PINS[name]["version"], _PINS[name]["sha256"]) for name in ("pyodide", "fflate")
)
PYTHON_VERSION: str = _PINS["pyodide"]["python"]
EXTENSIONS, AT_START, ON_DEMAND = (
    [Wheel(project, **pin) for project, pin in _PINS[group].items()]
    for group in ("extensions", "at-start", "on-demand")
)


def pinned_wheels() -> dict[str, Path]:
    """The file of each project. Those that are not in the cache are downloaded first."""
    paths = fetch([*EXTENSIONS, *AT_START, *ON_DEMAND])
    return {wheel.project: path for wheel, path in paths.items()}


def npm_files(package: Wheel) -> Files:
    with tarfile.open(_npm_archive(package)) as archive:
        members = ((member.name, archive.extractfile(member)) for member in archive)
        return {name.removeprefix("package/"): file.read() for name, file in members if file}


def _npm_archive(package: Wheel) -> Path:
    def is_pinned(path: Path) -> bool:
        return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == package.sha256

    cached = tools.cache() / f"{package.project}-{package.version}.tgz"
    if is_pinned(cached):
        return cached
    with scratch_folder() as scratch:
        wanted = f"{package.project}@{package.version}"
        tools.run(
            [tools.node_program("npm"), "pack", "--ignore-scripts", wanted],
            scratch,
            f"npm could not fetch {package}. Check your network and npm's registry or proxy, then "
            "try again.",
        )
        if not is_pinned(fetched := scratch / cached.name):
            raise InputError(
                f"What npm gave as {package} is not the pinned file, so it was thrown away. Try "
                "again, and if it stays so, check which registry npm uses."
            )
        copy_whole(fetched, cached)
    return cached
