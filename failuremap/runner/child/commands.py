"""Running another program, which inherits the child's limits and its sandbox."""

import os
from typing import Any

from failuremap.runner.child.streams import Streams
from failuremap.runner.child.wire import Channel


def run_command(job: dict[str, Any], channel: Channel, streams: Streams) -> None:
    """It runs in a folder of its own, which is unpacked from the job."""
    import io
    import zipfile
    from subprocess import PIPE, STDOUT, Popen

    folder = os.path.abspath("program")
    zipfile.ZipFile(io.BytesIO(job["archive"])).extractall(folder)
    environment = os.environ | job["environment"]
    streams.strict = True
    with Popen(job["command"], cwd=folder, env=environment, stdout=PIPE, stderr=STDOUT) as process:
        assert process.stdout
        printed = process.stdout.read(job["output"] + 1)
        if len(printed) <= job["output"]:
            printed = printed.replace(os.fsencode(folder + os.sep), b"")
        streams.write(1, printed)
    channel.send("Exited", process.returncode)
