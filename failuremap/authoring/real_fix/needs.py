"""What a project's tests need that its files lack: other packages, and what a build makes."""

import ast
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from importlib.metadata import packages_distributions
from importlib.util import find_spec

from failuremap.authoring.real_fix.sources import NO_COMPILED_CODE, Sources, top
from failuremap.core.shell import python_command
from failuremap.core.source import parsed

_NO_MODULE = re.compile(r"No module named '([\w.]+)'")
_NO_NAME = re.compile(
    r"cannot import name '(\w+)' from (?:partially initialized module )?'([\w.]+)'"
)
_NO_METADATA = re.compile(r"No package metadata was found for ([\w.-]+)")
_PLUGINS = {"fixture 'mocker' not found": "pytest_mock", "async def functions": "pytest_asyncio"}
_VERSION = '__version__ = version = "0.0.0"\n__version_tuple__ = version_tuple = (0, 0, 0)\n'


class Needs:
    """`lacking` says what could not be supplied, and what to do about it."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self.packages: set[str] = set()
        self.generated: set[str] = set()
        self.lacking: dict[str, str] = {}
        # Or pytest would take the file for a learner's own tests and this one for the same module.
        if any(re.fullmatch(r"(?!tests/test_)(.*/)?test_regression.py", n) for n in sources.shared):
            self._add("tests/__init__.py", sources.shared.get("tests/__init__.py", ""))

    def supply(self, errors: str) -> bool:
        """Add what these errors ask for, and say whether there was anything."""
        modules = _NO_MODULE.findall(errors) + [_PLUGINS[one] for one in _PLUGINS if one in errors]
        modules += [f"{module}.{name}" for name, module in _NO_NAME.findall(errors)]
        return self._supply(modules, _NO_METADATA.findall(errors))

    def supply_optional(self) -> bool:
        """A test is often skipped for want of a package that its code can do without."""
        return self._supply(
            self._foreign({*self._sources.changed, *self._sources.changed_tests}, ast.walk), ()
        )

    def _supply(self, modules: Iterable[str], projects: Iterable[str]) -> bool:
        before = len(self.packages), len(self.generated)
        own = set(map(top, self._sources.code["fixed"]))
        for module in modules:
            if (package := module.partition(".")[0]) in own:
                self._supply_own(module.replace(".", "/"))
            elif find_spec(package):
                self.packages |= {package} - sys.stdlib_module_names
            else:
                command = python_command("-m", "pip", "install", self._project_of(package))
                self.lacking[package] = f"The tests need {package}. To install it, run: {command}"
        for project in projects:
            folder = f"{re.sub(r'[-.]', '_', project)}-0.0.0.dist-info"
            self._add(f"{folder}/METADATA", f"Name: {project}\nVersion: 0.0.0\n")
        return before != (len(self.packages), len(self.generated))

    def of_lesson(self, executed: Iterable[str]) -> list[str]:
        """Without a sandbox no import is refused, so no error tells of these."""
        always = self._foreign(executed, ast.iter_child_nodes)
        return sorted(self.packages.union(filter(find_spec, always)))

    def _foreign(
        self, names: Iterable[str], nodes: Callable[[ast.AST], Iterable[ast.AST]]
    ) -> list[str]:
        """The other packages that are imported by those `nodes` of the files."""
        files = self._sources.code["fixed"] | self._sources.shared
        trees = filter(
            None, (parsed(files.get(name, "")) for name in names if name.endswith(".py"))
        )
        imported = {name for tree in trees for name in _imported(nodes(tree))}
        own = {part for name in files for part in name.removesuffix(".py").split("/")}
        return sorted(imported - own - {"pytest", *sys.stdlib_module_names})

    def _supply_own(self, stem: str) -> None:
        sources, file = self._sources, f"{stem}.py"
        if file in sources.code["fixed"]:
            return
        if file in sources.untracked or "version" in stem.rpartition("/")[2]:
            self._add(file, sources.untracked.get(file, _VERSION))
        elif any(stem.rpartition("/")[2].strip("_") in name for name in sources.compiled):
            self.lacking[stem] = f"{stem} is compiled code. {NO_COMPILED_CODE}"
        else:
            self.lacking[stem] = (
                f"The code imports {stem}, which the commit lacks. If the build writes it, run the "
                "build, and name the file in pyproject.toml. No other untracked file is read, "
                "since it may hold secrets."
            )

    def _add(self, file: str, text: str) -> None:
        self.generated.add(file)
        self._sources.shared[file] = text

    def _project_of(self, package: str) -> str:
        """`yaml` is installed as PyYAML, which the project's requirements may tell."""
        pattern = (
            rf"(?i)(?<![\w./-])([\w-]*{package.replace('_', '.')}[\w-]*)\s*(?:[<>=~!;\[\"']|$)"
        )
        names: list[str] = re.findall(pattern, self._sources.build, re.MULTILINE)
        return min(names, key=len, default=package)


def projects_of(packages: Iterable[str]) -> list[str]:
    """The names under which pip has installed them."""
    return [packages_distributions().get(name, [name])[0] for name in packages]


def _imported(nodes: Iterable[ast.AST]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0]
