import click

from failuremap.core.errors import InputError
from failuremap.core.files import write_whole
from failuremap.core.scratch import scratch_folder
from failuremap.course.index import CONTENT, course, find_family
from failuremap.notebook.install import build_course


@click.command("build")
@click.argument("lessons", metavar="[LESSON]...", nargs=-1)
@click.option("--check", is_flag=True, help="Change nothing; fail if a notebook is out of date.")
def command(lessons: tuple[str, ...], check: bool) -> None:
    """Build the checkout's notebooks/ from the content (for contributors).

    The default is every lesson. This replaces the notebooks there, edited or not.
    """
    checkout = CONTENT.parents[1]
    if not (checkout / "pyproject.toml").exists():
        raise InputError(
            "build works in a checkout of failuremap. For a workbook, use init; for lessons of "
            "your own, ci."
        )
    folder = checkout / "notebooks"
    chosen = [find_family(name, course()) for name in lessons] or course()
    with scratch_folder() as scratch:
        texts = build_course(scratch, course(), chosen)
    present = {path.name: path.read_text(encoding="utf-8") for path in folder.glob("*.ipynb")}
    stale = [name for name, text in texts.items() if present.get(name) != text]
    for name in stale:
        if not check:
            write_whole(folder / name, texts[name])
        click.echo(f"{name} is out of date: run failuremap build." if check else f"Built {name}.")
    strays = sorted(present.keys() - texts.keys() - {family.notebook for family in course()})
    for name in strays:
        click.echo(f"{name} belongs to no lesson: move or delete it.")
    click.echo(f"{len(texts) - len(stale)} of {len(texts)} notebooks were current.")
    raise SystemExit(1 if strays or (check and stale) else 0)
