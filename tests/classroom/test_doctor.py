import sys

import pytest

from failuremap.runner import job as runner
from tests.classroom.handing_in import put
from tests.support import cli

EXTENSION = "@jupyter-widgets/jupyterlab-manager"


def use_kernel(tmp_path, monkeypatch, argv, **environment):
    spec = {"argv": argv, "display_name": "Test", "language": "python", "env": environment}
    put(tmp_path / "data" / "kernels" / "python3" / "kernel.json", spec)
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "data"))


def test_a_sound_installation_is_ready():
    result = cli("doctor")
    assert result.exit_code == 0, result.output
    for subject in ("Python", "Kernel", "Widgets", "JupyterLab", "Runner"):
        assert f"ok   {subject}" in result.output


def test_each_fault_gets_its_own_remedy(tmp_path, monkeypatch):
    def forbidden(job):
        raise runner.RunnerUnavailable("forbidden")

    use_kernel(tmp_path, monkeypatch, [str(tmp_path / "removed-python"), "{connection_file}"])
    disabled = {"disabledExtensions": {EXTENSION: True}}
    put(tmp_path / "config" / "labconfig" / "page_config.json", disabled)
    monkeypatch.setenv("JUPYTER_CONFIG_DIR", str(tmp_path / "config"))
    monkeypatch.setattr(runner.runner(), "run", forbidden)
    result = cli("doctor")
    assert result.exit_code == 1
    for told in ("removed-python", "ipykernel install", f"enable {EXTENSION}", "FAIL Runner"):
        assert told in result.output


@pytest.mark.slow
@pytest.mark.parametrize(
    "missing, told", [("failuremap", "cannot import failuremap"), ("ipywidgets", "FAIL Widgets")]
)
def test_it_is_the_kernel_that_must_have_the_packages(tmp_path, monkeypatch, missing, told):
    put(tmp_path / "shadow" / f"{missing}.py", b"raise ImportError('not installed')")
    argv = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    use_kernel(tmp_path, monkeypatch, argv, PYTHONPATH=str(tmp_path / "shadow"))
    result = cli("doctor")
    assert result.exit_code == 1 and told in result.output
