"""A small package is written to disk, and imported afresh for each order of statements."""

import importlib
import sys
from itertools import product
from types import ModuleType
from unittest.mock import patch

import lazy_loader
import pytest

FILES = {
    "vat.py": "RATE = 20\ndef vat(): return 'vat'",
    "total.py": "from .vat import RATE\ndef total(): return 'total'",
    "fee/__init__.py": "",
    "fee/rules.py": "def fee(): return 'fee'",
    "free.py": "free = None",
    "codec.py": "import json as codec",
    "money.py": "def cents(): return 'cents'",
    "tools.py": "def tools(): pass",
    "private.py": "",
    "faulty.py": "import a_module_that_is_not_installed",
    "empty.py": "",
}
NAMES = {"vat": ["RATE", "vat"], "total": ["total"], "fee.rules": ["fee"], "money": ["cents"]}
NAMES |= {"free": ["free"], "codec": ["codec"]}


def forget():
    for name in [name for name in sys.modules if name.startswith("shop_")]:
        del sys.modules[name]


@pytest.fixture
def fresh(tmp_path, monkeypatch):
    for package, (name, text) in product(["shop_a", "shop_b", "shop_a/inner"], FILES.items()):
        (tmp_path / package / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / package / name).write_text(text, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delenv("EAGER_IMPORT", raising=False)

    def fresh(names=NAMES, submodules=("tools",), package="shop_a", before="", keep=False):
        if not keep:
            forget()
        source = f"import lazy_loader\n{before}\n__getattr__, __dir__, __all__ = "
        source += f"lazy_loader.attach(__name__, {list(submodules)}, {names})"
        path = tmp_path.joinpath(*package.split("."), "__init__.py")
        path.write_text(source, encoding="utf-8")
        importlib.invalidate_caches()
        return importlib.import_module(package)

    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield fresh
    forget()


def loaded():
    return {name.removeprefix("shop_a.") for name in sys.modules if name.startswith("shop_a.")}


def test_a_name_is_the_same_thing_each_time(fresh):
    for package in "shop_a", "shop_a.inner":
        shop = fresh(package=package)
        for _ in range(3):
            assert (shop.vat(), shop.total(), shop.cents()) == ("vat", "total", "cents")
            assert (shop.free, shop.RATE, shop.codec.__name__) == (None, 20, "json")
            assert shop.fee() == "fee"


def test_a_name_does_not_depend_on_what_was_imported_before(fresh):
    statements = ["from shop_a import vat", "import shop_a.vat", "from shop_a.vat import vat"]
    statements += ["from shop_a import RATE", "from shop_a import total", "from shop_a import *"]
    statements += ["import shop_a.fee", "from shop_a.fee.rules import fee", "import shop_a.free"]
    for before in product(statements, repeat=2):
        fresh()
        names = {}
        exec("\n".join([*before, "from shop_a import vat, fee, free"]), names)
        assert names["vat"] is sys.modules["shop_a.vat"].vat, before
        assert names["fee"] is sys.modules["shop_a.fee.rules"].fee, before
        assert names["free"] is None, before


def test_nothing_is_imported_until_it_is_used(fresh):
    shop = fresh()
    assert dir(shop) == sorted(shop.__all__) and not hasattr(shop, "other")
    assert set(shop.__all__) == {"tools"}.union(*NAMES.values())
    assert loaded() == set()
    assert shop.cents() == "cents" and loaded() == {"money"}
    assert shop.vat() == "vat" and loaded() == {"money", "vat"}
    importlib.import_module("shop_a.fee")
    assert loaded() == {"money", "vat", "fee"}


def test_modules_are_still_modules(fresh):
    shop = fresh()
    assert shop.tools is shop.tools is sys.modules["shop_a.tools"]
    assert shop.vat() == "vat" and shop.cents() == "cents"
    for name in "money", "private":
        assert importlib.import_module(f"shop_a.{name}") is getattr(shop, name)
    module = importlib.import_module("shop_a.vat")
    assert type(module) is ModuleType and module.RATE == 20
    assert isinstance(shop, ModuleType) and sys.modules["shop_a"] is shop


def test_a_name_that_is_listed_as_a_submodule_is_the_submodule(fresh):
    for names in {"vat": ["RATE"]}, {"vat": ["RATE", "vat"]}:
        shop = fresh(names, submodules=["vat"])
        assert shop.RATE == 20
        assert shop.vat is shop.vat is sys.modules["shop_a.vat"]


def test_a_name_can_be_replaced_and_patched(fresh):
    for name, value, used in product(["vat", "cents"], [len, None, sys], [True, False]):
        shop = fresh()
        if used:
            getattr(shop, name)
        with patch.object(shop, name, value):
            assert getattr(shop, name) is value, (name, value)
        assert getattr(shop, name)() == name
        setattr(shop, name, value)
        assert shop.RATE == 20 and getattr(shop, name) is value, (name, value)


def test_packages_do_not_affect_each_other(fresh):
    first, second = fresh(), fresh({"total": ["total"]}, package="shop_b", keep=True)
    for package in "shop_a", "shop_b":
        importlib.import_module(f"{package}.total")
    assert first.total is sys.modules["shop_a.total"].total
    assert second.total is sys.modules["shop_b.total"].total
    assert first.vat() == "vat" and second.vat is sys.modules["shop_b.vat"]


def test_a_second_call_for_one_package_does_not_undo_the_first(fresh):
    shop = fresh({"vat": ["vat"]})
    first, (second, _, _) = shop.__getattr__, lazy_loader.attach("shop_a", [], {"total": ["total"]})
    shop.__getattr__ = lambda name: (second if name == "total" else first)(name)
    importlib.import_module("shop_a.total")
    assert (shop.vat(), shop.total()) == ("vat", "total")


def test_a_package_keeps_a_class_of_its_own(fresh):
    own = "import sys\nclass Own(type(sys)): answer = 42\nsys.modules[__name__].__class__ = Own"
    shop = fresh(before=own)
    assert (shop.vat(), shop.vat(), shop.answer) == ("vat", "vat", 42)


def test_errors_are_raised_on_each_use(fresh):
    shop = fresh({"faulty": ["faulty"], "empty": ["empty"]})
    for _ in range(2):
        with pytest.raises(ModuleNotFoundError, match="not_installed"):
            _ = shop.faulty
        assert not hasattr(shop, "empty") and not hasattr(shop, "other")


def test_eager_import_loads_everything_and_gives_the_same_names(fresh, monkeypatch):
    monkeypatch.setenv("EAGER_IMPORT", "1")
    shop = fresh()
    assert loaded() == {"tools", "fee", *NAMES}
    assert (shop.vat(), shop.fee(), shop.total(), shop.free) == ("vat", "fee", "total", None)


def test_attach_needs_no_package_yet_and_leaves_its_arguments_alone(fresh):
    fresh()
    submodules, names = ["tools"], {"vat": ["vat", "RATE"]}
    get, listing, public = lazy_loader.attach("shop_b", submodules, names)
    assert "shop_b" not in sys.modules
    assert sorted(listing()) == sorted(public) == ["RATE", "tools", "vat"]
    assert get("vat")() == get("vat")() == "vat"
    assert (submodules, names) == (["tools"], {"vat": ["vat", "RATE"]})
    assert {"attach", "load"} <= set(lazy_loader.__all__)
