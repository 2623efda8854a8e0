"""Running another program, which inherits the child's limits."""

import os
from typing import Any

from failuremap.runner.child.streams import Streams
from failuremap.runner.child.wire import Channel


def run_command(job: dict[str, Any], channel: Channel, streams: Streams) -> None:
    from subprocess import PIPE, STDOUT, Popen

    streams.strict = True
    folder, environment = job["folder"], job["environment"]
    with Popen(job["command"], cwd=folder, env=environment, stdout=PIPE, stderr=STDOUT) as process:
        assert process.stdout
        while chunk := os.read(process.stdout.fileno(), 65_536):
            streams.write(1, chunk)
    channel.send("Exited", process.returncode)
