import pytest

from tests.content.library_lesson import LibraryLesson
from tests.support import judge_of


class TestParcelInWrongLocker(LibraryLesson):
    lesson, file = "parcel-in-wrong-locker", "jsonpatch.py"
    smallest = [
        (715, 1, "            if op.in_list:"),
        (733, 0, "            new_op.in_list = isinstance(key, int)"),
        (741, 0, "        new_op.in_list = isinstance(key, int)"),
        (745, 1, "            if op.in_list:"),
    ]
    another_style = [
        (712, 0, "        self.lists = {*getattr(self, 'lists', ()), (path, type(key))}"),
        (715, 1, "            if (op.location.rpartition('/')[0], int) in self.lists:"),
        (737, 0, "        self.lists = {*getattr(self, 'lists', ()), (path, type(key))}"),
        (745, 1, "            if (op.location.rpartition('/')[0], int) in self.lists:"),
    ]
    special_case = [(715, 1, "            if isinstance(op.key, int) and key != '9':")]
    mistakes = [("isinstance(key, int)", "isinstance(key, int) or key == 'z' or path == '/4'")]
    outside = [(["pen"], [{"1": "pen"}]), (["pen", "pen"], [])]

    def oracle(self, old, new):
        return new

    @pytest.mark.slow
    def test_never_renumbering_breaks_lists(self):
        never = self.repaired([(line, 1, "            if False:") for line in (715, 745)])
        assert judge_of(self.lesson).verdict(never).changes.newly_broken
