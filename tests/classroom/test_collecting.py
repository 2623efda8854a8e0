import json
import os
import zipfile
from random import Random

import pytest

from failuremap.classroom import tree
from failuremap.classroom.hand_ins import collecting
from failuremap.classroom.hand_ins.notebooks import read_notebook
from failuremap.core.zips import Unreadable
from tests.classroom.handing_in import as_bytes, graded, notebook, put, put_zip, snapshot
from tests.classroom.pantry import SHORT, files_of
from tests.support import RURAL, cli


def test_zips_and_folders_are_read_alike_and_leftovers_are_skipped(tmp_path):
    members = {
        "work/deep/č”🙂.IPYNB": notebook("attempt"),
        "work/.ipynb_checkpoints/n-checkpoint.ipynb": notebook("fixed"),
        "work/backups/n.ipynb": notebook("fixed"),
        "__MACOSX/work/n.ipynb": b"\0",
        "work/._n.ipynb": b"\0",
        "work/00-start.ipynb": b"",
        "work/Untitled.ipynb": {"cells": []},
    }
    put_zip(tmp_path / "zipped.ZIP", members)
    put_zip(tmp_path / "windows.zip", {k.replace("/", "\\"): v for k, v in members.items()})
    put_zip(tmp_path / "nested" / "upload.zip", members)
    for name, content in members.items():
        put(tmp_path / "č”🙂" / name, content)
    put(tmp_path / "marks.csv", b"")
    before = snapshot(tmp_path)
    found = graded(tmp_path)
    assert found.keys() == {(name, RURAL) for name in ("zipped", "windows", "nested", "č”🙂")}
    assert all(line["resembles"] == "attempt" for line in found.values())
    assert snapshot(tmp_path) == before


def test_a_folder_beside_its_zip_is_one_learner_and_nothing_is_extracted(tmp_path):
    put_zip(tmp_path / "in" / "a.zip", {"../n.ipynb": notebook("fixed")})
    put(tmp_path / "in" / "a" / "n.ipynb", notebook())
    before = snapshot(tmp_path)
    assert [line["passed"] for line in graded(tmp_path / "in").values()] == [True]
    assert snapshot(tmp_path) == before


def test_each_problem_is_named_and_costs_no_one_else(tmp_path, monkeypatch):
    good = as_bytes(notebook("fixed"))
    monkeypatch.setattr(collecting, "LARGEST_FILE", 50_000)
    monkeypatch.setattr(tree, "LARGEST_INNER_ZIP", 80_000)
    monkeypatch.setattr(collecting, "LARGEST_HAND_IN", 100_000)
    monkeypatch.setattr(collecting, "MOST_ENTRIES", 20)
    newer, nameless = notebook("fixed"), notebook("fixed")
    newer["metadata"]["failuremap"]["format"] = 99
    for holder in (nameless, *nameless["cells"]):
        holder["metadata"] = {}
    del nameless["cells"][1]
    put(tmp_path / "torn" / "good.ipynb", good)
    put(tmp_path / "torn" / "n.ipynb", good[:200])
    put(tmp_path / "newer" / "n.ipynb", newer)
    put(tmp_path / "nameless" / "n.ipynb", nameless)
    put(tmp_path / "huge" / "n.ipynb", b" " * 50_001)
    put(tmp_path / "empty" / "notes.txt", b"")
    put(tmp_path / "fake.zip", b"no zip")
    put(tmp_path / "other.7z", b"")
    put_zip(tmp_path / "heavy.zip", {"x.zip": Random(0).randbytes(90_000)})
    put_zip(tmp_path / "bomb.zip", {"n.ipynb": b" " * 200_000})
    put_zip(tmp_path / "many.zip", {str(number): b"" for number in range(21)})
    put_zip(tmp_path / "doll.zip", {"inner.zip": b""})
    put_zip(tmp_path / "lzma.zip", {"n.ipynb": good}, zipfile.ZIP_LZMA)
    rotten = put_zip(tmp_path / "rotten.zip", {"n.ipynb": good}, zipfile.ZIP_STORED)
    put(rotten, rotten.read_bytes().replace(b"def solve", b"def salve"))
    for number in range(21):
        put(tmp_path / "crowded" / str(number), b"")
        put(tmp_path / "wordy" / f"{number % 3}.ipynb", b'{"cells": []}'.ljust(40_000))
    expected = {
        "torn": "torn/n.ipynb is damaged",
        "newer": "newer/n.ipynb was made by a newer",
        "nameless": "nameless/n.ipynb holds a repair, but",
        "huge": "huge/n.ipynb is over",
        "empty": "no notebook",
        "fake": "fake.zip is damaged",
        "other": "other.7z is an archive, but not a zip",
        "heavy": "heavy.zip/x.zip is over",
        "bomb": "bomb.zip/n.ipynb is over",
        "many": "many.zip holds over 20 files",
        "doll": "doll.zip/inner.zip is damaged",
        "lzma": "lzma.zip/n.ipynb is packed",
        "rotten": "rotten.zip/n.ipynb is damaged inside",
        "crowded": "crowded holds over 20 files",
        "wordy": "MB of notebooks",
    }
    found = graded(tmp_path)
    assert found.pop(("torn", RURAL))["passed"]
    assert found.keys() == {(learner, None) for learner in expected}
    for learner, told in expected.items():
        assert told in found[learner, None]["reason"]


