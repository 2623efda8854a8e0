"""The speed of `failuremap verify` against a fresh `python -I` per script, and its memory.

python benchmarks/records.py            the ratio
python benchmarks/records.py --memory   also the peak memory at 10,000 and 100,000 records
"""

import gzip
import json
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import click
import psutil
from baseline import bare_python

from failuremap.records.format import as_line, record_hash, source_hash

SCRIPT = '''"""A synthetic record."""
import json

N = 1
observations = []
def solve(x):
    words = x.lower().replace(',', ' ').split()
    UNITS = {{'kilo': 'k', 'mega': 'M', 'giga': 'G', 'milli': 'm', 'micro': 'u', 'nano': 'n'}}
    out, i = [], 0
    while i < len(words):
        word = words[i]
        if word in UNITS and i + 1 < len(words):
            out.append(UNITS[word] + words[i + 1][0])
            i += 2
        elif word.isdigit():
            out.append({number})
            i += 1
        else:
            out.append(word)
            i += 1
    return ' '.join(out)
def check(label, actual, expected):
    observations.append(
        {{"check": label, "actual": actual, "expected": expected, "passed": actual == expected}}
    )
fixtures = {fixtures!r}
for label, arg, expected in fixtures[N - 1]:
    check(label, solve(arg), expected)
passed = all(x["passed"] for x in observations)
print(json.dumps({{"observations": observations, "passed": passed}}, ensure_ascii=False))
raise SystemExit(0 if passed else 1)
'''
# How each program writes a number, as code and as the same rule here.
NUMBER = {
    "broken": ("word", lambda word: word),
    "attempt": ("word[1:]", lambda word: word[1:]),
    "fixed": ("word.lstrip('0')", lambda word: word.lstrip("0")),
}


def synthetic_record(index: int) -> dict[str, Any]:
    """About 20 KB, like a published record, and with scripts that no other record has."""
    rng = random.Random(index)
    numbers = [["0" * (n % 3) + str(rng.randrange(1, 10**6)) for n in range(9)] for _ in range(5)]
    fixtures = [
        [
            [f"measurement {n} of lot {index}", f"{word}, kilo grams net", f"{int(word)} kg net"]
            for n, word in enumerate(variant)
        ]
        for variant in numbers
    ]
    record: dict[str, Any] = {"implementations": {}, "verification": {}}
    for role, (code, rule) in NUMBER.items():
        source = SCRIPT.format(number=code, fixtures=fixtures)
        rows = []
        for word, (label, _, expected) in zip(numbers[0], fixtures[0], strict=True):
            actual = f"{rule(word)} kg net"
            rows.append(
                {
                    "check": label,
                    "actual": actual,
                    "expected": expected,
                    "passed": actual == expected,
                }
            )
        passed = all(row["passed"] for row in rows)
        record["implementations"][role] = {"source": source, "sha256": source_hash(source)}
        record["verification"][role] = {
            "exit_code": 0 if passed else 1,
            "stdout": json.dumps({"observations": rows, "passed": passed}) + "\n",
            "stderr": "",
            "passed": passed,
            "observations": rows,
        }
    record |= {"id": f"BENCH-{index}", "family": f"judge-{index}", "variant": 1, "checks": 9}
    record |= {"evaluation_group": f"group-{index // 4}", "verified": True}
    return record | {"sha256": record_hash(record)}


def corpus(count: int) -> Iterator[dict[str, Any]]:
    return map(synthetic_record, range(count))


def run_verify(path: Path, *, watch_memory: bool = False) -> tuple[float, int]:
    """Seconds for the whole command, and the peak resident memory of it and its runners."""
    started, peak = time.perf_counter(), 0
    process = psutil.Popen([sys.executable, "-m", "failuremap", "verify", str(path)])
    while watch_memory and process.poll() is None:
        total = 0
        for member in (process, *process.children()):
            with suppress(psutil.Error):
                total += member.memory_info().rss
        peak = max(peak, total)
        time.sleep(0.25)
    if process.wait():
        raise click.ClickException("The synthetic records did not verify.")
    return time.perf_counter() - started, peak


def fresh_python_seconds(count: int, folder: Path) -> float:
    """The time to run every script of `count` records in turn. Writing them is not counted."""
    seconds, script, python = 0.0, folder / "script.py", bare_python(folder)
    for record in corpus(count):
        for role, implementation in record["implementations"].items():
            script.write_text(implementation["source"], encoding="utf-8")
            started = time.perf_counter()
            run = subprocess.run([python, "-I", script], capture_output=True, text=True)
            seconds += time.perf_counter() - started
            if run.stdout != record["verification"][role]["stdout"]:
                raise click.ClickException(f"{record['id']} prints something else on plain Python.")
    return seconds


@click.command(help=__doc__)
@click.option("--records", default=3_000, show_default=True, help="How many to verify.")
@click.option("--baseline", default=200, show_default=True, help="How many to run in turn.")
@click.option("--memory", is_flag=True, help="Also measure memory, which takes many minutes.")
def main(records: int, baseline: int, memory: bool) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "records.jsonl")
        with path.open("w", encoding="utf-8") as file:
            file.writelines(map(as_line, corpus(records)))
        # Before and after, so that a machine whose speed drifts favours neither side.
        before = fresh_python_seconds(baseline // 2, Path(scratch))
        fast = records / run_verify(path)[0]
        slow = baseline / (before + fresh_python_seconds(baseline - baseline // 2, Path(scratch)))
        click.echo(f"{path.stat().st_size / records / 1000:.0f} KB a record")
        click.echo(f"python -I in turn: {slow:.1f} records/s, over {baseline:,} records")
        click.echo(f"failuremap verify: {fast:.1f} records/s, over {records:,}, start-up included")
        click.echo(f"ratio: {fast / slow:.1f} (the target is 10, on two cores)")
        for count in (10_000, 100_000) if memory else ():
            with gzip.open(path, "wt", encoding="utf-8", compresslevel=1) as packed:
                packed.writelines(map(as_line, corpus(count)))
            seconds, peak = run_verify(path, watch_memory=True)
            click.echo(f"{count:,} records: peak {peak / 2**20:.0f} MB, {seconds:.0f} s")


if __name__ == "__main__":
    main()
