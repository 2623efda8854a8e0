"""Read versions of a project from git. Nothing in the repository is written, or run."""

import io
import os
import re
import subprocess
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path, PurePosixPath

from failuremap.authoring.real_fix.sources import COMPILED, NO_COMPILED_CODE, Sources, top
from failuremap.core.errors import InputError
from failuremap.core.files import LARGEST_TEXT_FILE, read_text
from failuremap.model.program import STAYS_INSIDE, is_test

_BUILD = re.compile(r"(.*/)?(pyproject\.toml|setup\.(py|cfg)|Makefile|[^/]*requirements.*\.txt)")
_LICENCE = re.compile(r"(LICEN[CS]E|COPYING|NOTICE)[^/]*", re.IGNORECASE)
_IMPORT = re.compile(rb"(?m)^\s*(?:from|import)\s+(\w+)")
_TRAILER = re.compile(r"(?im)^[\w-]+-(by|id):.*$")


class Repository:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._files: dict[str, dict[str, bytes]] = {}

    def commit(self, revision: str) -> str:
        self._git("rev-parse", "--git-dir")
        try:
            found = self._git("rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
        except InputError:
            raise InputError(f"{self.path}: has no commit {revision}.") from None
        return found.decode().strip()

    def parent(self, commit: str) -> str:
        if parents := self._git("rev-parse", f"{commit}^@").split():
            return parents[0].decode()
        raise InputError(f"The commit {commit[:10]} has no parent here. Name one with --broken.")

    def message(self, commit: str) -> str:
        """Without the lines that name people."""
        text = self._git(
            "log", "-1", "--no-show-signature", "--encoding=UTF-8", "--format=%B", commit
        )
        return " ".join(_TRAILER.sub("", text.decode("utf-8", "replace")).split())

    def licences(self, commit: str) -> dict[str, bytes]:
        return {n: data for n, data in self._tree(commit).items() if _LICENCE.fullmatch(n)}

    def sources(self, commits: Mapping[str, str], hidden: Mapping[str, bytes]) -> Sources:
        trees = {role: self._tree(commit) for role, commit in commits.items()}
        fixed, broken = trees["fixed"], trees["broken"]
        changed = [name for name in fixed | broken if fixed.get(name) != broken.get(name)]
        layout = _Layout(fixed, changed)
        trees = {role: layout.flattened(tree) for role, tree in trees.items()}
        sources = Sources.of(trees | {"fixed": {**trees["fixed"], **hidden}})
        compiled = [name for name in changed if name.endswith(COMPILED)]
        if compiled and all(name.endswith(COMPILED) for name in sources.changed):
            raise InputError(f"The fix is in {compiled[0]}. {NO_COMPILED_CODE}")
        if not (sources.changed_tests or sources.changed):
            raise InputError(
                "The commit changes no test, and no code that a test imports. A lesson needs a fix "
                "with a test that fails before it."
            )
        build = b"\n".join(data for name, data in fixed.items() if _BUILD.fullmatch(name))
        sources = replace(sources, build=build.decode("utf-8", "replace"))
        return replace(sources, untracked=dict(self._generated(layout, sources)))

    def _generated(self, layout: "_Layout", sources: Sources) -> Iterator[tuple[str, str]]:
        """Ignored modules that a build writes. Any other may hold secrets, and is never read."""
        if self._git("rev-parse", "--is-inside-work-tree").strip() != b"true":
            return
        root = Path(os.fsdecode(self._git("rev-parse", "--show-toplevel")).strip())
        folders = {root + top(name) for name in sources.code["fixed"] for root in layout.roots}
        patterns = [f":(top,glob){folder}/**/*.py" for folder in folders]
        found = self._git("ls-files", "-z", "--others", "--full-name", "--", *patterns)
        for name in map(os.fsdecode, filter(None, found.split(b"\0"))):
            base = PurePosixPath(name).name
            is_built = re.search("version|build|generated", base) or base in sources.build
            if is_built and not (root / name).is_symlink():
                yield layout.place(name), read_text(root / name)

    def _tree(self, commit: str) -> dict[str, bytes]:
        """Plain files that are not hidden. `git archive` would leave out the tests of many."""
        if commit not in self._files:
            blobs = {}
            for entry in self._git("ls-tree", "-rlz", "--full-tree", commit).split(b"\0")[:-1]:
                facts, _, name = entry.decode("utf-8", "replace").partition("\t")
                mode, _, blob, size = facts.split()
                is_plain = mode.startswith("100") and size.isdigit() and "/." not in f"/{name}"
                if is_plain and int(size) <= LARGEST_TEXT_FILE and STAYS_INSIDE.fullmatch(name):
                    blobs[name] = blob
            stream = io.BytesIO(self._git("cat-file", "--batch", given="\n".join(blobs.values())))
            self._files[commit] = {
                name: stream.read(int(stream.readline().split()[2]) + 1)[:-1] for name in blobs
            }
        return self._files[commit]

    def _git(self, *arguments: str, given: str = "") -> bytes:
        # In a git hook, these would name another repository.
        environment = {k: v for k, v in os.environ.items() if k not in ("GIT_DIR", "GIT_WORK_TREE")}
        try:
            done = subprocess.run(
                ["git", "-C", str(self.path), "-c", "core.fsmonitor=false", *arguments],
                env=environment | {"GIT_OPTIONAL_LOCKS": "0", "GIT_NO_LAZY_FETCH": "1"},
                input=given.encode(),
                capture_output=True,
            )
        except FileNotFoundError:
            raise InputError("--repo needs git. Get it from https://git-scm.com.") from None
        if done.returncode:
            raise InputError(
                f"{self.path}: git says: {done.stderr.decode(errors='replace').strip()}"
            )
        return done.stdout


class _Layout:
    """Moves packages to the top from `src/` and the like, as installing them would."""

    def __init__(self, tree: Mapping[str, bytes], changed: list[str]) -> None:
        code = {name: data for name, data in tree.items() if name.endswith(".py")}
        self._imported = {
            found.decode() for data in code.values() for found in _IMPORT.findall(data)
        }
        roots = {found[1] or "" for found in map(_BUILD.fullmatch, tree) if found}
        roots |= {f"{root}src/" for root in (*roots, "")}
        for name in (name for name in changed if name in code and not is_test(name)):
            parts = name.removesuffix(".py").split("/")
            depths = [depth for depth, part in enumerate(parts) if part in self._imported]
            roots |= {"".join(f"{part}/" for part in parts[:depth]) for depth in depths[:1]}
        self.roots = sorted({"", *(root for root in roots if top(root) not in self._imported)})

    def place(self, name: str) -> str:
        inner = (name.removeprefix(root) for root in reversed(self.roots) if name.startswith(root))
        name = next((one for one in inner if top(one) in self._imported - {"tests", "test"}), name)
        # pytest takes such a file for a test, wherever it is.
        return name if is_test(name) else re.sub(r"(\w+)_test\.py$", r"test_\1.py", name)

    def flattened(self, tree: Mapping[str, bytes]) -> dict[str, bytes]:
        deepest_first = sorted(tree, key=lambda name: -name.count("/"))
        return {self.place(name): tree[name] for name in deepest_first}
