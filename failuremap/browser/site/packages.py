"""The Python packages of a site, each cut down to what a browser uses."""

import re
from dataclasses import dataclass
from pathlib import Path

import failuremap
from failuremap.browser.site.archives import Files, unzipped
from failuremap.browser.site.pins import AT_START, ON_DEMAND

OURS = "failuremap"
KERNEL = "jupyterlite-pyodide-kernel"

_IN_KERNEL = re.compile(r".*/pypi/(piplite|ipykernel|pyodide_kernel)-([\d.]+)-py3-none-any\.whl")
_UNUSED = re.compile(r"[^/]+\.data/.*|.*\.pyd|numpy/(.*/)?tests/.*|.*\.dist-info/sboms/.*")
_OURS_UNUSED = re.compile(r"(cli|browser/(site|page)|notebook/built)/.*|(.*/)?(__pycache__/|\.).*")


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    files: Files
    at_start: bool = True

    @property
    def imports(self) -> list[str]:
        modules = (name.partition("/")[0] for name in self.files if name.endswith(".py"))
        return sorted({name.removesuffix(".py") for name in modules})


def packages_from(wheels: dict[str, Path]) -> list[Package]:
    packages = [_ours(), *_inside_kernel(wheels[KERNEL])]
    for pin in (*AT_START, *ON_DEMAND):
        files = unzipped(wheels[pin.project])
        used = {name: data for name, data in files.items() if not _UNUSED.fullmatch(name)}
        packages.append(Package(pin.project, pin.version, used, pin in AT_START))
    return packages


def _inside_kernel(wheel: Path) -> list[Package]:
    return [
        Package(found[1].replace("_", "-"), found[2], unzipped(data))
        for name, data in unzipped(wheel).items()
        if (found := _IN_KERNEL.fullmatch(name))
    ]


def _ours() -> Package:
    """Made from the files that are running, so that no checkout is needed."""
    root, version = Path(failuremap.__file__).parent, failuremap.__version__
    paths = {path.relative_to(root).as_posix(): path for path in root.rglob("*") if path.is_file()}
    files = {
        f"failuremap/{name}": path.read_bytes()
        for name, path in paths.items()
        if not _OURS_UNUSED.fullmatch(name)
    }
    metadata = f"Metadata-Version: 2.1\nName: failuremap\nVersion: {version}\n"
    files[f"failuremap-{version}.dist-info/METADATA"] = metadata.encode()
    return Package(OURS, version, files)
