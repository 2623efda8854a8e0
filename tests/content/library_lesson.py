"""What is proved of every lesson on a real library. Repairs name lines, and quote none."""

from failuremap.course.wheel_files import Splice, Spliced
from failuremap.model import Program
from tests.support import assert_accepted, failures_of, judge_of


class LibraryLesson:
    """A subclass gives `lesson`, `file`, `oracle`, and three repairs as (line, remove, new).

    `mistakes` spoil the smallest repair, each as (old text, new text). `outside` holds inputs that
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

    def test_the_smallest_repair_passes(self):
        assert_accepted(self.lesson, self.repaired(self.smallest))

    def test_a_repair_in_another_style_passes(self):
        assert_accepted(self.lesson, self.repaired(self.another_style))

    def test_a_special_case_cures_the_report_and_fails(self):
        judge, program = judge_of(self.lesson), self.repaired(self.special_case)
        results = {result.check.label: result for result in judge.run_checks(program, 1)}
        assert results[judge.family.example].passed
        assert failures_of(self.lesson, program)

    def test_inputs_outside_the_contract_are_refused(self):
        judge = judge_of(self.lesson)
        assert [args for args in self.outside if judge.objection(args) is None] == []

    def test_generated_inputs_expose_each_mistake(self):
        judge = judge_of(self.lesson)
        for old, new in self.mistakes:
            edits = [(line, remove, text.replace(old, new)) for line, remove, text in self.smallest]
            failures = failures_of(self.lesson, self.repaired(edits))
            assert failures and failures[0].check not in judge.fixtures, new
