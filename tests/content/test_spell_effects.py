from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value

LESSON = "potion-takes-a-break"
REBUILT = """
def solve(health, turns):
    active, record = [], []
    for cast in turns:
        active += cast
        for change, _ in active:
            health = sorted([0, health + change, 100])[1]
        active = [[change, left - 1] for change, left in active if left > 1]
        record.append(health)
    return record
"""


def test_reference_agrees_with_a_timetable():
    for (health, turns), answer in answered_inputs("spell_effects"):
        timetable = [[] for _ in turns]
        for now, cast in enumerate(turns):
            for change, duration in cast:
                for changes in timetable[now : now + duration]:
                    changes.append(change)
        for changes, recorded in zip(timetable, answer, strict=True):
            for change in changes:
                health += min(change, 100 - health) if change > 0 else max(change, -health)
            assert recorded == health, turns


def test_rebuilding_the_list_passes():
    assert_accepted(LESSON, REBUILT)


def test_adding_up_a_turn_before_the_limits_apply_fails():
    source = REBUILT.replace("change, _ in active:", "change in [sum(c for c, _ in active)]:")
    assert_gives_a_wrong_value(LESSON, source)
