from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value

LESSON = "refused-on-tuesday"
ALL_TEXT = """
from io import StringIO
import pandas as pd

def manifest(export):
    parcels = pd.read_csv(StringIO(export), dtype=str, na_filter=False)
    parcels["country"] = parcels["country"].replace("", "DE")
    parcels["grams"] = parcels["grams"].replace("", "500").astype("int64")
    return parcels
"""


def test_reference_gives_back_the_cells_that_were_written():
    for (parcels,), answer in answered_inputs("parcel_manifest"):
        rows = parcels["rows"]
        assert answer["rows"] == [[land or "DE", code or "", g or 500] for land, code, g in rows]


def test_reading_everything_as_text_passes():
    assert_accepted(LESSON, ALL_TEXT)


def test_padding_german_postcodes_to_five_digits_fails():
    padding = """home = (parcels["country"] == "DE") & (parcels["postcode"] != "")
    parcels.loc[home, "postcode"] = parcels["postcode"].str.lstrip("0").str.zfill(5)
    return parcels"""
    assert_gives_a_wrong_value(LESSON, ALL_TEXT.replace("return parcels", padding))
