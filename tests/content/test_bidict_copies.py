from tests.content.library_lesson import LibraryLesson


class TestRestoredSeatingFails(LibraryLesson):
    lesson, file = "restored-seating-fails", "bidict/_base.py"
    smallest = [(196, 0, "        self._init_inv()")]
    another_style = [
        (173, 0, "    def __reduce__(self):\n        return type(self), (dict(self),)")
    ]
    special_case = [(196, 0, "        if 'ann' in self._fwdm:\n            self._init_inv()")]

    def oracle(self, pairs, steps):
        def turned(pairs):
            return {value: key for key, value in pairs.items()}

        for number, step in enumerate(steps, 1):
            if step == "add":
                pairs = pairs | {f"k{number}": f"v{number}"}
            elif step == "inverse":
                pairs = turned(pairs)
        return [pairs, turned(pairs), True]
