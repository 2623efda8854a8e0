"""What ordinary work in Jupyter, Colab or VS Code does to a notebook."""

import shutil

import pytest

from failuremap.notebook.compose import lesson_notebook
from tests.classroom.handing_in import graded, notebook, program, put, put_all, repair_cell
from tests.classroom.pantry import JAR, lesson_in
from tests.support import PATHS, RURAL, cli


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


def stripped(content):
    for holder in (content, *content["cells"]):
        holder["metadata"] = {}
        holder.pop("id", None)
    return content


def as_text(kind, source):
    content = notebook(source)
    repair_cell(content)["cell_type"] = kind
    return content


def split(source, at):
    content, cut = notebook(source), source.index(at)
    cell = repair_cell(content)
    cell["source"], rest = source[:cut], {"cell_type": "code", "source": source[cut:]}
    content["cells"].insert(content["cells"].index(cell) + 1, rest)
    return content


def exported(content, prose):
    return "\n\n".join(
        "# %%\n" + "".join(cell["source"])
        if cell["cell_type"] == "code"
        else prose("".join(cell["source"]))
        for cell in content["cells"]
    ).encode()


def commented(text):
    return "\n".join(f"# {line}" for line in text.split("\n"))


@pytest.mark.parametrize("role, status", [("fixed", "passed"), ("broken", "not attempted")])
def test_editing_does_not_change_a_result(tmp_path, role, status):
    code = program(role)
    colab = stripped(notebook(role))
    colab["cells"].insert(0, {"cell_type": "code", "source": ["!pip install failuremap\n"]})
    for number, cell in enumerate(colab["cells"]):
        cell["metadata"] = {"id": f"x{number}", "colab": {}}
    headless = stripped(notebook(role))
    del headless["cells"][1]
    edits = {
        "bare/n.ipynb": (stripped(notebook(role)), ""),
        "colab/Copy_of_n.ipynb": (colab, ""),
        "named/Undeliverable_Mail (1).ipynb": (headless, ""),
        "markdown/n.ipynb": (as_text("markdown", code), "was judged as code"),
        "bare-markdown/n.ipynb": (stripped(as_text("markdown", code)), "was judged as code"),
        "heading/n.ipynb": (as_text("markdown", f"## {code}"), "was judged as code"),
        "fenced/n.ipynb": (as_text("markdown", f"```python\n{code}\n```"), "was judged as code"),
        "raw/n.ipynb": (as_text("raw", code), "was judged as code"),
        "split/n.ipynb": (split(code, "    return"), "were judged as one"),
        f"script/{RURAL}.py": (code.encode(), "is a Python file"),
        "vscode/export.py": (exported(notebook(role), commented), "is a Python file"),
        "colab-script/export.py": (exported(notebook(role), repr), "is a Python file"),
    }
    found = graded(put_all(tmp_path, {name: content for name, (content, _) in edits.items()}))
    assert len(found) == len(edits)
    for name, (_, told) in edits.items():
        line = found[name.partition("/")[0], RURAL]
        assert line["status"] == status and (told in line["reason"] or role == "broken"), line


def test_two_lessons_in_one_notebook_are_both_graded(tmp_path):
    content = notebook("fixed")
    content["cells"] += notebook("fixed", PATHS)["cells"]
    put(tmp_path / "a" / "n.ipynb", content)
    assert "a: passed 2 of 2" in cli("grade", tmp_path).output


def test_a_saved_pytest_file_and_quoted_code_are_no_repairs(tmp_path):
    content = notebook()
    content["cells"].append(
        {"cell_type": "markdown", "source": f"Perhaps this:\n{program('fixed')}"}
    )
    put_all(tmp_path / "a", {"n.ipynb": content, f"test_{RURAL}.py": program("fixed").encode()})
    assert graded(tmp_path)["a", RURAL]["status"] == "not attempted"


@pytest.mark.parametrize("new", ["renamed", "kept"])
def test_an_untouched_notebook_of_an_earlier_edition_is_no_attempt(tmp_path, pantry, new):
    given, annotated, bare = (lesson_notebook(lesson_in(pantry, JAR)) for _ in range(3))
    released = lesson_notebook(lesson_in(pantry, JAR))
    repair_cell(released)["metadata"]["failuremap"].pop("given")
    released["cells"].append({"cell_type": "code", "source": "1 + 1"})
    annotated["cells"][0]["source"] += " My notes."
    hand_ins = {"given": given, "annotated": annotated, "released": released}
    hand_ins |= {"bare": stripped(bare)} if new == "renamed" else {}
    put_all(tmp_path / "in", {f"{name}/n.ipynb": content for name, content in hand_ins.items()})
    reference = shutil.copytree(pantry, tmp_path / "author") / "jar" / "reference.py"
    text = reference.read_text(encoding="utf-8")
    text = text.replace("kept", new) if new == "renamed" else text.replace("(kept)", "(kept, 0)")
    put(reference, text.encode())
    found = graded(tmp_path / "in", "--lessons", tmp_path / "author")
    assert [line["status"] for line in found.values()] == ["not attempted"] * len(hand_ins)
