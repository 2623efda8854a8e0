"""A git repository made from commits, the same to the last hash on every machine."""

import io
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZipFile

from failuremap.core.errors import InputError
from failuremap.core.scratch import scratch_folder
from failuremap.model import Limits
from failuremap.runner.events import Exited
from failuremap.runner.job import Job, runner
from failuremap.steps.bisect.commits import Commit

FIRST_TAG = "good"
SCRIPT = "check.py"
# Cached bytecode can outlive a checkout that keeps a file's size and falls in the same second.
RUN_SCRIPT = (sys.executable, "-B", SCRIPT)
LIMITS = Limits(seconds=30.0, output=1_000_000)

_FIRST_TIME, _BETWEEN_COMMITS = 1_736_154_000, 104_400
# The learner's settings and hooks take no part.
_SETTINGS = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "GIT_ATTR_NOSYSTEM": "1"}
_SETTINGS |= {"LC_ALL": "C", "PYTHONUNBUFFERED": "1", "PYTHON_COLORS": "0"}


class GitMissing(InputError):
    def __init__(self) -> None:
        super().__init__(
            "This step needs git, which is not installed here. Get it from https://git-scm.com, "
            "or with `conda install git`, and start Jupyter again. The other steps work without it."
        )


class Repository:
    def __init__(self, path: Path) -> None:
        self.path = path

    @classmethod
    @contextmanager
    def temporary(cls, commits: Sequence[Commit]) -> Iterator["Repository"]:
        with scratch_folder() as folder:
            repository = cls(folder)
            repository.create(commits)
            yield repository

    def create(self, commits: Sequence[Commit]) -> None:
        self.git("init", "--quiet", "--template=")
        self.git("symbolic-ref", "HEAD", "refs/heads/main")
        self.git("fast-import", "--quiet", given=as_stream(commits))
        self.git("reset", "--quiet", "--hard")
        (self.path / ".git" / "info").mkdir(exist_ok=True)
        (self.path / ".git" / "info" / "exclude").write_bytes(f"/{SCRIPT}\n__pycache__\n".encode())

    def git(self, *arguments: str, given: bytes = b"") -> str:
        done = subprocess.run(
            [_git(), *arguments],
            cwd=self.path,
            env=_environment(),
            input=given,
            capture_output=True,
        )
        if done.returncode:
            raise InputError(f"git {arguments[0]} failed in {self.path}: {_text(done.stderr)}")
        return _text(done.stdout)

    def bisect(self) -> tuple[int, str]:
        self.git("bisect", "start", "main", FIRST_TAG)
        status, printed = self.run(_git(), "bisect", "run", *RUN_SCRIPT)
        quoted = " ".join(f"'{word}'" for word in RUN_SCRIPT)
        for written in (quoted, shlex.join(RUN_SCRIPT), " ".join(RUN_SCRIPT)):
            printed = printed.replace(written, f"python -B {SCRIPT}")
        return status, printed

    def run(self, *command: str) -> tuple[int, str]:
        """Run a command that runs the learner's script. Give its status and its output.

        It gets a copy, so nothing that it writes, such as a hook, reaches a later git command.
        """
        archive = io.BytesIO()
        with ZipFile(archive, "w") as packed:
            for path in self.path.rglob("*"):
                packed.write(path, path.relative_to(self.path))
        tools = (os.path.dirname(os.path.realpath(_git())), self.git("--exec-path"))
        environment = _SETTINGS | {"PATH": os.pathsep.join([*tools, os.defpath])}
        content = {"command": command, "archive": archive.getvalue(), "environment": environment}
        transcript = runner().run(Job("command", content, LIMITS, tools=tools))
        if transcript.fault:
            raise InputError(f"{SCRIPT} {transcript.fault.message}")
        return transcript.of(Exited)[-1].status, transcript.printed.replace("\r\n", "\n").strip()


def as_stream(commits: Sequence[Commit]) -> bytes:
    """What `git fast-import` reads."""

    def data(text: str) -> str:
        return f"data {len(text.encode())}\n{text}\n"

    parts, before = [], dict[str, str]()
    for number, commit in enumerate(commits, 1):
        when = _FIRST_TIME + number * _BETWEEN_COMMITS
        parts.append(f"commit refs/heads/main\nmark :{number}\n")
        parts += [f"committer failuremap <> {when} +0000\n", data(commit.message + "\n")]
        for name, text in sorted(commit.program.files.items()):
            if before.get(name) != text:
                parts += [f"M 100644 inline {name}\n", data(text)]
        before = dict(commit.program.files)
    return "".join([*parts, f"reset refs/tags/{FIRST_TAG}\nfrom :1\n\n"]).encode()


def _git() -> str:
    if found := shutil.which("git"):
        return found
    raise GitMissing


def _environment() -> dict[str, str]:
    """The learner's current repository takes no part."""
    return {name: text for name, text in os.environ.items() if name[:4] != "GIT_"} | _SETTINGS


def _text(data: bytes) -> str:
    return data.decode("utf-8", "replace").replace("\r\n", "\n").strip()
