from pathlib import Path

import click

from failuremap.classroom.doctor import examine


@click.command("doctor")
def command() -> None:
    """Try out Python, a kernel, widgets and the runner, and say how to fix what fails."""
    healthy = True
    for finding in examine(Path.cwd()):
        click.echo(f"{'ok' if finding.ok else 'FAIL':<5}{finding.subject}: {finding.detail}")
        if not finding.ok:
            healthy = False
            click.echo(f"     Remedy: {finding.remedy}")
    click.echo("Ready for the lessons." if healthy else "Fix this, then run the doctor again.")
    raise SystemExit(0 if healthy else 1)
