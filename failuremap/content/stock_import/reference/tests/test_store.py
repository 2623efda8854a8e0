from contextlib import closing

import intake
import pytest


@pytest.fixture
def store():
    with closing(intake.Store()) as store:
        yield store


def file_of(*rows):
    return "\n".join(["code,title,quantity", *rows])


def test_quantities_add_up(store):
    store.load("a", file_of("H-1,Hinge,5", "B-2,Bolt,7"))
    store.load("b", file_of("H-1,Hinge,-2"))
    assert store.stock() == [("B-2", "Bolt", 7, "a"), ("H-1", "Hinge", 3, "b")]
    assert store.files() == [("a", 12), ("b", -2)]


def test_columns_in_any_order(store):
    store.load("a", '\ufeffQuantity,note,Title,Code\n5,,"Hinge,  brass", H-1\n')
    assert store.stock() == [("H-1", "Hinge, brass", 5, "a")]


def test_unusable_rows_are_left_out(store):
    store.load("a", file_of("H-1,Hinge,5", "", "H-1,Hinge", "B-2,Bolt,1.5", "B-2,Bolt,1"))
    assert store.rejects("a") == [(4, "cells"), (5, "quantity")]
    assert store.files() == [("a", 6)]


def test_a_long_file(store):
    store.load("a", file_of(*(f"P-{number % 7},Pin,1" for number in range(2_500))))
    assert store.files() == [("a", 2_500)]


def test_the_latest_title_counts(store):
    store.load("a", file_of("H-1,Hinge,1", "H-1,Hinge,1", "H-1,Butt hinge,1"))
    store.load("b", file_of("H-1,Brass hinge,1"))
    assert store.stock() == [("H-1", "Brass hinge", 4, "b")]
    assert store.former_titles("h-1") == ["Butt hinge", "Hinge"]


def test_more_parts_than_are_kept_in_memory(store):
    store.load("a", file_of(*(f"P-{number},Pin,2" for number in range(1_500))))
    store.load("b", file_of(*(f"p-{number},Peg,1" for number in range(1_500))))
    assert store.files() == [("a", 3_000), ("b", 1_500)]
    assert store.stock()[0] == ("P-0", "Peg", 3, "b")


def test_a_part_that_did_not_come_is_listed(store):
    store.load("a", file_of("H-1,Hinge,0", "B-2,Bolt,7", "B-2,Bolt,-7"))
    assert store.stock() == [("B-2", "Bolt", 0, "a"), ("H-1", "Hinge", 0, "a")]


@pytest.mark.parametrize("day", range(1, 13))
def test_any_day_can_be_withdrawn(store, day):
    for number in range(1, 13):
        store.load(str(number), file_of(f"H-1,Hinge,{number}"))
    store.withdraw(str(day))
    store.load("next", file_of("H-1,Hinge,100"))
    assert store.stock() == [("H-1", "Hinge", 178 - day, "next")]


def test_a_store_can_be_opened_again(tmp_path):
    for name, code in [("a", "H-1"), ("b", "h-1")]:
        with closing(intake.Store(str(tmp_path / "stock.db"))) as store:
            store.load(name, file_of(f"{code},Hinge,5"))
            stock = store.stock()
    assert stock == [("H-1", "Hinge", 10, "b")]


def test_withdrawing(store):
    store.load("a", file_of("H-1,Hinge,5", "B-2,Bolt,7"))
    store.load("b", file_of("H-1,Hinge,1"))
    store.withdraw("a")
    assert store.stock() == [("H-1", "Hinge", 1, "b")]
    store.load("a", file_of("H-1,Hinge,4"))
    assert store.files() == [("b", 1), ("a", 4)]
    with pytest.raises(intake.UnknownFile):
        store.withdraw("c")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a", file_of(), intake.AlreadyLoaded),
        ("b", "code,quantity", intake.BadHeader),
        ("b", file_of("H-1,Hasp,1", "?", "?"), intake.TooManyRejects),
    ],
)
def test_a_refused_file_changes_nothing(store, name, text, cause):
    store.load("a", file_of("H-1,Hinge,5"))
    with pytest.raises(intake.LoadError) as caught:
        store.load(name, text)
    assert isinstance(caught.value.__cause__, cause)
    assert store.stock() == [("H-1", "Hinge", 5, "a")]
