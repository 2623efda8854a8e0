"""Text that is no date is refused with ValueError, and dates are read as before."""

import decimal
from datetime import datetime, timedelta
from io import StringIO
from itertools import product
from types import SimpleNamespace

import pytest
from dateutil.parser import parse, parser, parserinfo

DAY = datetime(2021, 6, 15)
WORDS = ["tbc", "xx", "late", "é", "²", "?", "-", " ", "(", "e", "sNaN"]
NEAR_NUMBERS = ["nan", "NaN", "NAN", "Nan", "inf", "Inf", "INF", "infinity", "Infinity"]
NEAR_NUMBERS += ["nAn", "iNF", "INFINITY", "in\0f"]


def outcome(text, read=parse, **options):
    try:
        return read(text, default=DAY, **options)
    except ValueError:
        return "ValueError"
    except Exception as error:
        return type(error).__name__


def not_refused(texts, **options):
    found = {text: outcome(text, **options) for text in texts}
    return {text: result for text, result in found.items() if result != "ValueError"}


def test_a_word_in_place_of_the_minutes_is_refused():
    forms = ["10:{}", "0:{}", "2021-03-04 7:{}", "10:{}:15", "May 5 23:{} pm", "1.5:{}"]
    assert not_refused(form.format(word) for form, word in product(forms, WORDS)) == {}


def test_words_such_as_nan_and_inf_are_no_dates():
    forms = ["{}", "-{}", " {} ", "{} 5", "5 {}", "May {}", "{} May 2020", "{}, 2020", "{}-1-1"]
    assert not_refused(form.format(word) for form, word in product(forms, NEAR_NUMBERS)) == {}


def test_words_such_as_nan_and_inf_are_no_part_of_a_time():
    forms = ["10:{}", "{}:30", "10:30:{}", "10:30 {}x", "{} h", "{} m", "{} s", "{} pm"]
    forms += ["2021-03-04 {}", "2021-03-04T10:{}", "{}(", "10:30+{}"]
    assert not_refused(form.format(word) for form, word in product(forms, NEAR_NUMBERS)) == {}


@pytest.mark.parametrize("option", ["dayfirst", "yearfirst", "ignoretz"])
def test_bad_text_is_refused_whatever_the_options(option):
    assert not_refused(["10:tbc", "nan", "inf", "10:inf"], **{option: True}) == {}


@pytest.mark.parametrize("option", ["fuzzy", "fuzzy_with_tokens"])
def test_fuzzy_parsing_gives_a_result_or_a_value_error(option):
    for text in ["at 10:tbc", "Nan came at 10:30", "inf", "see 10:inf", "nan!", "May 5, inf"]:
        found = outcome(text, **{option: True})
        assert found == "ValueError" or isinstance(found, datetime | tuple), text
    assert not_refused(["nan", "inf", "no date here"], **{option: True}) == {}


def test_a_word_that_is_skipped_counts_for_nothing_and_is_handed_back():
    for word, form in product(NEAR_NUMBERS[:-1], ["{} at 10:30", "{} 10:30"]):
        found = outcome(form.format(word), fuzzy_with_tokens=True)
        if found != "ValueError":
            assert found[0] == DAY.replace(hour=10, minute=30) and word in "".join(found[1])


def test_every_way_into_the_parser_refuses_bad_text():
    class Dutch(parserinfo):
        HMS = (("u", "uur"), ("m", "min"), ("s", "sec"))

    texts = ["10:tbc", "nan", "inf", "10:inf"]
    assert not_refused(texts, read=parser().parse) == {}
    assert not_refused(texts, read=parser(Dutch()).parse) == {}
    assert not_refused(texts, parserinfo=Dutch()) == {}
    assert not_refused(text.encode() for text in texts) == {}
    assert not_refused(map(StringIO, texts)) == {}
    for wrap in [str.encode, StringIO, lambda text: bytearray(text.encode())]:
        assert outcome(wrap("10:30.5")) == DAY.replace(hour=10, minute=30, second=30)
    assert outcome("9.5 uur", parserinfo=Dutch()) == DAY.replace(hour=9, minute=30)


def test_fractions_of_hours_and_minutes_are_exact():
    for whole, tenths in product([0, 5, 10, 23], range(10)):
        number, sixtieths = f"{whole}.{tenths}", whole * 60 + tenths * 6
        assert outcome(f"{number}h") == DAY + timedelta(minutes=sixtieths)
        assert outcome(f"7h {number}m") == DAY + timedelta(hours=7, seconds=sixtieths)
        assert outcome(f"7:{number}") == DAY + timedelta(hours=7, seconds=sixtieths)


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("0:00", "00:00:00"),
        ("9:5", "09:05:00"),
        ("9:005", "09:05:00"),
        ("9:30,5", "09:30:30"),
        ("23:59:59.25", "23:59:59.250000"),
        ("\u0661\u0660:\u0663\u0660", "10:30:00"),
        ("\u0665.\u0665h", "05:30:00"),
        ("\uff17:\uff13\uff10.\uff15", "07:30:30"),
        ("7:30.99999999999999999999", "07:30:59"),
        ("1.99999999999999999999h", "01:59:00"),
        ("10:30.", "10:30:00"),
        ("103015.000001", "10:30:15.000001"),
        ("12 am", "00:00:00"),
        ("0h 0m 1s", "00:00:01"),
    ],
    ids=ascii,
)
def test_unusual_times_are_still_read(text, time):
    assert str(outcome(text)) == f"2021-06-15 {time}"


