from pathlib import Path

import click

from failuremap.cli.options import FOLDER
from failuremap.cli.output import say
from failuremap.core.errors import InputError
from failuremap.core.files import write_whole
from failuremap.workbook.folder import resolve_one


@click.command("sources")
@click.argument("lesson")
@click.option(
    "-o", "--output", metavar="DIR", type=FOLDER, required=True, help="Where to write them."
)
def command(lesson: str, output: Path) -> None:
    """Write a lesson's code as DIR/broken, DIR/attempt and DIR/fixed.

    That shows the answer. `failuremap check LESSON` accepts each of the three folders.
    A file that is there already, with other content, is never replaced.
    """
    versions = resolve_one(lesson).versions
    files = {
        output / role / name: text
        for role, program in versions.items()
        for name, text in program.files.items()
    }
    for path, text in files.items():
        if path.exists() and not (path.is_file() and path.read_bytes() == text.encode("utf-8")):
            raise InputError(f"{path} is already there and may hold work. Choose another -o.")
    for path, text in files.items():
        write_whole(path, text)
    say(f"Wrote {', '.join(f'{role}/' for role in versions)} in {output}.")
