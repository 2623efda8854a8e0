"""Set failuremap up in .venv if need be, then use it. Needs nothing but Python 3.11 or newer.

python run.py start [DIR]   open the workbook (any other failuremap command works too)
python run.py site [FLAGS]  build the workbook as a static site, which runs in a browser
python run.py test [FLAGS]  fetch the lessons' wheels, run the tests, and nbval on every notebook
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    """Do nothing if this checkout is installed already, so that later starts work offline."""
    recipe = (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT) + extras.encode()
    stamp = ENVIRONMENT / f"installed-{hashlib.sha256(recipe).hexdigest()[:16]}"
    if stamp.exists() and PYTHON.exists():
        return
    print(f"Installing into {ENVIRONMENT}. This takes a minute or two, once.", flush=True)
    pip = [str(PYTHON), "-m", "pip"]
    if not PYTHON.exists() or subprocess.call([*pip, "--version"], stdout=subprocess.DEVNULL):
        try:
            venv.create(ENVIRONMENT, with_pip=True, clear=True, symlinks=os.name != "nt")
        except (OSError, subprocess.CalledProcessError, SystemExit):
            sys.exit("Could not make .venv. On Debian and Ubuntu, install python3-venv first.")
    if subprocess.call([*pip, "install", "--quiet", "--editable", f".{extras}"], cwd=ROOT):
        sys.exit("The installation failed; pip's message is above. Mend that and run this again.")
    stamp.touch()


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"failuremap needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        install("[test]")
        os.chdir(ROOT)
        if subprocess.call([str(PYTHON), "-P", "-m", "failuremap", "fetch"]):
            print("The tests of the lessons on real libraries will fail without their wheels.")
        command = [str(PYTHON), "-m", "pytest", "-n", "auto", "--dist", "loadscope", *arguments[1:]]
    else:
        install("[site]" if arguments[:1] == ["site"] else "")
        command = [str(PYTHON), "-P", "-m", "failuremap", *(arguments or ["start"])]
    if os.name != "nt":
        os.execv(PYTHON, command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
