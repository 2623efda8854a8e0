import socket
import sys
import tomllib

import pytest

from failuremap.browser.lessons import BROWSER_PACKAGES
from failuremap.browser.site import pins, tools
from failuremap.core.errors import InputError
from tests.support import ROOT, cli


def test_the_extra_the_advice_and_the_kernel_name_one_release():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    (kernel,) = (pin for pin in pins.EXTENSIONS if "kernel" in pin.project)
    assert project["optional-dependencies"]["site"] == [tools.JUPYTERLITE]
    assert tools.JUPYTERLITE.endswith(f"=={kernel.version}")


def test_what_lessons_may_need_is_pinned():
    assert set(BROWSER_PACKAGES) <= {pin.project for pin in pins.ON_DEMAND}


def test_a_missing_node_is_named_before_anything_is_written(tmp_path, monkeypatch):
    monkeypatch.setattr(tools, "find_spec", lambda name: object())
    monkeypatch.setenv("PATH", str(tmp_path))
    result = cli("site", "-o", tmp_path / "site")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "needs Node.js" in result.stderr
    assert not (tmp_path / "site").exists()


def test_a_runtime_that_is_not_the_pinned_one_is_thrown_away(tmp_path, monkeypatch):
    def other_package(command, folder, failure):
        (folder / f"pyodide-{pins.PYODIDE.version}.tgz").write_bytes(b"something else")

    monkeypatch.setenv("FAILUREMAP_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(tools, "node_program", str)
    monkeypatch.setattr(tools, "run", other_package)
    with pytest.raises(InputError, match="is not the pinned file"):
        pins.npm_files(pins.PYODIDE)
    assert not (tmp_path / "cache").exists()


def test_a_program_that_fails_is_quoted(tmp_path):
    with pytest.raises(InputError, match="No luck. It said:\n  out of paper"):
        tools.run([sys.executable, "-c", "raise SystemExit('out of paper')"], tmp_path, "No luck.")


def test_a_port_in_use_is_named_before_the_build(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cli("site", "-o", tmp_path, "--serve", "--port", taken.getsockname()[1])
    assert (result.exit_code, result.stdout) == (2, "")
    assert "Choose another with --port" in result.stderr
