import copy
import gc
import itertools
import pickle
import struct
import sys
import time
import weakref
from datetime import datetime, timedelta

import pytest
from dateutil import tz
from dateutil.parser import isoparse, parse

pytestmark = pytest.mark.filterwarnings("ignore:I/O error")  # The lesson has no zone database.

MOST_KEPT = 200
MANY = 260
NUMBERS = itertools.count(1)  # No two tests share a zone.
ZONE_FILE = b"TZif" + bytes(16) + struct.pack(">7l2b", 0, 0, 0, 0, 1, 4, 3600, 0, 0) + b"ONE\0"


class Name(str):
    """A string that a weak reference can watch."""


def letters(number):
    return "Q" + "".join("ABCDEFGHIJ"[int(digit)] for digit in str(number))


@pytest.fixture(autouse=True)
def quick_collections():
    gc.freeze()
    yield
    gc.unfreeze()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("zones")
    (folder / "one").write_bytes(ZONE_FILE)
    return folder


@pytest.fixture(params=["tzoffset", "tzstr", "gettz"])
def source(request, folder):
    """A function that gives a new name each time, and one that gives the zone for a name."""

    def new_name():
        number = next(NUMBERS)
        if request.param != "gettz":
            return Name(letters(number) + "3")
        detour = "".join({"0": "./", "1": ".//"}[bit] for bit in f"{number:b}")
        return Name(f"{folder}/{detour}one")  # Another spelling of the same file.

    if request.param == "tzoffset":
        return new_name, lambda name: tz.tzoffset(name, 3600)
    return new_name, getattr(tz, request.param)


def alive(references):
    gc.collect()
    return sum(reference() is not None for reference in references)


def use_many(source):
    new_name, zone = source
    names = [new_name() for _ in range(MANY)]
    return [weakref.ref(zone(name)) for name in names], [weakref.ref(name) for name in names]


def test_unused_zones_and_their_names_are_freed(source):
    tz.gettz.cache_clear()
    new_name, zone = source
    in_use = [zone(name) for name in (new_name() for _ in range(MANY)) for _ in range(2)]
    once_in_use = [weakref.ref(one) for one in in_use[::2]]
    del in_use
    zones, names = use_many(source)
    assert alive(once_in_use + zones) <= MOST_KEPT
    assert alive(names) <= MOST_KEPT


def test_a_zone_in_use_is_given_out_again_however_many_came_between(source):
    new_name, zone = source
    in_use = {name: zone(name) for name in (new_name() for _ in range(MANY))}
    use_many(source)
    gc.collect()
    assert all(zone(str(name)) is one for name, one in in_use.items())


@pytest.fixture
def built(monkeypatch):
    """Gains an item whenever a zone is built."""
    built = []
    for kind in tz.tzoffset, tz.tzstr, tz.tzfile:

        def build(self, *args, original=kind.__init__, **keywords):
            built.append(type(self).__name__)
            original(self, *args, **keywords)

        monkeypatch.setattr(kind, "__init__", build)
    return built


def test_zones_that_are_asked_for_repeatedly_are_not_rebuilt(source, built):
    new_name, zone = source
    use_many(source)
    names = [new_name() for _ in range(5)]
    for _ in range(2):  # The first time round is for warming up.
        built.clear()
        for name in names * 10:
            zone(name)
            gc.collect()
    assert built == []


def test_a_zone_in_use_is_not_built_a_second_time(source, built):
    new_name, zone = source
    in_use = zone(name := new_name())
    use_many(source)
    built.clear()
    assert zone(name) is in_use
    assert built == []


def test_a_zone_that_comes_back_into_use_is_the_only_one_again(source):
    new_name, zone = source
    zone(name := new_name())
    for _ in range(2):
        in_use = zone(name)
        use_many(source)
        gc.collect()
        assert zone(name) is in_use
        del in_use
        use_many(source)


def test_nothing_is_left_behind_for_each_zone_that_has_gone():
    def blocks_after(numbers):
        for number in numbers:
            tz.tzoffset(None, number)
            tz.tzoffset(f"N{number}", 60)
        gc.collect()
        return sys.getallocatedblocks()

    before = blocks_after(range(1000, 1300))
    assert blocks_after(range(2000, 7000)) - before < 4000, "blocks of memory, for 10,000 zones"


def test_names_that_are_no_zone_are_not_kept(folder):
    for pattern in f"{folder}/NAME", "NAME", "NAME5DEF,nonsense":
        names = [Name(pattern.replace("NAME", letters(next(NUMBERS)))) for _ in range(MANY)]
        assert [tz.gettz(name) for name in names] == [None] * MANY
        references = [weakref.ref(name) for name in names]
        del names
        assert alive(references) <= MOST_KEPT, pattern
    assert tz.gettz("Nowhere/Special") is None


