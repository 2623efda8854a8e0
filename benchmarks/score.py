"""The speed of `failuremap score` against a fresh `failuremap check` for each answer.

python benchmarks/score.py
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click

from failuremap.course.index import course
from failuremap.judge.mutants import reference_mutants
from failuremap.records.exporting import records_of
from failuremap.records.format import as_line
from failuremap.records.standalone import obstacle


def run(*arguments: object) -> tuple[float, list[str]]:
    """The seconds that a command takes, and the status of each answer."""
    command = [sys.executable, "-m", "failuremap", *map(str, arguments), "--json"]
    started = time.perf_counter()
    output = subprocess.run(command, capture_output=True).stdout
    seconds = time.perf_counter() - started
    return seconds, [json.loads(line)["status"] for line in output.splitlines()]


@click.command(help=__doc__)
@click.option("--records", default=10, show_default=True, help="How many of the course to use.")
@click.option("--answers", default=20, show_default=True, help="How many for each record.")
@click.option("--baseline", default=21, show_default=True, help="How many to check in turn.")
def main(records: int, answers: int, baseline: int) -> None:
    by_contract = {f.contract.folder: f for f in course() if not obstacle(f)}
    with tempfile.TemporaryDirectory() as scratch:
        folder, lines = Path(scratch, "records"), []
        folder.mkdir()
        for family in list(by_contract.values())[:records]:
            record = records_of(family)[0]
            (folder / f"{record['id']}.json").write_text(as_line(record), encoding="utf-8")
            # Half are right and half are mutants, and no two have the same text.
            mutants = reference_mutants(family)
            for n in range(answers):
                code = family.programs["fixed"] if n % 2 else mutants[n % len(mutants)].program.text
                lines.append({"id": record["id"], "answer": f"{code}\nSAMPLE = {n}\n"})
        path = Path(scratch, "answers.jsonl")
        path.write_text("".join(map(as_line, lines)), encoding="utf-8")
        seconds, statuses = run("score", folder, path)
        fast, slow = seconds / len(lines), 0.0
        for at in (n * len(lines) // baseline for n in range(baseline)):
            path.write_text(lines[at]["answer"], encoding="utf-8")
            seconds, checked = run("check", folder / f"{lines[at]['id']}.json", path)
            if not checked or checked != statuses[at : at + 1]:
                raise click.ClickException(f"check and score disagree on answer {at + 1}.")
            slow += seconds / baseline
    click.echo(f"check for each answer: {1 / slow:.1f} answers/s, over {baseline}")
    click.echo(f"score: {1 / fast:.1f} answers/s, over {len(lines)}, start-up included")
    click.echo(f"ratio: {slow / fast:.1f} (the target is 5, on two cores)")


if __name__ == "__main__":
    main()
