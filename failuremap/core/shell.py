"""Commands for people to paste into a terminal."""

import re
import shlex
import sys


def quoted(*words: str) -> str:
    return for_windows(*words) if sys.platform == "win32" else shlex.join(words)


def for_windows(*words: str) -> str:
    """For PowerShell, which JupyterLab's terminal opens. Where it can, it suits cmd as well."""
    command = " ".join(map(_word_for_windows, words))
    return f"& {command}" if command[0] in "\"'" else command  # Or PowerShell only prints it.


def _word_for_windows(word: str) -> str:
    if re.fullmatch(r"[\w\\/:.=+-]+", word):
        return word
    if re.search('[$`"“”„]', word):
        return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"
    return f'"{word}"'


def python_command(*arguments: str) -> str:
    """With this Python's full path: after `python run.py`, nothing of ours is on the PATH."""
    return quoted(sys.executable, *arguments)
