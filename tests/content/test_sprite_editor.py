from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value

LESSON = "undo-leaves-a-mark"
TEXTS = """
class Sprite:
    def __init__(self, picture):
        self.past = [picture]

    def show(self):
        return self.past[-1]

    def put(self, row, line):
        self.past.append([*self.show()[:row], line, *self.show()[row + 1 :]])

    def dot(self, row, column, ink):
        self.put(row, self.show()[row][:column] + ink + self.show()[row][column + 1 :])

    def stripe(self, row, ink):
        self.put(row, ink * len(self.show()[0]))

    def flip(self):
        self.past.append(self.show()[::-1])

    def mirror(self):
        self.past.append([line[::-1] for line in self.show()])

    def undo(self):
        self.past = self.past[:-1] or self.past
"""


def replayed(picture, steps):
    edits = []
    for step in steps:
        edits = edits[:-1] if step == ["undo"] else [*edits, step]
    height, width = len(picture), len(picture[0])
    inks = {(y, x): picture[y][x] for y in range(height) for x in range(width)}
    for action, *rest in edits:
        if action == "flip":
            inks = {(height - 1 - y, x): ink for (y, x), ink in inks.items()}
        elif action == "mirror":
            inks = {(y, width - 1 - x): ink for (y, x), ink in inks.items()}
        else:
            inks |= {(rest[0], x): rest[-1] for x in rest[1:-1] or range(width)}
    return ["".join(inks[y, x] for x in range(width)) for y in range(height)]


def test_reference_agrees_with_a_replay_of_the_edits_that_stand():
    for args, answer in answered_inputs("sprite_editor"):
        assert answer == replayed(*args), args


def test_rows_kept_as_text_pass():
    assert_accepted(LESSON, TEXTS)


def test_forgetting_an_edit_that_changed_nothing_fails():
    source = TEXTS.replace("line):\n", "line):\n        if line == self.show()[row]: return\n")
    assert_gives_a_wrong_value(LESSON, source)
