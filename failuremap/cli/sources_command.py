from pathlib import Path

import click

from failuremap.cli.options import FOLDER
from failuremap.cli.output import say
from failuremap.core.errors import InputError
from failuremap.core.files import write_bytes_whole
from failuremap.workbook.folder import resolve_one


@click.command("sources")
@click.argument("lesson")
@click.option(
    "-o", "--output", metavar="DIR", type=FOLDER, required=True, help="Where to write them."
)
def command(lesson: str, output: Path) -> None:
    """Write a lesson's code as DIR/broken, DIR/fixed and any DIR/attempt.

    That shows the answer. `failuremap check LESSON` accepts each of these folders.
    A file that is there already, with other content, is never replaced.
    """
    family = resolve_one(lesson)
    versions, files = family.versions, dict[Path, bytes]()
    for role, program in versions.items():
        encoded = {name: text.encode("utf-8") for name, text in program.files.items()}
        files |= {
            output / role / n: data for n, data in {**family.contract.assets, **encoded}.items()
        }
    for path, data in files.items():
        if path.exists() and not (path.is_file() and path.read_bytes() == data):
            raise InputError(f"{path} is already there and may hold work. Choose another -o.")
    for path, data in files.items():
        write_bytes_whole(path, data)
    say(f"Wrote {', '.join(f'{role}/' for role in versions)} in {output}.")