def test_fuzzy_parsing_still_skips_words():
    when = DAY.replace(hour=10, minute=30)
    for word in [
        "information",
        "finance",
        "Nancy",
        "infinite",
        "note:",
        "tbc",
        "m²",
        "½",
        "四",
        "e",
    ]:
        assert outcome(f"{word} at 10:30", fuzzy=True) == when
    assert outcome("note: tbc, snan at 10:30", fuzzy=True) == when
    assert outcome("banana 10:30", fuzzy_with_tokens=True) == (when, ("banana ",))


def test_other_bad_text_is_refused_as_before():
    assert not_refused(["10:60", "24:00", "10:30:61", "10:-5", "10:1e1", "1e1h", "1_0h", ""]) == {}
    pytest.raises(ValueError, parse, "next week").match("next week")


def test_a_huge_year_still_overflows():
    assert outcome("9" * 20) == outcome("9" * 40) == outcome("9" * 400) == "OverflowError"
    assert outcome("9" * 20 + "h") == outcome("1 May " + "9" * 20) == "OverflowError"
    assert outcome("9" * 20 + ":30") == outcome("10:" + "9" * 20) == "OverflowError"


def test_the_callers_own_mistakes_are_not_disguised():
    assert outcome(None) == outcome(20210615) == "TypeError"
    assert outcome("10:30", no_such_option=True) == "TypeError"
    assert outcome("10:30 ABC", tzinfos=lambda name, offset: 1 / 0) == "ZeroDivisionError"
    pytest.raises(AttributeError, parse, "10:30", default=5)
    pytest.raises(UnicodeDecodeError, parse, b"10:\xff")


def test_the_programs_decimal_settings_are_left_alone():
    with decimal.localcontext(decimal.Context(prec=20, traps=[decimal.InvalidOperation])) as own:
        outcome("10:tbc"), outcome("nan"), outcome("10:30.5")
        assert decimal.getcontext() is own
        assert own.prec == 20 and own.traps[decimal.InvalidOperation]


@pytest.mark.parametrize("traps", [[], [decimal.FloatOperation, decimal.InvalidOperation]])
def test_the_programs_decimal_traps_make_no_difference(traps):
    with decimal.localcontext(decimal.Context(traps=traps)):
        assert not_refused(["10:tbc", "nan", "inf", "10:inf", "10:snan", "nan pm"]) == {}
        assert outcome("10:30.5") == outcome("10h 30.5m") == DAY + timedelta(minutes=630.5)


def test_a_parser_works_after_it_has_refused_some_text():
    read = parser().parse
    assert outcome("2020-01-02 10:tbc", read) == "ValueError"
    assert outcome("8:15", read) == DAY.replace(hour=8, minute=15)


@pytest.mark.parametrize(
    "hook", ["weekday", "month", "hms", "ampm", "jump", "convertyear", "tzoffset", "validate"]
)
def test_an_error_in_a_hook_keeps_its_type(hook):
    for kind in [ZeroDivisionError, OverflowError, TypeError, AttributeError, KeyError, OSError]:

        def fail(*args, kind=kind, **options):
            raise kind

        faulty = type("Faulty", (parserinfo,), {hook: fail})
        assert outcome("2021 May 5 10 pm UTC", parserinfo=faulty()) == kind.__name__
        assert outcome("10:30 ABC", tzinfos=fail) == kind.__name__
        assert outcome(SimpleNamespace(read=fail)) == kind.__name__


@pytest.mark.parametrize("fuzzy", [False, True])
def test_no_word_in_any_place_causes_another_exception(fuzzy):
    for text in ["2021 - 03 - 04 T 10 : 30 : 15 + 01 : 00", "5 May 2021 , 10 h 30 m 15 s"]:
        parts = text.split()
        for place, word, gap in product(
            range(len(parts)), ["tbc", "nan", "inf", "infinity", "snan", "²"], ["", " "]
        ):
            changed = gap.join([*parts[:place], word, *parts[place + 1 :]])
            found = outcome(changed, fuzzy=fuzzy)
            assert found == "ValueError" or (fuzzy and isinstance(found, datetime)), changed


def test_a_word_that_only_contains_nan_or_inf_can_name_a_month():
    class Invented(parserinfo):
        MONTHS = ("Nanuary", "Rainfall")

    assert outcome("5 Nanuary 2020", parserinfo=Invented()) == datetime(2020, 1, 5)
    assert outcome("5 Rainfall 2020", parserinfo=Invented()) == datetime(2020, 2, 5)
