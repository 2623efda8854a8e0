"""Whatever a learner does, and in whatever order, no view contradicts the verdict."""

import json
import random

import pytest

from tests.lesson.kernel import kernel_in
from tests.progress.learner import RIGHT, WRONG, tiny_course
from tests.support import ROOT

OPEN = 'from failuremap import open_lesson\nlesson = open_lesson("alpha", auto_check=True)'
NOTHING_SHOWN = f"import sys; sys.path.append({str(ROOT)!r}); views = []"
SHOW = """
from tests.views.user import User
views += [User(lesson.show.compare()), User(lesson.show.trace())]
views[-1].set("Code", "yours");
"""
LOOK = """
import json
print(json.dumps([[view.text, view.panel._repr_mimebundle_()["text/html"]] for view in views]))
"""
HANGS = "def solve(books):\n    return 'interrupted'\nprint('begun', flush=True)\nwhile solve(1): 0"
# Only that repair's views have these words.
SIGNS = {RIGHT: "✓ Yours", WRONG: "✗ Yours", HANGS: "'interrupted'"}
ACTIONS = ["repair"] * 4 + ["show"] * 3 + ["interrupt", "open", "restart"]


@pytest.mark.parametrize("seed", range(2))
def test_random_sessions(tmp_path, seed):
    rng, current, followed = random.Random(seed), None, 0
    with kernel_in(tiny_course(tmp_path)) as kernel:
        kernel.run(f"{NOTHING_SHOWN}\n{OPEN}")
        for action in rng.choices(ACTIONS, k=20):
            if action == "repair":
                current = rng.choice([RIGHT, WRONG])
                verdict = kernel.run(current, tags=["repair"], cellId="repair")
                assert verdict.startswith("passed") == (current == RIGHT)
            elif action == "interrupt":
                request = kernel.send(current := HANGS, tags=["repair"], cellId="repair")
                kernel.output(request, until="begun")
                kernel.manager.interrupt_kernel()
                kernel.output(request)
            elif action == "show":
                assert kernel.run(SHOW) == ""
            else:
                if action == "restart":
                    kernel.manager.restart_kernel(now=True)
                    kernel.client.wait_for_ready(120)
                    kernel.run(NOTHING_SHOWN)
                kernel.run(OPEN)
                current = None
            for live, saved in json.loads(kernel.run(LOOK)):
                assert "Yours" not in saved
                assert ("Yours" in live) <= (current is not None)
                assert ("✓ Yours" in live) <= (current == RIGHT)
                assert ("✗ Yours" in live) <= (current != RIGHT)
                assert ("'interrupted'" in live) <= (current == HANGS)
                followed += bool(current) and SIGNS[current] in live
    assert followed
