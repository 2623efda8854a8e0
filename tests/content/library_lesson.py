"""What is proved of every lesson on a real library. Repairs name lines, and quote none."""

from random import Random

import pytest

from failuremap.course.wheel_files import Splice, Spliced
from failuremap.model import Program
from tests.support import assert_accepted, judge_of


class LibraryLesson:
    """A subclass gives `lesson`, `file`, `oracle`, and three repairs as (line, remove, new).

    `slips` spoil the smallest repair, each as (old text, new text). `outside` holds inputs that
    the contract leaves out.
    """

    def repaired(self, edits):
        starter = judge_of(self.lesson).family.starter
        splices = tuple(Splice(self.file, *edit) for edit in edits)
        return Program(dict(Spliced(starter.files, splices)), starter.module)

    def test_the_checks_expect_what_the_contract_says(self):
        judge = judge_of(self.lesson)
        for check in judge.fixtures + judge.generated:
            assert repr(check.expected) == repr(self.oracle(*check.args)), check.call

    @pytest.mark.slow
    def test_the_fix_and_both_repairs_keep_the_contract_on_other_inputs(self):
        judge, rng = judge_of(self.lesson), Random(1)
        inputs = [judge.cases.generate(rng) for _ in range(300)]
        checks = [judge.check_of("", args, self.oracle(*args)) for args in inputs]
        repairs = map(self.repaired, (self.smallest, self.another_style))
        for program in (judge.family.versions["fixed"], *repairs):
            results = judge.search.run(program, checks, hash_seed=11)
            assert [result.check.call for result in results if not result.passed] == []

    @pytest.mark.slow
    def test_the_smallest_repair_passes(self):
        assert_accepted(self.lesson, self.repaired(self.smallest))

    @pytest.mark.slow
    def test_a_repair_in_another_style_passes(self):
        assert_accepted(self.lesson, self.repaired(self.another_style))

    @pytest.mark.slow
    def test_a_special_case_cures_the_report_and_fails(self):
        judge, program = judge_of(self.lesson), self.repaired(self.special_case)
        results = {result.check.label: result for result in judge.run_checks(program, 1)}
        assert results[judge.family.example].passed
        verdict = judge.verdict(program)
        assert not verdict.passed
        assert verdict.counterexample

    def test_inputs_outside_the_contract_are_refused(self):
        judge = judge_of(self.lesson)
        assert [args for args in self.outside if judge.objection(args) is None] == []

    @pytest.mark.slow
    def test_generated_inputs_expose_each_slip(self):
        judge = judge_of(self.lesson)
        for old, new in self.slips:
            edits = [(line, remove, text.replace(old, new)) for line, remove, text in self.smallest]
            verdict = judge.verdict(self.repaired(edits))
            assert not verdict.passed, new
            assert all(r.passed for r in judge.run(self.repaired(edits), judge.fixtures)), new
