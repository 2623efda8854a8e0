from pathlib import Path

import shop
from shop.prices import price, refund


def test_two():
    assert (price(2), refund(2)) == (20, -20)


def test_logo():
    assert Path(shop.__file__).with_name("logo.png").read_bytes()[-1] == 255
