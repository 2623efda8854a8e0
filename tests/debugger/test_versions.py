"""A trace reads the same on every supported Python.

OTHER_PYTHONS names interpreters to compare with this one, separated as in PATH. The pinned steps
need none: they hold on whichever Python runs the tests.
"""

import json
import os
import subprocess
import sys
from itertools import zip_longest
from pathlib import Path
from textwrap import dedent

import pytest

from failuremap.course.index import course
from failuremap.lesson.lesson import Lesson
from tests.debugger.recorded import record, transcript

OTHERS = [path for path in os.environ.get("OTHER_PYTHONS", "").split(os.pathsep) if path]

# A program, and its steps: a line's number, with a letter if it returns, yields, waits or raises.
CONSTRUCTS = {
    "comprehensions": (
        """
        def solve():
            x = 5
            squares = [x * x for x in range(3)]
            table = {
                key: [n for n in squares if n]
                for key in "ab"
            }
            return sum(n for n in squares), x
        """,
        "2 3 4 8 8r",
    ),
    "call in a comprehension": (
        """
        def half(n):
            return {2: 1}[n]
        def solve():
            n = 'mine'
            try:
                return [half(n) for n in (2, 0)]
            except KeyError as error:
                return n
        """,
        "4 5 6 2 2r 2 2! 6! 7 8 8r",
    ),
    "loops": (
        """
        def solve():
            n = 0
            while True:
                n += 1
                if n < 2:
                    continue
                break
            while n:
                n -= 1
            else:
                pass
            for i in range(2): n += len([j for j in range(3)])
            for i in range(2):
                if i: pass
        """,
        "2 3 4 5 6 3 4 5 7 8 9 8 9 8 11 12 12 12 13 14 13 14 13 13r",
    ),
    "generators": (
        """
        def inner():
            yield 1
            return 2
        def outer():
            got = yield from inner()
            yield got
        def solve():
            for n in outer():
                pass
            for n in outer():
                break
            return next(inner())
        """,
        "8 5 2 2y 5y 9 8 3 3r 6 6y 9 8 6r 10 5 2 2y 5y 11 12 2 2y 12r",
    ),
    "closed generator": (
        """
        def numbers():
            try:
                yield 1
            finally:
                done = True
        def solve():
            found = numbers()
            next(found)
            found.close()
        """,
        "7 8 2 3 3y 9 5 9r",
    ),
    "with and finally": (
        """
        from contextlib import suppress
        def solve():
            with suppress(KeyError):
                {}['k']
            try:
                with suppress(KeyError):
                    raise ValueError('no')
            finally:
                done = True
        """,
        "3 4 4! 3 5 6 7 7! 6 9",
    ),
    "await": (
        """
        import asyncio
        async def numbers():
            yield 1
        async def pause():
            await asyncio.sleep(0)
            return 2
        async def main():
            async for n in numbers():
                n += await pause()
            return n
        def solve():
            return asyncio.run(main())
        """,
        "12 8 3 3y 9 5 5w 9w 6 6r 8 3r 10 10r 12r",
    ),
    "classes, lambdas and match": (
        """
        def solve():
            class Box:
                size: int = 1
                def __init__(self, item):
                    self.item = item
            match sorted([2, 1], key=lambda n: -n):
                case []:
                    return None
                case [first, *_] if first:
                    return Box(first)
        """,
        "2 6 6 6r 6 6r 7 9 10 5 5r 10r",
    ),
}


@pytest.mark.parametrize("name", CONSTRUCTS)
def test_the_steps_of_each_construct(name):
    source, expected = CONSTRUCTS[name]
    letters = {"line": "", "return": "r", "yield": "y", "wait": "w", "raise": "!"}
    steps = transcript(record(source)[0])
    assert " ".join(f"{line}{letters[kind]}" for line, kind, *_ in steps) == expected


def readings_by(python, programs, folder):
    done = subprocess.run(
        [python, "-B", "-m", "tests.debugger.recorded"],
        input=json.dumps(programs),
        cwd=folder,
        env=os.environ | {"PYTHONHASHSEED": "0", "PYTHONPATH": str(Path(__file__).parents[2])},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.skipif(not OTHERS, reason="OTHER_PYTHONS is not set")
def test_other_pythons_read_the_same(tmp_path):
    programs = {
        name: ({"solution.py": dedent(source)}, "solution", "", "()")
        for name, (source, _) in CONSTRUCTS.items()
    }
    for family in course():
        # Real libraries look at the interpreter and at what is installed, so their values differ.
        is_library = family.contract.evaluation_group.startswith("library-")
        if "trace" in family.steps and not (family.contract.needs or is_library):
            example = Lesson(family, tmp_path).example
            if example.outcome.is_fatal:  # Nothing here would stop an endless loop.
                continue
            args = repr(example.check.args)
            for version, program in family.versions.items():
                case = (program.code, program.module, family.contract.driver, args)
                programs[f"{family.id} {version}"] = case
    ours = readings_by(sys.executable, programs, tmp_path)
    for python in OTHERS:
        theirs = readings_by(python, programs, tmp_path)
        differing = {
            name: next(pair for pair in zip_longest(steps, theirs[name]) if pair[0] != pair[1])
            for name, steps in ours.items()
            if steps != theirs[name]
        }
        assert not differing, f"{python}, of {len(ours)}"
