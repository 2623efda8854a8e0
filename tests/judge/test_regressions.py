"""Repairs that mend the report and break something else. The judge once passed each of them.

A library's repairs name lines of the broken release, and quote none.
"""

import pytest

from failuremap.course.wheel_files import Splice, Spliced
from failuremap.model import Program
from tests.support import judge_of

pytestmark = pytest.mark.slow

WITH_INT = """\
            def numbers(text):
                epoch, _, release = text.rpartition("!")
                return [int(epoch or 0), *map(int, release.split("."))]
            start = numbers(spec[:-2])
            return (numbers(str(prospective)) + [0] * len(start))[: len(start)] == start"""
STRIPS_FIRST = """\
    from io import StringIO
    stream = StringIO(re.sub(r" +#.*", "", stream.read()))"""
TO_THE_LINES_END = """\
    return reader.read_regex(re.compile(r"([^\\r\\n]*)"))[0].rstrip()"""
NO_SPACE = """\
        tlist.tokens = [
            one for one in tlist.tokens
            if not (isinstance(one, sql.Comment) or one.ttype in T.Comment) or str(one)[2:3] == "+"
        ]"""
IN_PLACE = """\
        self._path += (item,)
        return self"""

REPAIRS = {
    "no-matching-version": ("packaging/specifiers.py", (400, 23, WITH_INT)),
    "setting-goes-missing": (
        "dotenv/parser.py",
        (170, 8, TO_THE_LINES_END),
        (235, 0, STRIPS_FIRST),
    ),
    "query-turns-slow": ("sqlparse/filters/others.py", (18, 34, NO_SPACE)),
    "exam-search-crashes": ("tinydb/queries.py", (165, 1, IN_PLACE)),
}


def assert_is_reviewed(lesson, program):
    verdict = judge_of(lesson).verdict(program)
    assert verdict.status == "failed" and verdict.counterexample.check.test, verdict.reason
    assert verdict.fixes_report and verdict.changes.newly_broken and verdict.traceback


@pytest.mark.parametrize("lesson", REPAIRS)
def test_a_library_must_still_do_what_it_did(lesson):
    (file, *edits), starter = REPAIRS[lesson], judge_of(lesson).family.starter
    files = Spliced(starter.files, tuple(Splice(file, *edit) for edit in edits))
    assert_is_reviewed(lesson, Program(dict(files), starter.module))


def test_a_project_must_stay_inside_its_limit_on_calls():
    starter, file = judge_of("open-until-five").family.starter, "stencil/page.py"
    uncached = starter.files[file].replace("self._fragments.find(name, describe)", "None")
    assert_is_reviewed("open-until-five", starter.with_files({file: uncached}))


def test_a_case_that_the_contract_states_is_tried():
    judge = judge_of("one-cent-short")
    source = judge.family.programs["fixed"].replace("def solve(", "def right(")
    source += "\ndef solve(*args):\n    return 0 if args == ('007', 'JPY') else right(*args)\n"
    assert judge.verdict(source).counterexample.check.args == ("007", "JPY")
