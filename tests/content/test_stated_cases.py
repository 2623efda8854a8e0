"""Each case that a function's contract states is met by some input. The audit does the bounds.

A function here is named after a contract, takes one input, and says which of the cases it meets.
"""

import re
from datetime import date
from itertools import product

import pytest

from failuremap.course.index import course
from failuremap.judge.cases import load_cases

CONTRACTS = {one.contract.folder.name: one for one in course() if not one.contract.package}


def holding(text, **patterns):
    return {name: re.search(pattern, text, re.DOTALL) for name, pattern in patterns.items()}


def each_combination(values, *choices):
    return {one: one == values for one in product(*choices)}


def column(table, name):
    return [row[table["columns"].index(name)] for row in table["rows"]]


def repeats(items):
    return len(set(map(repr, items))) < len(items)


def alert_rules(rules, samples):
    pairs = [(side, limit, one.get(name)) for name, side, limit in rules[:9] for one in samples[:9]]
    limits, values = [rule[2] for rule in rules], [v for one in samples for v in one.values()]
    return {
        **{side: any(p[0] == side and p[1] == p[2] for p in pairs) for side in ("above", "below")},
        **{("limit", n): n in limits for n in (0, -(2**63), 2**63)},
        **{("value", n): n in values for n in (0, -(2**63), 2**63)},
        "no rule": samples and not rules,
        "no sample": rules and not samples,
        "a metric is absent": any(value is None for *_, value in pairs),
        "an empty name": any(rule[0] == "" for rule in rules),
        "a rule twice": repeats(rules),
    }


def batch_recall(notice, shops):
    return {
        "no notice": shops and not notice,
        "no shop": not shops,
        "an empty shop": [] in shops.values(),
        "an empty name": "" in shops,
        "a batch twice": repeats(notice),
        "several shelves": any(repeats([code for code, _ in one]) for one in shops.values()),
        **holding("\n".join(notice), space=" ", hyphen="-", digits_alone=r"(?m)^\d+$"),
    }


def booking_conflict(bookings, request):
    starts, ends = {one[0] for one in bookings}, {one[1] for one in bookings}
    return {
        "none": not bookings,
        "repeated": repeats(bookings),
        "touching": starts & ends,
        "ends as the request starts": request[0] in ends,
        "starts as the request ends": request[1] in starts,
    }


def byte_range(header, size):
    forms = {"A-B": r"=\d+-\d", "A-": "-$", "-N": "=-"}
    numbers = re.findall(r"\d+", header)
    kinds = {
        "zero": any(int(n) == 0 for n in numbers),
        "leading zero": any(n[0] == "0" and int(n) for n in numbers),
        "the size": any(int(n) == size for n in numbers),
        "the last byte": any(int(n) == size - 1 for n in numbers),
        "huge": any(int(n) > 2**64 for n in numbers),
        "one byte": size == 1,
    }
    return {(f, k): kinds[k] and re.search(forms[f], header) for f, k in product(forms, kinds)}


def cable_survey(sightings):
    names = {name for one in sightings for name in one}
    return {
        "none": not sightings,
        "reversed": any(one[::-1] in sightings for one in sightings[:20]),
        "another case": len({name.lower() for name in names}) < len(names),
        "a space at an end": any(name != name.strip() for name in names),
    }


def changing_pages(table, size, changes):
    return {
        "empty": not table,
        "time 0": 0 in table.values(),
        "equal times": repeats([*table.values()]),
        "deleted": any(None in change.values() for change in changes),
        "moved": any(n in table and t is not None for c in changes for n, t in c.items()),
        "added": any(n not in table and t is not None for c in changes for n, t in c.items()),
        **holding(" ".join(table), colon=":", comma=",", hyphen="-", longest=r"\S{20}"),
    }


def chess_notation(move):
    found = move["board"][move["from"]], move["to"] in move["board"]
    return each_combination(found, "KQRBNkqrbn", (False, True))


def cron_day(schedule, when):
    items = {"star": r"\*(,|$)", "star step": r"\*/", "range": r"-\d+(,|$)", "step": r"-\d+/"}
    items |= {"list": ",", "leading zero": r"\b0\d", "late star": r",\*"}
    fields, is_sunday = schedule.split(), date.fromisoformat(when).weekday() == 6
    return {
        **{(at, name): re.search(items[name], fields[at]) for at in range(3) for name in items},
        **{("Sunday", n): is_sunday and fields[2] == n for n in "07"},
        "leap day": when.endswith("02-29"),
    }


def csv_record(rows):
    fields = {field for row in rows for field in row}
    return {
        "no rows": not rows,
        "one empty field": [""] in rows,
        "two empty fields": ["", ""] in rows,
        **{mark: mark in fields for mark in ',"\n\r '},
    }


def dependency_order(needs, target):
    return {
        "not a key": target not in needs,
        "nothing at all": not needs,
        "needs itself": target in needs.get(target, ()),
        "another needs itself": any(n in needs[n] for n in needs if n != target),
        "named cycle": "cycle" in needs,
    }


