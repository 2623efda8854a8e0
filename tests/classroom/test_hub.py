"""A real JupyterHub on loopback, with the configuration that the manual shows."""

import json
import os
import re
import secrets
import shutil
import time
import uuid
from contextlib import closing, suppress

import psutil
import pytest

from tests.browser.lab import free_port
from tests.classroom.handing_in import graded, program
from tests.support import CHESS, ROOT, RURAL, cli

pytestmark = [
    pytest.mark.hub,
    pytest.mark.skipif(
        not (shutil.which("jupyterhub") and shutil.which("configurable-http-proxy")),
        reason="JupyterHub and its proxy are not installed",
    ),
]

PASSWORD = secrets.token_hex(16)


@pytest.fixture
def hub(tmp_path):
    assert cli("workshop", RURAL, CHESS, "-o", tmp_path / "workshop").exit_code == 0
    manual = (ROOT / "docs" / "workshops.md").read_text(encoding="utf-8")
    (config,) = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    (tmp_path / "jupyterhub_config.py").write_text(config, encoding="utf-8")
    port = free_port()
    flags = [
        f"--JupyterHub.port={port}",
        f"--JupyterHub.hub_port={free_port()}",
        f"--ConfigurableHTTPProxy.api_url=http://127.0.0.1:{free_port()}",
        "--Spawner.args=['--allow-root']",
        "--Spawner.http_timeout=180",
    ]
    environment = os.environ | {"WORKSHOP_PASSWORD": PASSWORD}
    with (tmp_path / "hub.log").open("wb") as log:
        process = psutil.Popen(
            ["jupyterhub", *flags], cwd=tmp_path, env=environment, stdout=log, stderr=log
        )
    try:
        yield f"http://127.0.0.1:{port}"
    finally:
        with suppress(psutil.NoSuchProcess):
            started = [process, *process.children(recursive=True)]
            process.terminate()
            for survivor in psutil.wait_procs(started, timeout=30)[1]:
                survivor.kill()
        print((tmp_path / "hub.log").read_text(encoding="utf-8"))


class User:
    """Does through the hub what JupyterLab does in a browser."""

    def __init__(self, hub, name):
        import requests

        self.server, self.web = f"{hub}/user/{name}", requests.Session()
        self.web.trust_env = False
        self.wait_for(f"{hub}/hub/login", "password")
        form = {"username": name, "password": PASSWORD, "_xsrf": self.web.cookies["_xsrf"]}
        self.web.post(f"{hub}/hub/login", data=form, timeout=60).raise_for_status()
        page = self.wait_for(f"{hub}/hub/", "jupyter-config-data")
        assert page.url.startswith(f"{self.server}/lab/tree/00-start.ipynb")
        assert "@jupyter-widgets/jupyterlab-manager" in page.text
        self.authorization = "token " + re.search(r'"token": "(\w+)"', page.text)[1]

    def wait_for(self, url, text):
        deadline = time.monotonic() + 180
        while time.monotonic() < deadline:
            with suppress(OSError):
                if text in (page := self.web.get(url, timeout=60)).text:
                    return page
            time.sleep(0.5)
        pytest.fail(f"{url} never showed {text!r}.")

    def api(self, method, path, body=None):
        headers, url = {"Authorization": self.authorization}, f"{self.server}/api/{path}"
        response = self.web.request(method, url, json=body, headers=headers, timeout=120)
        response.raise_for_status()
        return response.json()

    def solve(self, lesson):
        """Edit the repair cell, run it, and save. Gives the verdict that appeared under it."""
        import websocket

        path = f"contents/{lesson}.ipynb"
        notebook = self.api("GET", path)["content"]
        cells = {cell["id"]: cell for cell in notebook["cells"]}
        cells["repair"]["source"] = program("fixed", lesson)
        kernel = self.api("POST", "kernels", {"name": "python3"})["id"]
        url = f"{self.server.replace('http', 'ws', 1)}/api/kernels/{kernel}/channels"
        header = {"Authorization": self.authorization}
        options = {"header": header, "timeout": 120, "http_no_proxy": ["127.0.0.1"]}
        with closing(websocket.create_connection(url, **options)) as channel:
            shown = [run(channel, cells[name]) for name in ("open", "repair")]
        self.api("PUT", path, {"type": "notebook", "content": notebook})
        return shown[-1]


def run(channel, cell):
    request = uuid.uuid4().hex
    message = {
        "channel": "shell",
        "header": {"msg_id": request, "msg_type": "execute_request", "version": "5.3"},
        "parent_header": {},
        "metadata": {**cell["metadata"], "cellId": cell["id"]},
        "content": {"code": cell["source"], "silent": False},
    }
    channel.send(json.dumps(message))
    shown = ""
    while True:
        reply = json.loads(channel.recv())
        if reply["parent_header"].get("msg_id") == request:
            assert reply["msg_type"] != "error", reply["content"]
            shown += reply["content"].get("data", {}).get("text/plain", "")
            if reply["content"].get("execution_state") == "idle":
                return shown


def test_two_users_solve_a_lesson_each_and_their_homes_are_graded(hub, tmp_path):
    solved = {("learner1", RURAL), ("learner2", CHESS)}
    for name, lesson in sorted(solved):
        assert "Passed all" in User(hub, name).solve(lesson)
    found = graded(tmp_path / "homes", "--lessons", tmp_path / "workshop")
    assert len(found) == 4
    assert {key for key, line in found.items() if line["passed"]} == solved
    assert {key for key, line in found.items() if line["step"] == "repair"} == solved
