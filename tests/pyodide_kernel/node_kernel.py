"""The site's Python under Node, which costs far less than a browser."""

import json
import re
import subprocess
from contextlib import contextmanager
from pathlib import Path
from threading import Timer

import failuremap.browser
from failuremap.browser.site.tools import node_program

_ON_DEMAND = next(Path(failuremap.browser.__file__).parent.rglob("on_demand.py"))
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_PATIENCE_SECONDS = 600


class NodeKernel:
    def __init__(self, process, folder):
        self._process, self.folder = process, folder

    def attempt(self, code, answers=(), **metadata):
        """What the cell showed, and its traceback."""
        request = {"code": code, "answers": list(answers), "metadata": metadata}
        print(json.dumps(request), file=self._process.stdin, flush=True)
        hung = Timer(_PATIENCE_SECONDS, self._process.kill)
        hung.start()
        try:
            line = self._process.stdout.readline()
        finally:
            hung.cancel()
        assert line, f"The kernel died or hung on: {code}"
        reply = json.loads(line)
        return _COLOUR.sub("", reply["shown"]), _COLOUR.sub("", reply["error"])

    def run(self, code, answers=(), **metadata):
        shown, error = self.attempt(code, answers, **metadata)
        assert not error, error
        return shown

    def call(self, function, *args):
        """Call a function of `probes.py` there. Arguments and result travel as JSON."""
        call = f"{function.__name__}(*json.loads({json.dumps(args)!r}))"
        return json.loads(self.run(f"import json, probes; print(json.dumps(probes.{call}))"))


@contextmanager
def node_kernel(runtime, folder):
    script = Path(__file__).with_name("kernel.mjs")
    command = [node_program("node"), script, runtime, _ON_DEMAND, folder]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, encoding="utf-8", **pipes) as process:
        try:
            yield NodeKernel(process, folder)
        finally:
            process.kill()
