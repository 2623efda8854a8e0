"""Where Windows has rules of its own. Those that can be tried on any system are."""

import os
import stat
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from failuremap.core import files
from failuremap.core.shell import for_windows


@pytest.mark.parametrize(
    ("words", "command"),
    [
        ([r"C:\José\python.exe", "-m", "pytest"], r"C:\José\python.exe -m pytest"),
        ([r"C:\Jo Doe\python.exe", "a b"], r'& "C:\Jo Doe\python.exe" "a b"'),
        (["py", "R&D", "O'Neil", "(1)", "a,b", ""], """py "R&D" "O'Neil" "(1)" "a,b" \"\""""),
        (["py", "$it's"], "py '$it''s'"),
    ],
)
def test_a_command_is_quoted_for_powershell(words, command):
    assert for_windows(*words) == command


def test_a_file_is_replaced_once_its_reader_lets_go(tmp_path):
    path = tmp_path / "notebook"
    path.write_bytes(b"old")
    closing = threading.Timer(0.1, path.open("rb").close)
    closing.start()
    files.write_whole(path, "new")
    closing.join()
    assert path.read_bytes() == b"new"


def test_a_read_only_file_is_replaced(tmp_path):
    path = tmp_path / "notebook"
    path.write_bytes(b"old")
    path.chmod(stat.S_IREAD)
    files.write_whole(path, "new")
    assert path.read_bytes() == b"new"


@pytest.mark.parametrize(("refusals", "content"), [(2, b"new"), (99, b"old")])
def test_waiting_for_a_reader_ends_and_loses_nothing(tmp_path, monkeypatch, refusals, content):
    path, replace, pauses = tmp_path / "notebook", Path.replace, []
    path.write_bytes(b"old")

    def refuse_at_first(source, target):
        if len(pauses) < refusals:
            raise PermissionError
        replace(source, target)

    monkeypatch.setattr(files, "_OPEN_FILES_STAY_PUT", True)
    monkeypatch.setattr(Path, "replace", refuse_at_first)
    monkeypatch.setattr(files.time, "sleep", pauses.append)
    try:
        files.write_whole(path, "new")
    except PermissionError:
        assert content == b"old"
    assert [one.read_bytes() for one in tmp_path.iterdir()] == [content]
    assert sum(pauses) < 3


def test_any_character_can_be_printed_to_a_stream_that_colorama_has_wrapped():
    program = (
        "import sys, types; from failuremap.cli import main\n"
        "sys.stdout = types.SimpleNamespace(write=sys.stdout.write, flush=sys.stdout.flush)\n"
        "main(['list'], standalone_mode=False); print('\\u010d')"
    )
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    printed = subprocess.check_output([sys.executable, "-c", program], env=environment)
    assert printed.split()[-1] == rb"\u010d"


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows has drives")
def test_jupyter_may_be_given_a_root_on_another_drive(tmp_path):
    from failuremap.notebook.lab import flags_for

    assert "--LabApp.default_url=/lab/tree/" in flags_for(tmp_path, [r"--notebook-dir=Q:\class"])
