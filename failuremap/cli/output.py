"""What the commands share: safe lines of output, and going on after a bad record."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from failuremap.records.format import Record
from failuremap.records.reading import Unreadable, read_records


def escaped(line: str) -> str:
    """Control characters in users' text must not reach the terminal as commands."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in line)


def say(text: str, *, err: bool = False) -> None:
    click.echo(escaped(text), file=sys.stderr if err else sys.stdout)


class Problems:
    """Tells each problem at once, and remembers that the command must exit with 2."""

    def __init__(self) -> None:
        self.count = 0

    def tell(self, problem: object) -> None:
        self.count += 1
        say(f"Error: {problem}", err=True)

    def readable(self, paths: Iterable[Path]) -> Iterator[Record]:
        for entry in read_records(paths):
            if isinstance(entry, Unreadable):
                self.tell(entry)
            else:
                yield entry.record