def test_parsed_dates_share_a_zone_and_let_it_go():
    kept = parse("2020-01-01 12:00 -0307")
    stamps = [f"2020-01-01T12:00+{n // 60:02}:{n % 60:02}" for n in range(1, MANY)]
    assert alive([weakref.ref(isoparse(stamp).tzinfo) for stamp in stamps]) <= MOST_KEPT
    assert parse("2021-06-01 09:00 -0307").tzinfo is kept.tzinfo
    assert isoparse("2021-06-01T09:00-03:07").tzinfo is kept.tzinfo
    assert tz.tzoffset(None, -timedelta(hours=3, minutes=7)) is kept.tzinfo
    named = tz.tzoffset("QRT", -10_800)
    assert parse("2021-06-01 09:00 -0300 (QRT)").tzinfo is named
    assert parse("2021-06-01 09:00 QRT", tzinfos={"QRT": -10_800}).tzinfo is named


def test_a_day_in_one_zone_is_still_a_day_when_the_clocks_change():
    rule = "WIN5SUM,M3.2.0,M11.1.0"
    before = datetime(2020, 3, 7, 12, tzinfo=tz.gettz(rule))
    others = [weakref.ref(tz.gettz(letters(next(NUMBERS)) + "3")) for _ in range(MANY)]
    assert datetime(2020, 3, 8, 12, tzinfo=tz.gettz(rule)) - before == timedelta(days=1)
    assert parse("2020-03-08 12:00 WIN", tzinfos={"WIN": rule}).tzinfo is before.tzinfo
    assert alive(others) <= MOST_KEPT


def test_different_arguments_give_different_zones():
    cases = list(itertools.product([None, "", "A", "a", "Ä"], [0, -1, -2, 60, 61, -60, 86_340]))
    zones = [tz.tzoffset(name=name, offset=seconds) for name, seconds in cases]
    assert [(one.tzname(None), one.utcoffset(None).total_seconds()) for one in zones] == cases
    noon = datetime(2020, 1, 1, 12)
    zones = [tz.tzstr("UTC+3"), tz.tzstr("UTC+3", posix_offset=True)]
    assert [one.utcoffset(noon) for one in zones] == [timedelta(hours=3), timedelta(hours=-3)]
    assert tz.tzstr("UTC+3", False) is zones[0]
    for _ in range(2):
        with pytest.raises(ValueError, match="format"):
            tz.tzstr("ABC5DEF,nonsense")


@pytest.mark.parametrize(("kind", "args"), [(tz.tzoffset, ("A", 60)), (tz.tzstr, ("ABC3",))])
def test_subclasses_and_fresh_instances_stand_apart(kind, args):
    class Special(kind):
        pass

    shared, fresh, special = kind(*args), kind.instance(*args), Special(*args)
    assert fresh is not shared
    assert kind(*args) is shared
    assert type(special) is Special
    assert Special(*args) is special


def test_gettz_can_still_be_made_to_look_again(tmp_path):
    path = tmp_path / "late"
    assert tz.gettz(str(path)) is None
    path.write_bytes(ZONE_FILE)
    zone = tz.gettz(str(path))
    assert zone.tzname(datetime(2020, 1, 1)) == "ONE"
    assert tz.gettz.nocache(str(path)) is not zone
    assert tz.gettz(name=str(path)) is zone
    tz.gettz.cache_clear()
    again = weakref.ref(tz.gettz(str(path)))
    assert again() is not zone
    assert tz.gettz(str(path)) is again()
    tz.gettz.cache_clear()
    assert alive([again]) == 0


def test_clearing_gettz_leaves_the_other_zones_alone():
    offset, rule = tz.tzoffset("A", 60), tz.gettz("ABC3")
    tz.gettz.cache_clear()
    assert tz.tzoffset("A", 60) is offset
    assert tz.tzstr("ABC3") is rule


def test_a_file_that_is_no_zone_is_an_error_each_time(tmp_path):
    (tmp_path / "junk").write_bytes(b"junk")
    for _ in range(2):
        with pytest.raises(ValueError):
            tz.gettz(str(tmp_path / "junk"))


def test_zones_can_still_be_copied_and_pickled(source):
    new_name, zone = source
    original = zone(name := str(new_name()))
    assert pickle.loads(pickle.dumps(original)) == copy.deepcopy(original) == original
    gc.collect()
    assert zone(name) is original


def test_the_zone_of_the_machine_is_looked_up_afresh(monkeypatch):
    monkeypatch.setattr(time, "tzname", ("QHERE", "QHERE"))
    monkeypatch.setattr(time, "daylight", 0)
    zones = []
    for hours in 3, 5:
        monkeypatch.setattr(time, "timezone", hours * 3600)
        zones.append(tz.gettz("QHERE"))
        assert zones[-1].utcoffset(datetime(2020, 1, 1)) == timedelta(hours=-hours)


def test_gettz_without_a_name_follows_the_environment(monkeypatch):
    zones = []
    for name in ("AAA", "BBB"):
        monkeypatch.setenv("TZ", name + "3")
        zones.append(tz.gettz())
        assert zones[-1].tzname(datetime(2020, 1, 1)) == name
