"""Bisect: find, with a script and `git bisect run`, the commit that brought the bug."""

import hashlib
from collections.abc import Iterator
from functools import cached_property
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from failuremap.catalog.programs import HISTORY
from failuremap.errors import InputError
from failuremap.files import move, read_text, write_whole
from failuremap.judging.judge import Judge
from failuremap.lesson.answers import Feedback
from failuremap.lesson.skills.history import Commit, commits_of
from failuremap.lesson.skills.repository import (
    FIRST_TAG,
    RUN_SCRIPT,
    SCRIPT,
    GitMissing,
    Repository,
    as_stream,
)
from failuremap.lesson.skills.step import SkillStep
from failuremap.values import shorten

SHORT = 7

_EDITION = ".git/failuremap-edition"


class BisectStep(SkillStep):
    name = "bisect"

    def __init__(self, judge: Judge) -> None:
        super().__init__(judge)
        assert self.family.skill_steps.bisect
        self.table = self.family.skill_steps.bisect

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

    def lay_out(self, folder: Path) -> None:
        """Whatever stands in the way, such as an earlier edition, is kept under a hidden name."""
        path, edition = folder / HISTORY, hashlib.sha256(as_stream(self.commits)).hexdigest()
        stamp, script = path / _EDITION, path / SCRIPT
        if not (stamp.is_file() and stamp.read_bytes() == edition.encode()):
            with TemporaryDirectory(dir=folder, prefix=".", ignore_cleanup_errors=True) as drafts:
                (draft := Path(drafts, HISTORY)).mkdir()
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

    def run_saved(self, folder: Path) -> Feedback:
        self.lay_out(folder)
        return self.run(read_text(folder / HISTORY / SCRIPT))

    def run(self, script: str) -> Feedback:
        """In a copy, so that a bisection of the learner's own is not disturbed. Git takes the two
        ends on trust, and so they are tried first."""
        with Repository.temporary(self.commits) as repository:
            write_whole(repository.path / SCRIPT, script)
            status, printed = repository.watch(*RUN_SCRIPT)
            if not status:
                headline = f"{SCRIPT} passes on the newest commit, which has the bug."
                advice = "Make it end with an error there, as a failed assert does."
                return Feedback("too weak", False, headline, f"{advice}\n{printed}".strip())
            repository.git("checkout", "--quiet", "--force", FIRST_TAG)
            status, printed = repository.watch(*RUN_SCRIPT)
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

    def assess(self, commit: str) -> Feedback:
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
