"""Set failuremap up in .venv if need be, then use it. Needs nothing but Python 3.11 or newer.

python run.py start [DIR]   open the workbook (any other failuremap command works too)
python run.py site [FLAGS]  build the workbook as a static site, which runs in a browser
python run.py test [FLAGS]  fetch the lessons' wheels, run the tests, and nbval on every notebook
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# The longest path that the installation makes inside .venv is one of JupyterLab's scripts.
LONGEST_INSIDE = 155
LONGEST_ON_WINDOWS = 259
MARGIN = 30  # For later releases of the packages, whose paths may be longer.
INTERRUPTED = 130


def install(extras: str) -> None:
    """Do nothing if this checkout is installed already, so that later starts work offline."""
    recipe = (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT) + extras.encode()
    stamp = ENVIRONMENT / f"installed-{hashlib.sha256(recipe).hexdigest()[:16]}"
    if stamp.exists() and PYTHON.exists():
        return
    if remedy := remedy_for_long_path(LONGEST_INSIDE):
        sys.exit(f"The installation would fail. {remedy}")
    print(f"Installing into {ENVIRONMENT}. This takes a minute or two, once.", flush=True)
    # pip would take a package that was cut off halfway for a whole one.
    unfinished = ENVIRONMENT / "unfinished"
    if unfinished.exists() or not PYTHON.exists() or pip("--version"):
        try:
            venv.create(ENVIRONMENT, with_pip=True, clear=True, symlinks=os.name != "nt")
        except (OSError, subprocess.CalledProcessError, SystemExit):
            sys.exit("Could not make .venv. On Debian and Ubuntu, install python3-venv first.")
        unfinished.touch()
    if pip("install", "--quiet", "--editable", f".{extras}"):
        remedy = remedy_for_long_path(LONGEST_INSIDE + MARGIN)
        advice = f"\nIf it speaks of a missing file or a long path: {remedy}" if remedy else ""
        sys.exit(
            "The installation failed; pip's message is above. Fix that and run this again." + advice
        )
    unfinished.unlink(missing_ok=True)
    point_at_checkout_in_ascii()
    # pip compiles the other packages, but not one that is installed in place.
    subprocess.call([str(PYTHON), "-P", "-m", "compileall", "-qq", str(ROOT / "failuremap")])
    stamp.touch()


def pip(*arguments: str) -> int:
    """Its errors are passed on, except for what Ctrl-C makes it say."""
    command, held = [str(PYTHON), "-m", "pip", *arguments], b""
    with subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    ) as process:
        try:
            for line in process.stderr:
                # On Windows, Ctrl-C can reach pip well before it reaches this process.
                if held or line.startswith(b"Traceback"):
                    held += line
                else:
                    pass_on(line)
            if b"KeyboardInterrupt" in held:
                raise KeyboardInterrupt
        except KeyboardInterrupt:
            leave_ctrl_c_to_the_child()
            process.communicate()
            raise
    pass_on(held)
    return process.returncode


def pass_on(errors: bytes) -> None:
    sys.stderr.buffer.write(errors)
    sys.stderr.flush()


def point_at_checkout_in_ascii() -> None:
    """pip notes its path in UTF-8, but before Python 3.13 Windows reads that in the code page."""
    if not str(ROOT).isascii():
        for note in ENVIRONMENT.glob("[Ll]ib/**/site-packages/_*failuremap.pth"):
            note.write_text(f"import sys; sys.path.append({str(ROOT)!a})\n", encoding="ascii")


def remedy_for_long_path(longest_inside: int) -> str:
    excess = len(str(ENVIRONMENT)) + 1 + longest_inside - LONGEST_ON_WINDOWS
    if excess <= 0 or not paths_are_limited():
        return ""
    return (
        f"Windows allows {LONGEST_ON_WINDOWS} characters in a path, and {ROOT} leaves too few for "
        f"the packages.\nMove this folder to a place whose path is at least {excess} characters "
        "shorter, such as C:\\failuremap. Or enable long paths: as an administrator, run\n"
        "  reg add HKLM\\SYSTEM\\CurrentControlSet\\Control\\FileSystem "
        "/v LongPathsEnabled /t REG_DWORD /d 1 /f\nThen run this again."
    )


def paths_are_limited() -> bool:
    if sys.platform != "win32":
        return False
    import winreg

    settings = r"SYSTEM\CurrentControlSet\Control\FileSystem"
    try:
        with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, settings) as key:
            return not winreg.QueryValueEx(key, "LongPathsEnabled")[0]
    except OSError:
        return True


def leave_ctrl_c_to_the_child() -> None:
    """It gets Ctrl-C too. If that raised here, `subprocess` would kill it as it tidies up."""
    signal.signal(signal.SIGINT, lambda *_: None)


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
    leave_ctrl_c_to_the_child()
    return subprocess.call(command)


def run() -> None:
    sys.stdout.reconfigure(errors="backslashreplace")  # Its encoding may lack the folder's letters.
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        print("\nStopped. Run this again to go on.", file=sys.stderr)
        sys.exit(INTERRUPTED)


if __name__ == "__main__":
    run()
