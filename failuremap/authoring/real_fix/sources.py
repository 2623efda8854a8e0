"""A project's versions, as the runner takes them."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any

from failuremap.core.errors import InputError
from failuremap.core.files import UnreadableText, decode_text
from failuremap.model import Program
from failuremap.model.imports import used_files
from failuremap.model.program import is_test

COMPILED = (".c", ".cc", ".cpp", ".h", ".pyx", ".pxd", ".rs", ".so", ".pyd")
NO_COMPILED_CODE = "A lesson can hold only Python and data, and nothing that must be compiled."

_MOST_DATA = 20_000_000


@dataclass
class Sources:
    """`code` has each version's packages. All else is the fixed version's, and is `shared`.

    `untracked` has the files that a build made, and `build` the text that describes the build.
    """

    code: dict[str, dict[str, str]]
    shared: dict[str, str]
    assets: dict[str, bytes]
    changed_tests: set[str] = field(default_factory=set)
    compiled: list[str] = field(default_factory=list)
    untracked: Mapping[str, str] = field(default_factory=dict)
    build: str = ""

    @classmethod
    def of(cls, trees: Mapping[str, Mapping[str, bytes]]) -> "Sources":
        """Of each version's files, those that the tests could need."""
        texts = {role: _texts(tree) for role, tree in trees.items()}
        tests = [name for name in texts["fixed"] if is_test(name) and name.endswith(".py")]
        used = {name for files in texts.values() for name in reached(tests, files | texts["fixed"])}
        packages = {top(name) for name in used if not is_test(name)}
        said = "".join(texts["fixed"].get(name, "") for name in used)

        def is_code(name: str) -> bool:
            return top(name) in packages and not is_test(name)

        room, data = _MOST_DATA, []
        for name, content in sorted(trees["fixed"].items(), key=lambda file: len(file[1])):
            is_near = is_test(name) or top(name) in packages or top(name) in said
            # pytest's settings may ask for plug-ins, such as one for coverage.
            if is_near and not name.endswith("pytest.ini") and (room := room - len(content)) > 0:
                data.append(name)
        fixed, broken = trees["fixed"], trees["broken"]
        return cls(
            {role: {n: t for n, t in files.items() if is_code(n)} for role, files in texts.items()},
            {n: texts["fixed"][n] for n in data if n in texts["fixed"] and not is_code(n)},
            {name: fixed[name] for name in data if name not in texts["fixed"]},
            {name for name in fixed if is_test(name) and fixed[name] != broken.get(name)},
            [name for name in fixed if name.endswith(COMPILED)],
        )

    @property
    def changed(self) -> list[str]:
        return Program(self.code["broken"]).files_unlike(Program(self.code["fixed"]))

    def program(self, code: Mapping[str, str]) -> Program:
        if not self.changed:
            raise InputError("The two versions do not differ in any code that a test imports.")
        return Program({**self.shared, **code}, top(self.changed[0]))

    def keep_only(self, names: set[str]) -> None:
        groups: list[dict[str, Any]] = [*self.code.values(), self.shared, self.assets]
        for files in groups:
            for name in files.keys() - names:
                del files[name]


def top(name: str) -> str:
    """The package or module that a file belongs to."""
    return name.partition("/")[0].removesuffix(".py")


def reached(first: Iterable[str], files: Mapping[str, str]) -> set[str]:
    return set(used_files(first, files, files.__getitem__))


def _texts(tree: Mapping[str, bytes]) -> dict[str, str]:
    """A data file counts only if it stays the same to the last byte."""
    texts = {}
    for name, content in tree.items():
        with suppress(UnreadableText):
            text = decode_text(content, PurePosixPath(name))
            if name.endswith(".py") or text.encode("utf-8") == content:
                texts[name] = text
    return texts
