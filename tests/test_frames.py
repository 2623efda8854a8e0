import pandas as pd
import pytest

from failuremap.driving import table
from failuremap.frames import frame, picked, table_objection


def test_a_table_survives_becoming_a_frame():
    plain = {"columns": ["name", "count"], "rows": [["NA", 1], [None, 2**40]]}
    assert table(frame(plain)) == plain


def test_picking_ignores_dtypes_other_columns_and_if_asked_the_order():
    result = pd.DataFrame({"n": [1.0, 2.5, 3.0], "extra": 0, "key": [None, "b", "a"]})
    assert repr(picked(result, "key", "n")["rows"]) == "[[None, 1], ['b', 2.5], ['a', 3]]"
    assert picked(result, "key", "n", any_order=True)["rows"] == [["a", 3], ["b", 2.5], [None, 1]]


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        ([], "1 to 2 rows"),
        ([["a", 1]] * 3, "1 to 2 rows"),
        ([["a"]], "list of 2 values"),
        ([["a", True]], "from 0 to 9"),
        ([["a", 10]], "from 0 to 9"),
        ([[None, 1]], "printable text"),
        ([["a\0", 1]], "printable text"),
    ],
)
def test_an_objection_says_what_is_wrong(rows, said):
    plain = {"columns": ["name", "count"], "rows": rows}
    assert said in table_objection(plain, 2, name="text", count=range(10))


def test_only_the_named_columns_make_a_valid_table():
    plain = {"columns": ["name"], "rows": [[None]]}
    assert table_objection(plain, 1, name="text or None") is None
    assert "['title']" in table_objection(plain, 1, title="text or None")