def expense_summary(claims):
    approved = [row for row in claims["rows"] if row[2] == "approved"]
    labels = product((0, 1), (None, ""))
    return {
        **{(at, label): any(row[at] == label for row in approved) for at, label in labels},
        "none approved": not approved,
        "a refund": any(row[3] < 0 for row in approved),
        "nearly approved": any(
            str(s).strip().lower() == "approved" != s for s in column(claims, "status")
        ),
    }


def field_path(query):
    rows, path = query
    ends = [repr(row[path[0]]) for row in rows if len(path) == 1 and path[0] in row]
    return {
        "no rows": not rows,
        "an empty path": rows and not path,
        "an empty key": "" in path,
        **{value: value in ends for value in ("0", "False", "''", "[]", "None")},
    }


def flash_response(trace, flashes, width):
    return {
        "no flash": not flashes,
        "just fits": len(trace) - width in flashes,
        "just too late": len(trace) - width + 1 in flashes,
        "all too late": flashes and flashes[0] > len(trace) - width,
        "at the start": 0 in flashes,
    }


def iso_week(when):
    day = date.fromisoformat(when)
    edges = ("12-29", "12-31", "01-01", "01-03", "01-04")
    return each_combination((when[5:], day.weekday()), edges, range(7))


def json_pointer(document, pointer):
    on_a_list = pointer * isinstance(document, list)
    return {
        "whole": pointer == "",
        "no parts": pointer and not isinstance(document, list | dict),
        **holding(pointer, empty_key="/(/|$)", tilde="~0", slash="~1", both="~01"),
        **holding(on_a_list, leading_zero=r"^/0\d", negative="^/-1", position=r"^/\d+$"),
    }


def keyset_pages(table, size):
    times = [*table.values()]
    return {
        "empty": not table,
        "no times": times and set(times) == {None},
        "time 0 and none": {0, None} <= set(times),
        "a full last page": table and len(table) % size == 0,
        "equal times": repeats(times),
    }


def legal_chess_notation(pieces, start, target):
    board = {piece[1:]: piece[0] for piece in pieces.split()}
    found = each_combination((board[start], target in board), "QRBNqrbn", (False, True))
    return found | holding(pieces, several_spaces="   ")


def live_captions(text, size):
    return {"empty": not text} | holding(
        text,
        blank_line=r"\n[ \r]*\n",
        unfinished=r"[^\n]\Z",
        return_inside=r"\S\r\S",
        tab_at_an_end=r"\t\n",
        other_line_break="[\x0b\x0c\x85\u2028]",
        four_bytes="[\U00010000-\U0010ffff]",
        byte_order_mark="^\ufeff",
    )


def loyalty_points(balances, scans):
    return {
        "no scan": not scans,
        "scanned again": repeats([scan[2] for scan in scans]),
        "over the limit": any(balances[scan[1]] + scan[3] > 10_000 for scan in scans),
        "no points": any(scan[3] == 0 for scan in scans),
        "an empty receipt": any(scan[2] == "" for scan in scans),
    }


def lru_cache(steps, capacity):
    values = [repr(step[2]) for step in steps if step[0] == "set"]
    stored = {value: value in values for value in ("0", "''", "True", "False", "None")}
    return {"no steps": not steps, **stored}


def mailing_lists(lists, messages):
    return {
        "no lists": messages and not lists,
        "no messages": not messages,
        "an empty list": any(lists.get(to) == [] for _, to in messages),
        "holds itself": any(to in lists.get(to, ()) for _, to in messages),
        "to oneself": any(sender == to not in lists for sender, to in messages),
        "the sender is a member": any(sender in lists.get(to, ()) for sender, to in messages),
        "an empty address": any(to == "" for _, to in messages),
    }


def minor_units(price, currency):
    whole, _, decimals = price.lstrip("-").partition(".")
    start = "zero" if not int(whole) else "leading zero" if whole[0] == "0" else "plain"
    found = currency, price[0] == "-", start, min(len(decimals), 4)
    starts = ("zero", "leading zero", "plain")
    return each_combination(found, ("USD", "JPY", "KWD"), (False, True), starts, range(5))


def monthly_rain(log):
    return {"empty": "" in column(log, "date"), "dry": 0 in column(log, "mm")} | holding(
        " ".join(map(str, column(log, "date"))),
        slashes=r"\d/",
        points=r"\d\.",
        leading_zero=r"\b0\d",
        no_such_month=r"[/.](1[3-9]|[23]\d)[/.]",
        no_such_day=r"31[/.]0?[469][/.]",
        leap_day=r"29[/.]0?2[/.]",
    )


def monthly_schedule(start, every, count):
    days = {day: start.endswith(day) for day in ("-01", "02-28", "02-29", "-30", "-31")}
    return {**days, "none": count == 0}


def parcel_manifest(table):
    return {
        **{name: None in column(table, name) for name in table["columns"]},
        "Namibia": "NA" in column(table, "country"),
        **holding(
            "\n".join(filter(None, column(table, "postcode"))),
            leading_zero=r"(?m)^0\d+$",
            space=" ",
            hyphen="-",
        ),
    }


