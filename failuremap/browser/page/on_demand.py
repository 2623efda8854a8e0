"""Fetch a package of the site when it is first imported. `kernel.js` runs this in each kernel.

Pyodide does so by itself only for an import that stands in a cell.
"""

import importlib
import io
import site
import sys
import zipfile
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from types import ModuleType


class OnDemand:
    """The last finder. Asking whether a package is there downloads nothing."""

    def __init__(self, modules: list[str], download: Callable[[str], bytes | None]) -> None:
        self._modules = modules
        self._download = download

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in self._modules else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        if (data := self._download(name)) is None:
            raise ImportError(
                f"{name} could not be downloaded. Check your connection and try again. If the site "
                "has been updated meanwhile, save your work and reload the page.",
                name=name,
            )
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            archive.extractall(site.getsitepackages()[0])
        importlib.invalidate_caches()
        del sys.modules[name]
        limit = sys.getrecursionlimit()
        importlib.import_module(name)
        sys.setrecursionlimit(limit)  # Jedi raises it beyond what a browser's stack can hold.


def install(modules: list[str], download: Callable[[str], object]) -> None:
    def as_bytes(name: str) -> bytes | None:
        buffer = download(name)
        return buffer.to_bytes() if hasattr(buffer, "to_bytes") else None

    sys.meta_path.append(OnDemand(list(modules), as_bytes))
