"""What the tests of project lessons share."""

import re
import subprocess
import sys

from failuremap import Snippet
from tests.support import answered_inputs, judge_of


class Refused(Exception):
    """A model's error. Its text is the name of the error that the package should raise."""


def answer_of(action, *arguments):
    """What a model gives, with a refusal written as the drivers write it."""
    try:
        return action(*arguments)
    except Refused as error:
        return {"raises": str(error)}


def assert_agrees_with_model(contract, model):
    for (steps,), expected in answered_inputs(contract):
        assert list(model(steps)) == expected, steps


def repaired(lesson, *edits):
    """The lesson's broken files after each `(file, old, new)`."""
    program = judge_of(lesson).family.starter
    for file, old, new in edits:
        assert program.code[file].count(old) == 1
        program = program.with_files({file: program.code[file].replace(old, new)})
    return program


def run_python(lesson, role, folder, *arguments):
    """Lays one version out, runs Python there, and gives all that it wrote."""
    for name, text in judge_of(lesson).family.versions[role].files.items():
        (folder / role / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / role / name).write_text(text, encoding="utf-8")
    done = subprocess.run(
        [sys.executable, *arguments], cwd=folder / role, capture_output=True, encoding="utf-8"
    )
    return done.stdout + done.stderr


def reproduced(lesson, role, without=""):
    """What the ticket's snippet gives, once the text that matches `without` is taken out."""
    judge = judge_of(lesson)
    snippet = Snippet(re.sub(without, "", judge.family.snippet))
    return judge.call(judge.family.versions[role], (snippet,)).brief
