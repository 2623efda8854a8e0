"""What `pins.toml` names, and its wheels."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from failuremap.course.wheels import fetch
from failuremap.model.origin import Wheel

_PINS = tomllib.loads(Path(__file__).with_name("pins.toml").read_text(encoding="utf-8"))

PYODIDE = Wheel("pyodide", _PINS["pyodide"]["version"], _PINS["pyodide"]["sha256"])
PYTHON_VERSION: str = _PINS["pyodide"]["python"]


@dataclass(frozen=True)
class Pin:
    wheel: Wheel
    platform: str


def _group(name: str) -> tuple[Pin, ...]:
    return tuple(
        Pin(Wheel(project, pin["version"], pin["sha256"]), pin.get("platform", "any"))
        for project, pin in _PINS[name].items()
    )


EXTENSIONS, AT_START, ON_DEMAND = map(_group, ("extensions", "at-start", "on-demand"))


def pinned_wheels() -> dict[str, Path]:
    """The file of each project. Those that are not in the cache are downloaded first."""
    pins = (*EXTENSIONS, *AT_START, *ON_DEMAND)
    paths: dict[Wheel, Path] = {}
    for platform in dict.fromkeys(pin.platform for pin in pins):
        wheels = [pin.wheel for pin in pins if pin.platform == platform]
        paths |= fetch(wheels, [f"--platform={platform}", f"--python-version={PYTHON_VERSION}"])
    return {wheel.project: path for wheel, path in paths.items()}
