"""What ordinary work in Jupyter, Colab or VS Code does to a notebook."""

from tests.classroom.handing_in import graded, notebook, program, put
from tests.support import RURAL


def test_whatever_ipython_accepts_around_a_right_repair_passes(tmp_path):
    right = program("fixed")
    sources = [
        "%%time\n" + right,
        right + "%timeit solve('RR 1')",
        "!echo hello\n%pip list\n" + right,
        right + "display(solve('RR 1'))\nsolve?",
        right + "print(solve(*lesson.example.check.args))",
        right + "lesson.show.hints()",
        f"from failuremap import open_lesson\n\nlesson = open_lesson({RURAL!r})\n" + right,
    ]
    for number, source in enumerate(sources):
        put(tmp_path / str(number) / "n.ipynb", notebook(source))
    assert [line["status"] for line in graded(tmp_path).values()] == ["passed"] * len(sources)
