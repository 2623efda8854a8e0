from datetime import date, datetime, time, timedelta, timezone
from itertools import product

import parse
import pytest

CLOCK = "{:%H:%M:%S.%f}"
FRACTIONS = [digits[:size] for digits in ("123456", "000700", "999999") for size in range(1, 7)]


def micro(fraction):
    return int(fraction.ljust(6, "0"))


def test_a_fraction_has_one_to_six_digits():
    for fraction in FRACTIONS:
        result = parse.parse(CLOCK, f"10:20:30.{fraction}")
        assert result is not None, fraction
        assert result.fixed == (time(10, 20, 30, micro(fraction)),)


def test_a_longer_fraction_does_not_match():
    for fraction in ("1234567", "1230000", "123456789"):
        assert parse.parse(CLOCK, f"10:20:30.{fraction}") is None


def test_a_fraction_is_made_of_the_digits_0_to_9():
    for fraction in (
        "",
        "abc",
        "12a",
        "-12",
        " 12",
        "12 ",
        "1.2",
        "1_2",
        "123\n",
        "١٢٣",
        "１２３４５６",
    ):
        assert parse.parse(CLOCK, f"10:20:30.{fraction}") is None, fraction
    assert parse.parse(CLOCK, "10:20:30") is None


def test_the_fraction_may_stand_anywhere_in_the_format():
    formats = ["%Y-%m-%d %H:%M:%S,%f", "%Y%m%dT%H%M%S%f", "%f %S:%M:%H %d/%m/%Y", "%Y %j %S.%fZ"]
    moment = datetime(2024, 11, 29, 10, 20, 30)
    for form, fraction in product(formats, FRACTIONS):
        text = moment.strftime(form.replace("%f", fraction))
        result = parse.parse("<{at:" + form + "}>", f"<{text}>")
        assert result is not None, text
        assert result["at"] == datetime.strptime(text, form)


def test_a_time_zone_may_follow():
    zone = timezone(timedelta(hours=2))
    for fraction in FRACTIONS:
        result = parse.parse("{at:%Y-%m-%d %H:%M:%S.%f%z}", f"2024-01-02 10:20:30.{fraction}+0200")
        assert result["at"] == datetime(2024, 1, 2, 10, 20, 30, micro(fraction), zone)


def test_the_fields_around_a_time_are_not_disturbed():
    for fraction in FRACTIONS:
        text = f"v1.5 10:20:30.{fraction} 11:00:00.5 42 at 10:20:30.25"
        result = parse.parse(f"{{}} {CLOCK} {CLOCK} {{:d}} {{}}", text)
        times = time(10, 20, 30, micro(fraction)), time(11, 0, 0, 500000)
        assert result.fixed == ("v1.5", *times, 42, "at 10:20:30.25")
        assert result.spans[1] == (5, 14 + len(fraction))


def test_search_takes_the_whole_fraction():
    for fraction in FRACTIONS:
        result = parse.search(CLOCK, f"began 10:20:30.{fraction} today")
        assert result[0] == time(10, 20, 30, micro(fraction)), fraction


def test_search_still_stops_after_six_digits():
    assert parse.search(CLOCK, "10:20:30.123456789")[0] == time(10, 20, 30, 123456)
    assert parse.parse(CLOCK + "{:d}", "10:20:30.123456789")[1] == 789


def test_findall_finds_fractions_of_every_length():
    text = ", ".join(f"10:20:30.{fraction}" for fraction in FRACTIONS)
    found = [result[0].microsecond for result in parse.findall(CLOCK, text)]
    assert found == [micro(fraction) for fraction in FRACTIONS]


def test_a_compiled_parser_reads_one_length_after_another():
    for case_sensitive in (False, True):
        parser = parse.compile(CLOCK, case_sensitive=case_sensitive)
        for fraction in FRACTIONS:
            match = parser.parse(f"10:20:30.{fraction}", evaluate_result=False)
            assert match.evaluate_result()[0].microsecond == micro(fraction)


def test_the_other_directives_are_as_strict_as_before():
    for form, text in [
        ("%H:%M:%S.%f", "10:20:3.123456"),
        ("%H:%M:%S.%f", "10:2:30.123456"),
        ("%H:%M:%S.%f", "100:20:30.123456"),
        ("%H:%M:%S", "10:20:30.123"),
        ("%Y-%m-%d", "24-01-02"),
        ("%y-%m-%d", "4-01-02"),
        ("%Y-%m-%d", "2024-Jan-02"),
        ("%H:%M:%S.%f", "10:20:3.5"),
        ("%H:%M:%S.%f", "10:2:30.5"),
        ("%Y %S.%f", "24 30.5"),
        ("%S.%f%z", "30.5+2"),
    ]:
        assert parse.parse("{:" + form + "}", text) is None, text


def test_the_other_directives_read_what_they_did_before():
    assert parse.parse("{:%Y-%m-%d}", "2024-1-2")[0] == date(2024, 1, 2)
    assert parse.parse("{:%I:%M %p}", "9:05 pm")[0] == time(21, 5)
    assert parse.parse("{:f} {:%}", "1.1234567 50%").fixed == (1.1234567, 0.5)


def test_an_impossible_time_is_still_an_error():
    with pytest.raises(ValueError):
        parse.parse(CLOCK, "25:20:30.123456")


def test_a_fraction_leaves_the_digits_that_the_next_code_needs():
    for (form, text), fraction in product(
        [("%j %S.%f%Y", "002 30.{}2024"), ("%Y %j %S.%f0Z", "2024 002 30.{}0Z")], FRACTIONS
    ):
        result = parse.parse("{:" + form + "}", text.format(fraction))
        assert result is not None, (form, fraction)
        assert result[0] == datetime(2024, 1, 2, 0, 0, 30, micro(fraction))


def test_a_fraction_is_exact_and_may_be_the_whole_format():
    for fraction in [*FRACTIONS, "0", "000249", "00785", "0157", "000001"]:
        assert parse.parse("{:%f}", fraction)[0] == time(microsecond=micro(fraction))
        assert parse.parse(CLOCK, f"00:00:00.{fraction}")[0] == time(microsecond=micro(fraction))
    assert parse.parse("{:%f}", "1234567") is None


def test_a_time_may_be_padded_or_repeated():
    assert parse.parse("[{:^%S.%f}]", "[  30.25 ]")[0] == time(0, 0, 30, 250000)
    twice = parse.compile("{at:%S.%f} {at:%S.%f}")
    assert twice.parse("30.25 30.25").named == {"at": time(0, 0, 30, 250000)}
    assert twice.parse("30.25 30.26") is None


def test_searching_keeps_to_its_bounds_and_its_order():
    text = "10:20:30.5 10:20:31.123456789 10:20:32. 10:20:33.250000"
    found = [result[0].microsecond for result in parse.findall(CLOCK, text)]
    assert found == [500000, 123456, 250000]
    assert parse.search(CLOCK, text).spans == {0: (0, 10)}
    assert parse.search(CLOCK, text, pos=2, endpos=22)[0] == time(10, 20, 31, 120000)


def test_the_other_types_of_field_keep_their_own_fractions():
    assert parse.parse("{:tt}", "10:20:30.5000000")[0] == time(10, 20, 30, 500000)
    assert parse.parse("{:f}%f", "1.5%f")[0] == 1.5
    assert parse.parse("{:f}%f", "1.5 123") is None
    assert parse.parse("{:%f}", "any", {"%f": str.upper})[0] == "ANY"
