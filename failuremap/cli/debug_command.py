import atexit
import os
import sys
from pathlib import Path

import click

from failuremap.core.errors import InputError
from failuremap.core.outputs import check_outputs
from failuremap.core.shell import quoted
from failuremap.debugger.script import flush_streams, run_as_main
from failuremap.debugger.sentences import as_code
from failuremap.debugger.session import Session
from failuremap.debugger.viewer.page import caution, save_page


@click.command("debug", context_settings={"allow_interspersed_args": False})
@click.option(
    "-o",
    "--output",
    metavar="FILE.html",
    default="recording.html",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="The page to write: recording.html, unless you name another.",
)
@click.option("--follow", metavar="PACKAGE", multiple=True, help="Step into this package too.")
@click.option("--start", metavar="FUNCTION", default="", help="Begin when this is first called.")
@click.option("--no-mask", is_flag=True, help="Show passwords and the environment's values.")
@click.option("-m", "is_module", is_flag=True, help="Run a module, as `python -m` does.")
@click.argument("target", metavar="(SCRIPT | -m MODULE)")
@click.argument("args", nargs=-1, type=click.UNPROCESSED)
def command(
    output: Path,
    follow: tuple[str, ...],
    start: str,
    no_mask: bool,
    is_module: bool,
    target: str,
    args: tuple[str, ...],
) -> None:
    """Run a program as Python would, and write a page that steps through it both ways.

    The output and the exit code are the program's. Options go before the program's name.
    """
    if not is_module and not Path(target).exists():
        raise InputError(f"There is no script {target}. For a module, write -m before its name.")
    if output.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"The page's name must end in .html, and {output} does not.")
    page, process = output.absolute(), os.getpid()
    check_outputs([output])
    session = Session(follow, start, "--follow {}")
    encoding, our_modules = sys.stderr.encoding, dict(sys.modules)
    del our_modules["__main__"]
    title = as_code(quoted("python", *["-m"] * is_module, target, *args))

    @atexit.register  # It runs last: after the program's threads, and its own exit handlers.
    def finish() -> None:
        if os.getpid() != process:
            return
        session.__exit__()
        flush_streams()
        sys.modules.update(our_modules)
        told = save_page(page, session.run(title, "ran to its end"), mask=not no_mask)
        with open(2, "w", encoding=encoding, errors="backslashreplace", closefd=False) as stderr:
            # The program may have replaced or closed `sys.stderr`.
            print(told, caution(not no_mask), sep="\n", file=stderr)

    raise SystemExit(run_as_main(session, target, args, is_module=is_module))
