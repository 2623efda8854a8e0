import copy
import pickle
import re
from datetime import date, datetime, time, timedelta, timezone
from itertools import product

import parse
import pytest

CLOCK = "{:%H:%M:%S.%f}"
FRACTIONS = [digits[:size] for digits in ("123456", "000700", "999999") for size in range(1, 7)]
READERS = [
    parse.parse,
    parse.search,
    lambda *args, **options: next(parse.findall(*args, **options), None),
]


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
    formats += ["%H.%M.%S.%f %d.%m.%Y", "%d.%m.%y %H:%M:%S.%f", "%a %d %b %Y %I:%M:%S:%f %p"]
    formats += ["%Y-%m-%d %f", "%A %B %d %Y %S %f", "%Y %j T%fT%H"]
    moment = datetime(2024, 11, 29, 10, 20, 30)
    for form, fraction in product(formats, FRACTIONS):
        text = moment.strftime(form.replace("%f", fraction))
        result = parse.parse("<{at:" + form + "}>", f"<{text}>")
        assert result is not None, text
        assert result["at"] == datetime.strptime(text, form)


def test_a_time_zone_may_follow():
    zone = timezone(timedelta(hours=2))
    for fraction, offset in product(FRACTIONS, ["+0200", "+02:00", "+020000"]):
        text = f"2024-01-02 10:20:30.{fraction}{offset}"
        found = parse.parse("{at:%Y-%m-%d %H:%M:%S.%f%z}", text)["at"]
        assert (found, found.tzinfo) == (
            datetime(2024, 1, 2, 10, 20, 30, micro(fraction), zone),
            zone,
        )


def test_the_fields_around_a_time_are_not_disturbed():
    for fraction in FRACTIONS:
        text = f"v1.5 10:20:30.{fraction} 11:00:00.5 42 at 10:20:30.25"
        result = parse.parse(f"{{}} {CLOCK} {CLOCK} {{:d}} {{}}", text)
        times = time(10, 20, 30, micro(fraction)), time(11, 0, 0, 500000)
        assert result.fixed == ("v1.5", *times, 42, "at 10:20:30.25")
        assert result.spans[1] == (5, 14 + len(fraction))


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
    for read, text in product(READERS, ["25:20:30.123456", "10:61:30.5"]):
        with pytest.raises(ValueError):
            read(CLOCK, text)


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


def test_a_fraction_takes_all_that_it_can_and_leaves_the_rest():
    rests = {"": "()", "{:d}": "([0-9]+)", "{}": "(.+?)", "0{:l}": "0([a-z]+)", ".{}": r"\.(.+?)"}
    for (rest, pattern), size, end in product(rests.items(), range(10), ["", "0s", ".5", " x"]):
        layout, text = "at {:%M:%S,%f}" + rest, f"at 20:30,{'102345678'[:size]}{end}"
        for read, match in zip(READERS, [re.fullmatch, re.search, re.search], strict=True):
            found, wanted = read(layout, text), match("at (20:30,([0-9]{1,6}))" + pattern, text)
            assert (found is None) == (wanted is None), (layout, text)
            if wanted:
                assert found[0] == time(0, 20, 30, micro(wanted[2])), (layout, text)
                assert found.spans[0] == wanted.span(1), (layout, text)
                assert not rest or found.spans[1] == wanted.span(3), (layout, text)


def test_a_field_beside_a_time_keeps_its_own_pattern():
    for read, pattern in product(READERS, ["[0-9]{6}", r"\d{6}", "123456|%f"]):
        types = {"Pin": parse.with_pattern(pattern)(lambda text: text)}
        for field in ("{:Pin}", "{:6.6}"):
            layout = f"{CLOCK} <{field}>"
            assert read(layout, "10:20:30.5 <123456>", extra_types=types)[1] == "123456"
            assert read(layout, "10:20:30.500000 <123>", extra_types=types) is None, field
    assert parse.parse(CLOCK + " [0-9]{{6}}", "10:20:30.5 [0-9]{6}") is not None


def test_a_converter_beside_a_time_is_called_once_and_its_error_comes_through():
    def level(text):
        asked.append(text)
        raise ValueError("unknown level")

    for read, fraction in product(READERS, ["5", "500000"]):
        asked = []
        with pytest.raises(ValueError, match="unknown level"):
            read(CLOCK + " {:Level};", f"10:20:30.{fraction} v1.5;", extra_types={"Level": level})
        assert asked == ["v1.5"]


def test_case_and_line_breaks_count_as_before():
    for read, fraction in product(READERS, ["5", "500000"]):
        layout, text = "at {:%S.%f} {};", f"AT 30.{fraction} a\nb;"
        assert read(layout, text).fixed == (time(0, 0, 30, 500000), "a\nb")
        assert read(layout, text, case_sensitive=True) is None


def test_a_compiled_parser_can_be_copied():
    parser = parse.compile("{at:%S.%f} {log[event]}")
    for twin in (copy.deepcopy(parser), pickle.loads(pickle.dumps(parser))):
        assert twin.parse("30.5 up").named == {"at": time(0, 0, 30, 500000), "log": {"event": "up"}}


def test_a_date_without_a_year_is_read_as_before():
    found, whole = (parse.parse("{:%j %S.%f}", f"002 30.{end}")[0] for end in ("5", "500000"))
    assert found.replace(year=2024) == datetime(2024, 1, 2, 0, 0, 30, 500000)
    assert 1900 not in (found.year, whole.year)
