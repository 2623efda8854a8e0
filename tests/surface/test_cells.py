"""The cells of the release's notebooks, in a real kernel."""

import json

import pytest
from jupyter_client.manager import start_new_kernel

from tests.support import cli
from tests.surface.samples import (
    AREA,
    ATTEMPT,
    BOXES,
    BROKEN,
    RIGHT,
    SCRIPT,
    notebook,
    write_record,
)


class Kernel:
    def __init__(self, folder):
        self.manager, self.client = start_new_kernel(cwd=str(folder))

    def run(self, code, **metadata):
        """What a cell displays, as a list of MIME bundles. An error fails the test."""
        content = {"code": code, "silent": False, "stop_on_error": False}
        request = self.client.session.msg("execute_request", content, metadata=metadata)
        self.client.shell_channel.send(request)
        shown = []
        while True:
            message = self.client.get_iopub_msg(timeout=120)
            kind, content = message["msg_type"], message["content"]
            if message["parent_header"].get("msg_id") != request["header"]["msg_id"]:
                continue
            assert kind != "error", "\n".join(content["traceback"])
            if kind in ("execute_result", "display_data"):
                shown.append(content["data"])
            elif content.get("execution_state") == "idle":
                return shown

    def value(self, expression):
        return self.run(expression)[-1]["text/plain"]


@pytest.fixture
def kernel(workbook):
    started = Kernel(workbook)
    yield started
    started.client.stop_channels()
    started.manager.shutdown_kernel(now=True)


def html_of(shown):
    """A view must be readable without widgets, both as text and as HTML."""
    views = [bundle for bundle in shown if bundle.get("text/html")]
    assert views
    assert all(view["text/plain"].strip() for view in views)
    assert not any(" object at 0x" in view["text/plain"] for view in views)
    return "".join(view["text/html"] for view in views)


@pytest.mark.parametrize("sends_tags", [True, False])
@pytest.mark.slow
def test_a_released_notebook_runs_and_its_repair_cell_is_judged(kernel, workbook, sends_tags):
    def run(cell):
        metadata = {"cellId": cell.id, **cell.metadata} if sends_tags else {}
        return kernel.run(cell.source, **metadata)

    cells = {cell.id: cell for cell in notebook(BROKEN).cells}
    shown = {name: run(cell) for name, cell in cells.items()}
    pages = {name: html_of(shown[name]) for name in cells if name.startswith("show-")}
    assert "The load to pack." in pages["show-report"]
    assert kernel.value("lesson.check().status") == "'not attempted'"
    assert not (workbook / "progress.jsonl").exists()

    cells["repair"].source = ATTEMPT
    run(cells["repair"])
    assert kernel.value("lesson.check().resembles") == "'attempt'"

    cells["repair"].source = RIGHT
    run(cells["repair"])
    html_of(run(cells["show-repair"]))
    lessons = json.loads(cli("status", workbook, "--json").stdout)["lessons"]
    assert {row["id"]: row["solved"] for row in lessons}[BOXES] == "unaided"
    assert kernel.value("lesson.check().passed") == "True"
    assert kernel.value("lesson.compare().sources['yours']") == repr(RIGHT)


def test_the_map_and_the_answers_of_methods_are_drawn(kernel, workbook):
    html_of(kernel.run("from failuremap import course_map\n\ncourse_map()"))
    html_of(kernel.run(f"course_map(folder={str(workbook)!r})"))
    kernel.run(notebook(BROKEN).cells[0].source)
    for call in (
        "predict(1)",
        f"check({RIGHT!r})",
        "guard([(11, 10, 2)])",
        "compare()",
        "show.guard(cases=[(11, 10, 2)])",
    ):
        html_of(kernel.run(f"lesson.{call}"))


def test_the_repair_magic_keeps_a_whole_script_for_the_check(kernel, workbook, tmp_path):
    assert cli("import", write_record(tmp_path), "--into", workbook).exit_code == 0
    assert (workbook / f"{AREA}.ipynb").exists()
    cells = {cell.id: cell for cell in notebook("", AREA).cells}
    kernel.run(cells["open"].source)
    for sign, status in (("+", "not attempted"), ("-", "failed"), ("*", "passed")):
        kernel.run("%%repair\n" + SCRIPT.format(sign), cellId="repair", **cells["repair"].metadata)
        assert kernel.value("lesson.check().status") == repr(status)
    assert kernel.value("'area' in globals()") == "False"
    for name in ("show-report", "show-repair", "show-compare", "show-debrief"):
        html_of(kernel.run(cells[name].source))
