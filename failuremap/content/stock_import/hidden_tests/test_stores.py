"""Stores that live longer than the generated ones, and on disk."""

from contextlib import closing
from random import Random

import pytest
from intake import LoadError, Store

HEADER = "code,title,quantity\n"


def text_of(rows):
    return HEADER + "".join(f"{code},{title},{quantity}\n" for code, title, quantity in rows)


def assert_holds(store, files, titles):
    totals = {}
    for rows in files.values():
        for code, _, quantity in rows:
            totals[code] = totals.get(code, 0) + quantity
    assert {code: total for code, _, total, _ in store.stock()} == totals
    assert store.files() == [(name, sum(row[2] for row in rows)) for name, rows in files.items()]
    for code in totals:
        assert store.former_titles(code) == sorted(set(titles[code]) - {titles[code][-1]})


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("is_reopened", [False, True])
def test_a_store_stays_right_through_months_of_work(tmp_path, seed, is_reopened):
    rng, path = Random(seed), str(tmp_path / "stock.db") if is_reopened else ":memory:"
    store, files, titles = Store(path), {}, {}
    for day in range(30 if is_reopened else 90):
        codes = rng.sample("ABCDEF", 2)
        rows = [(rng.choice(codes), rng.choice("xyz"), rng.randint(-2, 2)) for _ in range(4)]
        store.load(f"day {day}", text_of(rows))
        files[f"day {day}"] = rows
        for code, title, _ in rows:
            titles.setdefault(code, []).append(title)
        if is_reopened and day % 4 == 0:
            store.close()
            store = Store(path)
        if day % 7 == 6:
            for name in rng.sample(list(files), 3):
                store.withdraw(name)
                del files[name]
            listed = {row[0] for rows in files.values() for row in rows}
            titles = {code: titles[code] for code in listed}
            assert_holds(store, files, titles)
    store.close()


def test_a_long_file_may_return_to_a_part_at_any_distance():
    rows = [(f"P-{n % 650}", "xyx"[n // 650], 1 - 2 * (n // 650 % 2)) for n in range(1_950)]
    with closing(Store()) as store:
        store.load("long", text_of(rows))
        store.load("next", text_of([("P-0", "z", -1), ("P-649", "y", -1)]))
        store.withdraw("next")
        assert store.files() == [("long", 650)]
        assert {total for _, _, total, _ in store.stock()} == {1}
        assert [store.former_titles(f"P-{n}") for n in (0, 300, 649)] == [["x", "y"], ["y"], ["x"]]


def test_a_file_refused_at_its_end_leaves_no_trace_on_disk(tmp_path):
    path = str(tmp_path / "stock.db")
    with closing(Store(path)) as store:
        store.load("mon", text_of([("H-1", "Hinge", 40)]))
        with pytest.raises(LoadError):
            store.load("tue", text_of([("H-1", "a", 1), ("H-1", "b", 1)]) + "?,?,?\n" * 3)
        store.load("wed", text_of([("H-1", "b", 2)]))
    with closing(Store(path)) as store:
        assert store.stock() == [("H-1", "b", 42, "wed")]
        assert store.former_titles("h-1") == ["Hinge"]


def test_withdrawing_everything_leaves_an_empty_store():
    with closing(Store()) as store:
        for _ in range(2):
            for day in range(11):
                store.load(str(day), text_of([("A", f"t{day}", 3)]) + "bad\n")
                assert store.rejects(str(day)) == [(3, "cells")]
            assert store.stock() == [("A", "t10", 33, "10")]
            for day in range(11):
                store.withdraw(str(day))
            assert store.stock() == store.files() == store.former_titles("A") == []
