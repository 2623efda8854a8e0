"""How `failuremap score` judges answers written blind, with their lessons exported as records.

python benchmarks/blind_records.py ANSWERS

ANSWERS is JSON Lines with `lesson`, `label` (right or wrong) and `answer`. The exit status is 1
if a goal is missed.
"""

import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import click

from failuremap.records.format import as_line

EXPECTED = {("right", "passed"), ("wrong", "differs"), ("wrong", "failed")}


def run(*arguments: object) -> bytes:
    return subprocess.check_output([sys.executable, "-m", "failuremap", *map(str, arguments)])


@click.command(help=__doc__)
@click.argument("file", metavar="ANSWERS", type=click.File(encoding="utf-8"))
def main(file: list[str]) -> None:
    answers = [json.loads(line) for line in file]
    with tempfile.TemporaryDirectory() as scratch:
        records, path = Path(scratch, "records"), Path(scratch, "answers.jsonl")
        run("export", *{answer["lesson"] for answer in answers}, "-o", records)
        lines = (as_line({**one, "id": f"workbook-{one['lesson']}-1"}) for one in answers)
        path.write_text("".join(lines), encoding="utf-8")
        rows = list(map(json.loads, run("score", records, path, "--json").splitlines()))
    judged, accepted, stopped = Counter[str](), Counter[str](), Counter[str]()
    for answer, row in zip(answers, rows, strict=True):
        label = answer["label"]
        judged[label] += 1
        accepted[label] += row["fixtures"]
        stopped[label] += row["fixtures"] and not row["passed"]
        if (label, row["status"]) not in EXPECTED:
            call = (row["counterexample"] or {}).get("call", "")
            click.echo(f"line {row['line']}, {answer['lesson']}: {label}, {row['status']} {call}")
    for label in ("wrong", "right"):
        click.echo(
            f"{label}: the fixtures accept {accepted[label]} of {judged[label]}, "
            f"and derived inputs stop {stopped[label]} of those"
        )
    is_met = stopped["wrong"] >= 0.9 * accepted["wrong"]
    raise SystemExit(0 if is_met and stopped["right"] <= 0.1 * accepted["right"] else 1)


if __name__ == "__main__":
    main()