@pytest.mark.skipif(os.name == "nt", reason="needs links and named pipes")
def test_links_out_are_not_followed_and_a_pipe_does_not_hang(tmp_path):
    solved = put(tmp_path / "a" / "n.ipynb", notebook("fixed"))
    (tmp_path / "b").mkdir()
    (tmp_path / "b" / "n.ipynb").symlink_to(solved)
    (tmp_path / "b" / "theirs").symlink_to(solved.parent)
    (tmp_path / "a" / "loop").symlink_to(solved.parent)
    os.mkfifo(tmp_path / "b" / "pipe.ipynb")
    found = graded(tmp_path)
    assert found.keys() == {("a", RURAL), ("b", None)}
    assert "Found" not in found["a", RURAL]["reason"]
    for told in ("b/n.ipynb is a link", "b/theirs is a link", "b/pipe.ipynb is not an ordinary"):
        assert told in found["b", None]["reason"]


def test_names_cannot_command_the_terminal(tmp_path):
    put_zip(tmp_path / "a.zip", {"\x1b]0;x\x07.ipynb": b"{"})
    assert "\\x1b]0;x\\x07.ipynb is damaged" in cli("grade", tmp_path).output


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_notebook_saved_on_windows_reads_the_same(encoding):
    windows = json.dumps(notebook("č = 1\r\nx = 2"), ensure_ascii=False, indent=1)
    expected = read_notebook(as_bytes(notebook("č = 1\nx = 2")))
    assert read_notebook(windows.replace("\n", "\r\n").encode(encoding)) == expected


def test_any_shape_of_json_is_read_or_refused():
    rng, fates = Random(0), set()
    for _ in range(500):
        holder = {"top": notebook("fixed")}
        parent, key = holder, "top"
        while isinstance(parent[key], dict | list) and parent[key] and rng.random() < 0.8:
            parent = parent[key]
            key = rng.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
        parent[key] = rng.choice([None, 7, "x", [], [[]], {}, {"lesson": []}])
        try:
            fates.add(read_notebook(as_bytes(holder["top"])).lesson)
        except Unreadable:
            fates.add("refused")
    assert fates >= {RURAL, "refused"}


def test_a_projects_files_count_once_towards_the_limit(tmp_path, monkeypatch, pantry):
    files = files_of(pantry, "fixed") | {f"{SHORT}/data/{n}/a.txt": b"" for n in range(30)}
    monkeypatch.setattr(collecting, "MOST_ENTRIES", len(files))
    put_zip(tmp_path / "a.zip", files)
    assert [line["passed"] for line in graded(tmp_path, "--lessons", pantry).values()] == [True]
