"""Each job in this very process."""

import builtins
import marshal
import os
import sys
import tempfile
from contextlib import chdir, suppress
from typing import Any, NoReturn

from failuremap.execution.jobs import JOBS
from failuremap.execution.streams import Streams
from failuremap.execution.wire import Channel
from failuremap.model import Fault
from failuremap.runners.events import Stopped, decode
from failuremap.runners.runner import Job, Transcript


class _Halt(KeyboardInterrupt):
    """The job is over."""


class _Inbox(Channel):
    def __init__(self) -> None:
        self.transcript = Transcript()

    def send(self, *message: Any) -> None:
        if self.transcript.fault:
            raise _Halt
        event = decode(marshal.loads(marshal.dumps(message)))
        if isinstance(event, Stopped):
            self.transcript.fault = Fault(*event.fault)  # type: ignore[arg-type]
        else:
            self.transcript.events.append(event)

    def stop(self, kind: str, message: str) -> NoReturn:
        self.send("Stopped", (kind, message))
        raise _Halt


class InProcessRunner:
    def run(self, job: Job) -> Transcript:
        inbox = _Inbox()
        streams = Streams(inbox)
        tables: list[Any] = [vars(sys), vars(builtins), sys.modules, os.environ]
        saved = [dict(table) for table in tables]
        sys.path, sys.meta_path = sys.path[:], sys.meta_path[:]
        try:
            with tempfile.TemporaryDirectory() as folder, chdir(folder), suppress(_Halt):
                streams.install(job.limits.output)
                JOBS[job.kind](job.content, inbox, streams)
        finally:
            for table, before in zip(tables, saved, strict=True):
                table.update(before)
                for name in table.keys() - before.keys():
                    del table[name]
        return inbox.transcript

    def close(self) -> None:
        """Nothing is kept ready."""
