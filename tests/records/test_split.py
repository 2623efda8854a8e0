import errno
import json
import os
import random
import subprocess
import sys

import pytest

from failuremap.records.reading import files_at
from tests.records.making import write
from tests.support import ROOT, cli


def corpus(marker):
    """Forty groups of one to four families. One family is listed under two groups."""
    source = {"source": f"open({str(marker)!r}, 'w')"}
    scripts = dict.fromkeys(("broken", "attempt", "fixed"), source)
    places = [(f"g{g}", f"f{g}-{f}") for g in range(40) for f in range(g % 4 + 1)] * 5
    return [
        {"id": f"r{n}", "family": family, "evaluation_group": group, "implementations": scripts}
        for n, (group, family) in enumerate([*places, ("g1", "f0-0"), (None, "f2-0")])
    ]


def split(tmp_path, records, seed=1, fraction=0.25):
    source = write(tmp_path / "in.jsonl", *records)
    result = cli("split", source, "--test", fraction, "--seed", seed, "-o", tmp_path / "out")
    texts = [(tmp_path / "out" / f"{side}.jsonl").read_bytes() for side in ("train", "test")]
    return result, *([json.loads(line) for line in text.splitlines()] for text in texts)


@pytest.mark.parametrize("seed", range(8))
def test_nothing_is_separated_lost_or_run(tmp_path, seed):
    records = corpus(tmp_path / "ran")
    result, train, test = split(tmp_path, records, seed)
    for key in ("family", "evaluation_group"):
        assert not {one[key] for one in train} & {one[key] for one in test}
    assert sorted(train + test, key=lambda one: int(one["id"][1:])) == records
    assert abs(len(test) - len(records) / 4) <= 11
    assert f"test: {len(test)} records" in result.stdout
    assert not (tmp_path / "ran").exists()


def test_the_seed_decides_and_the_order_does_not(tmp_path):
    records = corpus(tmp_path / "ran")
    shuffled = random.Random(0).sample(records, len(records))
    assert split(tmp_path, records)[1:] == split(tmp_path, shuffled)[1:]
    assert split(tmp_path, records)[1:] != split(tmp_path, records, seed=2)[1:]


def test_a_tiny_fraction_still_gets_a_group(tmp_path):
    assert split(tmp_path, corpus("x"), fraction=0.0001)[2]


def test_one_group_cannot_be_split_and_that_is_said(tmp_path):
    result, train, test = split(tmp_path, corpus("x")[:1])
    assert (len(train), len(test)) == (1, 0)
    assert "One set is empty" in result.stderr


def test_a_bad_record_is_named_and_the_others_are_split(tmp_path):
    result, train, test = split(tmp_path, [{"id": "x"}, *corpus("x")])
    assert result.exit_code == 2
    assert "line 1: field family is missing" in result.stderr
    assert len(train + test) == len(corpus("x"))


def test_the_input_is_never_overwritten(tmp_path):
    source = write(tmp_path / "train.jsonl", *corpus("x"))
    before = source.read_bytes()
    result = cli("split", tmp_path, "--test", 0.5, "-o", tmp_path)
    assert (result.exit_code, source.read_bytes()) == (2, before)


def test_an_edited_set_is_kept(tmp_path):
    split(tmp_path, corpus("x"))
    write(tmp_path / "out" / "test.jsonl", {"mine": 1})
    before = contents(tmp_path / "out")
    result = split(tmp_path, corpus("x"), seed=2)[0]
    assert (result.exit_code, contents(tmp_path / "out")) == (2, before)
    assert "test.jsonl" in result.stderr


@pytest.mark.parametrize("fraction", ["0", "1", "20", "nan"])
def test_a_fraction_must_be_one(tmp_path, fraction):
    source = write(tmp_path / "in.jsonl", *corpus("x"))
    assert cli("split", source, "--test", fraction, "-o", tmp_path / "out").exit_code == 2


# Splits, and waits to be killed: at the last record read, or once a set is written.
STALLING = """
import os, sys
from pathlib import Path
from failuremap.records import splitting
from failuremap.records.reading import read_records

def stall(*_):
    print("stalled", flush=True)
    sys.stdin.read()

def records():
    yield from (entry.record for entry in read_records([Path(source)]))
    if moment == "reading":
        stall()

source, folder, moment = sys.argv[1:]
os.fsync = stall
splitting.write_split(records(), 0.5, 7, Path(folder))
"""


def contents(folder):
    return {path.name: path.is_file() and path.read_bytes() for path in folder.iterdir()}


def kill_a_split(tmp_path, moment):
    arguments = [tmp_path / "in.jsonl", tmp_path / "out", moment]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", STALLING, *arguments], cwd=ROOT, **pipes) as run:
        said = run.stdout.readline()
        run.kill()
    assert said.strip() == b"stalled"


@pytest.fixture
def earlier(tmp_path):
    split(tmp_path, corpus("x"))
    return contents(tmp_path / "out")


def test_a_kill_while_reading_leaves_only_the_earlier_split(tmp_path, earlier):
    kill_a_split(tmp_path, "reading")
    assert contents(tmp_path / "out") == earlier


def test_a_kill_while_writing_leaves_no_records_but_the_earlier_split(tmp_path, earlier):
    kill_a_split(tmp_path, "writing")
    assert contents(tmp_path / "out").items() >= earlier.items()
    assert [path.name for path in files_at(tmp_path / "out")] == ["test.jsonl", "train.jsonl"]


def test_a_full_disk_leaves_only_the_earlier_split(tmp_path, earlier, monkeypatch):
    def refuse(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", refuse)
    result = split(tmp_path, corpus("x"), seed=2)[0]
    assert (result.exit_code, contents(tmp_path / "out")) == (2, earlier)
    assert "No space left" in result.stderr


def test_the_sets_have_the_permissions_of_any_new_file(tmp_path, earlier):
    modes = {(tmp_path / name).stat().st_mode for name in ("in.jsonl", "out/train.jsonl")}
    assert len(modes) == 1
