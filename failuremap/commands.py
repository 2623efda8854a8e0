"""Commands for people to paste into a terminal."""

import shlex
import subprocess
import sys


def quoted(*words: str) -> str:
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def python_command(*arguments: str) -> str:
    """With this Python's full path: after `python run.py`, nothing of ours is on the PATH."""
    return quoted(sys.executable, *arguments)
