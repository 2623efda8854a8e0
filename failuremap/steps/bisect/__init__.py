"""Bisect: find, with a script and `git bisect run`, the commit that brought the bug."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Annotated

from pydantic import Field

from failuremap.core.errors import InputError
from failuremap.core.files import move, read_text, write_whole
from failuremap.core.scratch import scratch_folder
from failuremap.core.tables import Table, Text
from failuremap.core.text import digest, shorten
from failuremap.judge.judge import Judge as Judge
from failuremap.model import Program
from failuremap.model.edits import Edit, apply_edits
from failuremap.model.program_files import HISTORY
from failuremap.steps.answers import Feedback
from failuremap.steps.bisect.commits import Change, Commit, commits_of
from failuremap.steps.bisect.repository import (
    FIRST_TAG,
    RUN_SCRIPT,
    SCRIPT,
    GitMissing,
    Repository,
    as_stream,
)
from failuremap.steps.step import CodeCell as CodeCell
from failuremap.steps.step import Prose as Prose
from failuremap.steps.step import Step

SHORT = 7

_EDITION = ".git/failuremap-edition"


class CommitTable(Table):
    message: Text
    culprit: bool = False
    undo: Annotated[list[Edit], Field(min_length=1)]


class BisectTable(Table):
    starter: Text
    answer: Text
    commits: Annotated[list[CommitTable], Field(min_length=5, max_length=59)]


@dataclass(frozen=True)
class Bisect:
    """`changes` has the newest first. `starter` and `answer` are scripts for `git bisect run`."""

    changes: tuple[Change, ...]
    starter: str
    answer: str


class BisectStep(Step[Bisect]):
    name = "bisect"
    heading = "Bisect"
    skill = "bisect"
    schema = BisectTable
    actions = ("bisect", "name_commit")
    events = ("bisect",)
    guidance = {
        "default": (
            "It used to work, so let git find the change that broke it. `{id}/history` is the "
            "package's repository. Finish [check.py]({id}/history/check.py) there, so that it "
            "ends with an error exactly when the bug is present, and save it. The button below "
            "then runs these commands in a copy; you can also type them in a terminal in that "
            "folder.\n\n```\ngit bisect start main good\ngit bisect run python -B check.py\ngit "
            "bisect reset\n```"
        ),
    }

    @staticmethod
    def load(table: BisectTable, broken: Program, path: Path) -> Bisect:
        if broken.is_cell:
            raise InputError(f"{path}: bisect: only a lesson on a package can have a history.")
        if sum(commit.culprit for commit in table.commits) != 1:
            raise InputError(f"{path}: bisect: give exactly one commit `culprit = true`.")
        changes, program = [], broken
        for number, commit in enumerate(table.commits, 1):
            program = apply_edits(commit.undo, program, f"{path}: bisect: commit {number}")
            before = {edit.file: program.files[edit.file] for edit in commit.undo}
            changes.append(Change(commit.message, before, commit.culprit))
        return Bisect(tuple(changes), table.starter + "\n", table.answer + "\n")

    def bisect(self) -> Feedback:
        """Run `git bisect run` with history/check.py as saved. `detail` is what git printed."""
        self.lay_out()
        return self.run(read_text(self.lesson.own_folder / HISTORY / SCRIPT))

    def name_commit(self, commit: str) -> Feedback:
        """Name the first bad commit, by the start of its hash."""
        return self.lesson.answered("bisect", self._assess(commit), str(commit))

    @cached_property
    def commits(self) -> list[Commit]:
        return commits_of(self.family.starter, self.table.changes)

    @cached_property
    def hashes(self) -> list[str]:
        with Repository.temporary(self.commits) as repository:
            return repository.git("rev-list", "--reverse", "main").split()

    @property
    def culprit(self) -> int:
        return next(at for at, one in enumerate(self.commits) if one.change and one.change.culprit)

    def title(self, index: int) -> str:
        subject = self.commits[index].message.partition("\n")[0]
        return f"{self.hashes[index][:SHORT]} {subject}"

    def lay_out(self) -> None:
        """Whatever stands in the way, such as an earlier edition, is kept under a hidden name."""
        folder = self.lesson.own_folder
        path, edition = folder / HISTORY, digest(as_stream(self.commits).decode())
        stamp, script = path / _EDITION, path / SCRIPT
        if not (stamp.is_file() and stamp.read_bytes().startswith(edition.encode())):
            with scratch_folder(folder) as drafts:
                (draft := drafts / HISTORY).mkdir()
                Repository(draft).create(self.commits)
                write_whole(draft / _EDITION, edition)
                if script.is_file():
                    (draft / SCRIPT).write_bytes(script.read_bytes())
                if path.exists() or path.is_symlink():
                    names = (folder / f".{HISTORY}-{number}" for number in count(1))
                    move(path, next(name for name in names if not name.exists()))
                move(draft, path)
        if not script.exists():
            write_whole(script, self.table.starter)

    def run(self, script: str) -> Feedback:
        """In a copy, so that a bisection of the learner's own is not disturbed. Git takes the two
        ends on trust, and so they are tried first."""
        with Repository.temporary(self.commits) as repository:
            write_whole(repository.path / SCRIPT, script)
            status, printed = repository.run(*RUN_SCRIPT)
            if not status:
                headline = f"{SCRIPT} passes on the newest commit, which has the bug."
                advice = "Make it end with an error there, as a failed assert does."
                return Feedback("too weak", False, headline, f"{advice}\n{printed}".strip())
            repository.git("checkout", "--quiet", "--force", FIRST_TAG)
            status, printed = repository.run(*RUN_SCRIPT)
            if status:
                headline = f"{SCRIPT} fails on the first commit too, where the bug is absent."
                return Feedback("too strong", False, headline, shorten(printed, 5_000))
            repository.git("checkout", "--quiet", "--force", "main")
            status, printed = repository.bisect()
        if status:
            return Feedback("stopped", False, "git bisect run gave up.", printed)
        return Feedback("ran", None, "git bisect run has ended.", printed)

    def index(self, commit: str) -> int:
        typed = next(iter(str(commit).lower().split()), "")
        found = [at for at, name in enumerate(self.hashes) if name.startswith(typed)]
        if len(typed) < 4 or len(found) != 1:
            raise InputError(
                f"No one commit of this history begins with {shorten(typed, 50)!r}. "
                f"Give the first {SHORT} characters of its hash."
            )
        return found[0]

    def _assess(self, commit: str) -> Feedback:
        index = self.index(commit)
        name = self.hashes[index][:SHORT]
        if not self._has_bug(index):
            detail = "The reported case still works there. If git blamed it, your script fails "
            detail += "there for another reason."
            return Feedback("too early", False, f"The bug came after {name}.", detail)
        if self._has_bug(index - 1):
            detail = "The reported case already fails on the commit before it."
            return Feedback("too late", False, f"The bug came before {name}.", detail)
        detail = "The reported case works just before it, and fails with it."
        return Feedback("right", True, f"Yes: {self.title(index)}", detail)

    def complaints(self) -> Iterator[str]:
        for index, commit in enumerate(self.commits):
            if (commit.change or not index) and self._has_bug(index) != (index >= self.culprit):
                yield (
                    f"bisect: `example` {'passes' if index >= self.culprit else 'fails'} at the "
                    f"commit {commit.message!r}. It must fail from the culprit on, and only then."
                )
                return
        found = self.run(self.table.answer)
        if f"{self.hashes[self.culprit]} is the first" not in found.detail:
            yield f"bisect: `answer` does not find the culprit. {found.headline} {found.detail}"
        if self.run(self.table.starter).status != "too weak":
            yield "bisect: `starter` must run to its end on the newest commit."

    def solution(self) -> str:
        try:
            title = self.title(self.culprit)
        except GitMissing:
            title = self.commits[self.culprit].message
        return f"The commit is `{title}`. This {SCRIPT} finds it:\n`{self.table.answer.strip()}`"

    def _has_bug(self, index: int) -> bool:
        checks = [one for one in self.judge.checks(1) if one.label == self.family.example]
        results = self.judge.run(self.commits[index].program, checks, self.judge.own_limits)
        return not all(result.passed for result in results)
