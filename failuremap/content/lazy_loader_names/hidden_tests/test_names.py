"""A small package is written to disk, and imported afresh for each order of statements."""

import importlib
import sys
from itertools import product
from types import ModuleType
from unittest.mock import ANY, patch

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
    "tax/__init__.py": "from .tax import tax",
    "tax/tax.py": "class tax: pass",
    "deep/__init__.py": "from . import deep",
    "deep/deep.py": "",
    "far/away/down.py": "far = 0",
    "wallet.py": "from . import money as wallet",
    "made.py": "def __getattr__(name):\n if name == 'made': return 7\n raise AttributeError(name)",
    "loop.py": "from . import cents\nloop = cents()",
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
        shop = fresh(names, submodules=["vat"])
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


def test_an_assignment_outlasts_the_loading_of_any_module(fresh):
    statements = ["from shop_a import RATE, total", "import shop_a.vat, shop_a.fee.rules"]
    statements += ["from shop_a import *"]
    for name, value, statement in product(["vat", "RATE", "fee"], [0, len], statements):
        shop = fresh()
        setattr(shop, name, value)
        exec(statement, {})
        assert getattr(shop, name) is value, (name, statement)
    shop = fresh()
    shop.RATE = 5
    assert (shop.vat(), shop.RATE) == ("vat", 5)


def test_any_other_module_can_be_assigned_to_a_name(fresh):
    shop, other = fresh(), fresh(package="shop_b", keep=True)
    assert (shop.vat(), other.vat(), shop.cents()) == ("vat", "vat", "cents")
    modules = [sys.modules["shop_a.money"], sys.modules["shop_b.vat"], ModuleType("vat")]
    for value in *modules, ANY:
        shop.vat = value
        assert shop.vat is value


def test_a_name_may_hold_any_kind_of_value(fresh):
    homes = {name: name for name in ["tax", "deep", "wallet", "made", "loop"]}
    homes["far"] = "far.away.down"
    for (name, home), is_imported in product(homes.items(), [False, True]):
        shop = fresh({home: [name], "money": ["cents"]})
        if is_imported:
            importlib.import_module(f"shop_a.{home}")
        for _ in range(2):
            assert getattr(shop, name) is getattr(sys.modules[f"shop_a.{home}"], name), name


def test_names_survive_a_reload_of_the_package(fresh):
    shop = fresh()
    assert shop.vat() == "vat"
    importlib.reload(shop)
    importlib.import_module("shop_a.total")
    assert (shop.vat(), shop.total()) == ("vat", "total")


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
    for name in "total", "vat":
        importlib.import_module(f"shop_a.{name}")
    assert (shop.vat(), shop.total()) == ("vat", "total")


@pytest.mark.parametrize("eager", ["", "1"])
def test_a_package_keeps_a_class_of_its_own(fresh, monkeypatch, eager):
    monkeypatch.setenv("EAGER_IMPORT", eager)
    own = "import sys\nclass Own(type(sys)): answer = 42\nsys.modules[__name__].__class__ = Own"
    shop = fresh(before=own)
    for _ in range(2):
        assert (shop.vat(), shop.fee(), shop.free, shop.answer) == ("vat", "fee", None, 42)
    assert isinstance(shop, shop.Own)


def test_a_package_may_take_a_class_of_its_own_later(fresh):
    shop = fresh()
    shop.__class__ = type("Own", (ModuleType,), {"answer": 42})
    for _ in range(2):
        assert (shop.vat(), shop.fee(), shop.answer) == ("vat", "fee", 42)


def test_errors_are_raised_on_each_use(fresh):
    shop = fresh({"faulty": ["faulty"], "empty": ["empty"]})
    for _ in range(2):
        with pytest.raises(ModuleNotFoundError, match="not_installed"):
            _ = shop.faulty
        assert not hasattr(shop, "empty") and not hasattr(shop, "other")


def test_a_name_that_cannot_be_loaded_spoils_nothing_else(fresh, monkeypatch):
    shop = fresh({"faulty": ["faulty"], "empty": ["empty"], "vat": ["absent", "vat"]})
    empty = importlib.import_module("shop_a.empty")
    assert not hasattr(shop, "empty") and not hasattr(shop, "absent")
    assert shop.vat() == "vat"
    empty.empty = "at last"
    assert shop.empty == "at last"
    with pytest.raises(ImportError, match="not_installed"):
        _ = shop.faulty
    monkeypatch.setitem(sys.modules, "a_module_that_is_not_installed", sys)
    assert not hasattr(shop, "faulty")
    assert fresh({"vat": ["absent", "vat"]}).vat() == "vat"


def test_eager_import_raises_errors_at_once(fresh, monkeypatch):
    monkeypatch.setenv("EAGER_IMPORT", "1")
    for name, error in ("faulty", ImportError), ("empty", (AttributeError, ImportError)):
        with pytest.raises(error):
            fresh({name: [name]})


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
    sys.modules["shop_b"].__getattr__ = get
    assert sys.modules["shop_b"].vat() == "vat"
    assert (submodules, names) == (["tools"], {"vat": ["vat", "RATE"]})
    assert {"attach", "load"} <= set(lazy_loader.__all__)
