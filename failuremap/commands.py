"""Commands for people to paste into a terminal, and what stands in for them in a browser."""

import shlex
import subprocess
import sys

from failuremap.host import IN_BROWSER


def quoted(*words: str) -> str:
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def python_command(*arguments: str) -> str:
    """With this Python's full path: after `python run.py`, nothing of ours is on the PATH."""
    return quoted(sys.executable, *arguments)


def how_to_reset(lesson: str) -> str:
    """The subject of a sentence."""
    return "“Start afresh” on the start page" if IN_BROWSER else f"`failuremap reset {lesson}`"
