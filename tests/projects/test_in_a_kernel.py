"""Calls from a notebook use the files as they are saved."""

import pytest

from tests.lesson.kernel import kernel_in
from tests.progress.learner import replace_in
from tests.projects.shop import ATTEMPT, BROKEN, FIXED, LESSON, PRICES


@pytest.fixture
def kernel(folder):
    with kernel_in(folder) as started:
        started.run(f"from failuremap import open_lesson\nlesson = open_lesson({LESSON!r})")
        yield started


def test_names_and_objects_follow_each_save(kernel, folder):
    prices = folder / LESSON / PRICES
    kernel.run("import shop\nfrom shop.prices import price as cost, BOX\ntill = shop.Till()")
    ask = "print(cost(7), shop.prices.price(7), lesson.run([7]), BOX)"
    assert kernel.run(ask) == "2 2 [2] 2\n"
    replace_in(prices, BROKEN, BROKEN.replace("6", "3"))  # The same size, in the same second.
    assert kernel.run(ask) == "4 4 [4] 2\n"
    assert "(till)" in kernel.run("till.buy(1);")
    replace_in(prices, "BOX = ", "BOX =  ")
    assert kernel.run("till = shop.Till()") == ""
    replace_in(prices, "count):", "count)")
    assert "prices.py, line 6" in kernel.run("try: cost(7)\nexcept ValueError as why: print(why)")
    replace_in(prices, "count)\n", "count):\n")
    replace_in(prices, "BOX = ", "BOX = 5 * ")
    assert "20 20 [20] 10\n" in kernel.run(ask)
    replace_in(folder / LESSON / "shop/till.py", "sum(SOLD)", "'new'")
    assert "NEW" in kernel.run("print(till.buy(1).upper())")


def test_pdb_sees_the_saved_file(kernel, folder):
    prices = folder / LESSON / PRICES
    replace_in(prices, BROKEN, f"{ATTEMPT} / 0")
    assert kernel.run("lesson.run([7])") == "ValueError"
    told = kernel.run("%debug", answers=["list", "p count", "quit"])
    assert "till.py" in told and "no price" in told
    replace_in(prices, f"{ATTEMPT} / 0", FIXED)
    replace_in(prices, "    return", "    breakpoint()\n    return")
    told = kernel.run("print(lesson.run([7]))", answers=["p count * 111", "continue"])
    assert "prices.py" in told and "777" in told and told.endswith("[4]\n")


def test_a_verdict_is_disowned_once_other_files_are_saved(kernel, folder):
    prices = folder / LESSON / PRICES
    replace_in(prices, BROKEN, FIXED)
    kernel.run("check = lesson.show.check()")
    look = "print(*(getattr(part, 'value', '') for part in check.children))"
    assert "Passed" in kernel.run(look)
    replace_in(prices, FIXED, ATTEMPT)
    kernel.run("anything = 1")
    assert "Passed" not in kernel.run(look)
