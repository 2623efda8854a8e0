from contextlib import ExitStack, suppress
from pathlib import Path

import click

from failuremap.browser.lessons import why_not_in_browser
from failuremap.browser.site.build import build_site
from failuremap.browser.site.contents import selection_from
from failuremap.browser.site.serve import LOOPBACK, server_for
from failuremap.cli.options import EXISTING_FOLDER, FOLDER
from failuremap.cli.output import say
from failuremap.core.text import counted


@click.command("site")
@click.argument("workshop", metavar="[WORKSHOP]", type=EXISTING_FOLDER, required=False)
@click.option(
    "-o",
    "--output",
    metavar="DIR",
    type=FOLDER,
    default="site",
    show_default=True,
    help="Where to write it. An earlier site there is replaced.",
)
@click.option("--serve", is_flag=True, help="Then serve it to this machine alone, until Ctrl-C.")
@click.option(
    "--port",
    metavar="N",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="The port for --serve; 0 is any free one.",
)
def command(workshop: Path | None, output: Path, serve: bool, port: int) -> None:
    """Write a static site on which the workbook runs in a browser, with nothing installed.

    WORKSHOP is a folder that `failuremap workshop` wrote, or a workbook. Only its lessons and
    settings are used. Without it, the site has the whole course.
    """
    selection = selection_from(workshop)
    with ExitStack() as stack:
        # A port that is in use should not come to light only after the build.
        server = stack.enter_context(server_for(output, port)) if serve else None
        build_site(output, selection, say)
        for family in selection.families:
            if reason := why_not_in_browser(family):
                say(f"Note: {family.id} will ask for a local install. {reason}")
        lessons = counted(len(selection.families), "lesson")
        say(f"The site is in {output}, with {lessons}. Copy it to any file host that has HTTPS.")
        if server:
            say(f"Open http://{LOOPBACK}:{server.server_port}/ for a look. Ctrl-C ends this.")
            with suppress(KeyboardInterrupt):
                server.serve_forever()
