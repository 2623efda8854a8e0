"""What confined code may read: Python, the packages that it needs, and the child's side of ours.

A rule covers a whole folder and can have no exceptions, so a folder that holds something private
is allowed entry by entry.
"""

import os
import re
import site
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import failuremap

_PACKAGE = Path(failuremap.__file__).resolve().parent
_CHILDS_SIDE = (
    "__init__.py", "__pycache__", "core", "debugger", "runner",
    "awkward.py", "driving.py", "frames.py", "picture.py",  # What a lesson's driver may import.
)  # fmt: skip
_SYSTEM_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib")
_SYSTEM_DATA = (
    "/dev/urandom", "/etc/ld.so.cache", "/etc/localtime", "/etc/mime.types",
    "/etc/apache2/mime.types", "/usr/lib/locale", "/usr/share/zoneinfo",
)  # fmt: skip
# Where a copy of a lesson's library may be. ensurepip and test hold pip, which has several.
_OTHER_PACKAGES = ("site-packages", "dist-packages", "ensurepip", "test")
_SHARED_LIBRARY = re.compile(r"\.so\b")


@dataclass(frozen=True)
class Access:
    """In a `listable` folder, the names of the files can be read."""

    readable: tuple[str, ...]
    writable: tuple[str, ...]
    listable: tuple[str, ...]

    @classmethod
    def to_python(cls, readable: Iterable[str], writable: Iterable[str]) -> "Access":
        folders = [*_standard_library(), *site.getsitepackages(), site.getusersitepackages()]
        return cls(
            (*_python(), *readable), (os.devnull, *writable), _existing([*folders, _PACKAGE])
        )


@cache
def package_paths(needs: tuple[str, ...], module: str) -> tuple[str, ...]:
    """`module` is the program's own. An installed copy of it would be a reference solution."""
    paths = [path for name in needs for path in _installed_at(name)]
    if needs:
        paths += _files_of_distributions(needs)
    return _existing(path for path in paths if path.name.partition(".")[0] != module)


@cache
def tool_paths(folders: tuple[str, ...]) -> tuple[str, ...]:
    """Folders of programs, with the shell and the libraries that those may need."""
    libraries = [Path(folder).with_name("lib") for folder in folders]
    return _existing([*folders, "/bin", "/usr/bin", *_shared_libraries(libraries)]) * bool(folders)


@cache
def _python() -> tuple[str, ...]:
    prefixes = [Path(sys.prefix), Path(sys.base_prefix)]
    libraries = [*_SYSTEM_LIBRARIES, *(str(prefix / "lib") for prefix in prefixes)]
    libraries += [one for one in os.getenv("LD_LIBRARY_PATH", "").split(":") if os.path.isabs(one)]
    return _existing(
        [
            sys.executable,
            *(prefix / name for prefix in prefixes for name in ("pyvenv.cfg", "share/zoneinfo")),
            *_shared_libraries(libraries),
            *(one.path for one in _entries(_standard_library()) if one.name not in _OTHER_PACKAGES),
            *_SYSTEM_DATA,
            *_installed_at("tzdata"),  # `zoneinfo` falls back on it.
            *(_PACKAGE / name for name in _CHILDS_SIDE),
        ]
    )


@cache
def _standard_library() -> list[str]:
    base = {"installed_base": sys.base_prefix, "platbase": sys.base_exec_prefix}
    return [sysconfig.get_path(name, vars=base) for name in ("stdlib", "platstdlib")]


def _shared_libraries(folders: Iterable[str | Path]) -> Iterator[str]:
    """Beside them are the folders of other Pythons, and of programs that bring their own."""
    for entry in _entries(folders):
        with suppress(OSError):
            names = os.listdir(entry) if entry.is_dir() else [entry.name]
            if any(map(_SHARED_LIBRARY.search, names)) and not entry.name.startswith("python"):
                yield entry.path


def _entries(folders: Iterable[str | Path]) -> Iterator[os.DirEntry[str]]:
    """A link to a folder is left out, since it could lead anywhere."""
    for folder in set(map(os.path.realpath, folders)):
        with suppress(OSError), os.scandir(folder) as entries:
            yield from (one for one in entries if not (one.is_symlink() and one.is_dir()))


def _installed_at(name: str) -> list[Path]:
    spec = find_spec(name)
    places = (spec.submodule_search_locations or [spec.origin or ""]) if spec else []
    return [Path(place) for place in places if os.path.isabs(place)]


def _files_of_distributions(needs: Iterable[str]) -> Iterator[Path]:
    """The top-level files and folders of each, and of all that it requires."""
    from importlib import metadata  # It is slow to import, and few lessons need it.

    names = [name for name in needs if name not in sys.stdlib_module_names]
    # PIL comes with pillow. Finding that out reads every distribution's list of files.
    if unknown := [name for name in names if not any(metadata.distributions(name=name))]:
        installed = metadata.packages_distributions()
        names += [project for name in unknown for project in installed.get(name, ())]
    for name in names:
        for found in metadata.distributions(name=name):
            record = found.read_text("RECORD") or ""
            tops = {name.lower().replace("-", "_"), *re.findall(r"(?m)^\w[^/,]*", record)}
            yield from (Path(str(found.locate_file(top))) for top in tops - {"__pycache__"})
            required = (line for line in found.requires or () if "extra" not in line)
            names += {re.split(r"[^\w.-]", line)[0] for line in required}.difference(names)


def _existing(paths: Iterable[str | Path]) -> tuple[str, ...]:
    return tuple(sorted({str(path) for path in paths if os.path.exists(path)}))
