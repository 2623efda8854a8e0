"""What `!command` does in a browser, which has no shell."""

import re
import shlex
import sys
from pathlib import Path
from typing import Any

from failuremap.runner.testing import pytest_output

_PYTEST = re.compile(r"(?:cd (?P<folder>.+?) *&& *)?(?:\S*python[\d.]* +-m +)?pytest\b(?P<rest>.*)")
_NO_SHELL = "A browser has no shell. The one command that works here is !pytest."


def replace_shell(shell: Any) -> None:
    def system(command: str) -> None:
        found = _PYTEST.fullmatch(shell.var_expand(command, depth=1).strip())
        if not found:
            print(_NO_SHELL, file=sys.stderr)
        elif not (folder := Path(*shlex.split(found["folder"] or ".")).absolute()).is_dir():
            print(f"There is no folder {found['folder']}.", file=sys.stderr)
        else:
            print(pytest_output(folder, shlex.split(found["rest"])), end="")

    shell.system = system