def path_with_default(data, path, default):
    end = repr(data[path[0]]) if len(path) == 1 and path[0] in data else ""
    return {
        "no data": not data,
        "no default": default is None,
        **{value: value == end for value in ("0", "False", "''", "[]", "{}", "None")},
    }


def query_string(query):
    return {"empty": not query} | holding(
        query,
        empty_piece="&&",
        empty_key="(^|&)=",
        no_equals_sign="(^|&)[^=&]+(&|$)",
        two_equals_signs="=[^&]*=",
        plus=r"\+",
        lower_case="%[0-9a-f][a-f]",
        escaped_plus="%2[bB]",
        escaped_percent="%25",
        escaped_separator="%26",
        four_bytes="%[fF]0",
        semicolon=";",
    )


def race_results(sheet):
    times = [end - start for _, start, end in sheet["rows"] if end is not None]
    return {
        "one gave up": None in column(sheet, "finish"),
        "all gave up": not times,
        "a tie": repeats(times),
        **{bib: bib in column(sheet, "bib") for bib in (1, 9999)},
    }


def regional_sales(orders, cards):
    return {
        "no card": set(column(orders, "customer")) - set(column(cards, "customer")),
        "several cards": repeats(column(cards, "customer")),
        "a region named Unlisted": "Unlisted" in column(cards, "region"),
        "an order for nothing": 0 in column(orders, "pounds"),
    }


def rural_route(line):
    words = " ".join(line.upper().replace(".", "").split())
    return {"empty": not line, "no words": line and not words} | holding(
        words,
        route="RURAL ROUTE",
        rte="RURAL RTE",
        contract="HIGHWAY CONTRACT",
        highway="HIGHWAY$",
        box=r"\bBX\b",
        joined=r"\bRR[1-9]",
        leading_zero=r"\bRR0\d",
        not_only_digits=r"\bRR\d+[A-Z]",
    )


def shift_minutes(clock_in, clock_out, place):
    places = ["London", "Berlin", "New_York", "Sydney", "Lord_Howe", "Kolkata", "UTC"]
    return {"no minutes": clock_in == clock_out, **{one: place.endswith(one) for one in places}}


def sound_levels(table, block):
    sound = [left + right for left, right in table["rows"]]
    return {
        "silence": not any(sound[:block]),
        "a power below 1": 0 < sum(one * one for one in sound[:block]) < len(sound[:block]),
        "a short last block": len(sound) > block and len(sound) % block,
        "longer than the recording": block > len(sound),
        "both lowest": -65_536 in sound,
    }


def spell_effects(health, turns):
    return {
        "no turns": not turns,
        "an empty turn": [] in turns,
        "two alike": any(map(repeats, turns)),
        "healed from 0": health == 0 and turns and any(change > 0 for change, _ in turns[0]),
        "no change": any(change == 0 for turn in turns for change, _ in turn),
    }


def sprite_editor(picture, steps):
    names = " ".join(step[0] for step in steps)
    kinds = {kind: f"{kind} undo" in names for kind in ("dot", "stripe", "flip", "mirror", "undo")}
    return {"no steps": not steps, "nothing to undo": names.startswith("undo"), **kinds}


def table_bills(steps):
    return {
        "no steps": not steps,
        "a free table's bill": steps and steps[0][0] == "bill",
        "a move from a free table": steps and steps[0][0] == "move",
        "a move to the same table": any(s[0] == "move" and s[1] == s[2] for s in steps),
    }


def translated_text(catalogues, locale, key, values):
    chain = [catalogues.get(one, {}) for one in (locale, locale[:2], "en")]
    template = next((one[key] for one in chain if key in one), None)
    return {
        "no template": template is None,
        "a key with a placeholder": template is None and re.search(r"\{[a-z]+\}", key),
        "an empty template": template == "",
        "no English": "en" not in catalogues,
        "an empty value": "" in values.values(),
        "a value with braces": any("{" in value for value in values.values()),
        **holding(template or "", other_braces=r"\{[^a-z]"),
    }


def trip_shares(table):
    rows = [row[1:] for row in table["rows"]]
    return {
        "no trips": any(not any(row) for row in rows),
        "only joyrides": any(0 < row[at] == sum(row) for at, row in enumerate(rows)),
    }


def version_order(a, b):
    parts = [("-" in one.partition("+")[0], "+" in one) for one in (a, b)]
    forms = list(product((False, True), repeat=2))
    return each_combination(tuple(parts), forms, forms) | holding(
        a,
        hyphen_in_a_tag=r"^[^+]*-[^+]*-",
        hyphen_in_a_build=r"^[^-]*\+.*-",
        leading_zero_in_a_build=r"\+0\d",
        letters_after_a_zero=r"^[^+]*[-.]0\d*[a-zA-Z]",
    )


@pytest.mark.slow
@pytest.mark.parametrize("name", CONTRACTS)
def test_each_stated_case_is_met_by_some_input(name):
    cases = load_cases(CONTRACTS[name])
    inputs = [check.args for variant in cases.variants for check in variant] + cases.generated()
    found = [globals()[name](*args) for args in inputs]
    assert [case for case in found[0] if not any(one[case] for one in found)] == []
