import subprocess
import sys

from failuremap.core.scratch import scratch_folder

HOLDS = """
import pathlib, sys
from failuremap.core.scratch import scratch_folder
with scratch_folder(pathlib.Path(sys.argv[1])) as folder:
    (folder / "file").touch()
    print(folder.name, flush=True)
    input()
"""


def test_only_the_folders_of_dead_processes_are_removed(tmp_path):
    def holder():
        command = [sys.executable, "-c", HOLDS, tmp_path]
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    (tmp_path / ".failuremap-outputs").mkdir()
    with holder() as alive, holder() as killed:
        kept, abandoned = (one.stdout.readline().strip() for one in (alive, killed))
        killed.kill()
        killed.wait()
        assert (tmp_path / abandoned / "file").exists()
        with scratch_folder(tmp_path):
            pass
        assert {path.name for path in tmp_path.iterdir()} == {kept, ".failuremap-outputs"}
        alive.communicate("\n")
