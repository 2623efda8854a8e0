"""An expression that is made from another matches the same text, and answers for itself."""

import copy
import pickle
import re
from itertools import product

import pyparsing as pp
import pytest


class Code(pp.Word):
    def __init__(self):
        super().__init__("ab", "12")


# How to make an expression, a text, and what it finds at the start of that text.
KINDS = [
    (lambda: pp.Word("ab"), "abba!", ["abba"]),
    (lambda: pp.Word("ab "), "ab ba!", ["ab ba"]),
    (lambda: pp.Word("a", "b "), "ab ba", ["ab b"]),
    (lambda: pp.Word("a ", "b"), "abb b", ["abb"]),
    (lambda: pp.Word("ab ", exclude_chars=" "), "ab ba", ["ab"]),
    (lambda: pp.Word("ab", max=3), "ababab", ["aba"]),
    (lambda: pp.Word("ab", exact=2), "abab", ["ab"]),
    (lambda: pp.Word("ab", min=2, as_keyword=True), "ab-", ["ab"]),
    (lambda: pp.Word("äß\t"), "äßa", ["äß"]),
    (lambda: pp.Char("ab"), "ab", ["a"]),
    (lambda: pp.Char("ab "), "ab", ["a"]),
    (Code, "a12b", ["a12"]),
    (lambda: pp.Regex("(a)(b)"), "abc", ["ab"]),
    (lambda: pp.Regex("(a)(b)", as_group_list=True), "abc", [("a", "b")]),
    (lambda: pp.Regex("(a)(b)", as_match=True), "abc", [range(0, 2)]),
    (lambda: pp.Regex("(a)(b)", as_match=True, as_group_list=True), "abc", [range(0, 2)]),
    (lambda: pp.Regex(re.compile("(a)b", re.I), asGroupList=True), "ABC", [("A",)]),
    (lambda: pp.Regex("(a)b", re.I, as_match=True), "ABC", [range(0, 2)]),
    (lambda: pp.Literal("ab"), "abc", ["ab"]),
    (lambda: pp.Literal("a"), "abc", ["a"]),
    (lambda: pp.CaselessKeyword("ab"), "AB c", ["ab"]),
    (lambda: pp.Keyword("ab"), "ab c", ["ab"]),
    (lambda: pp.CharsNotIn("?c"), "abc", ["ab"]),
    (lambda: pp.QuotedString("'"), "'ab'c", ["ab"]),
]
WAYS = {
    "copy()": lambda one: one.copy(),
    "a call": lambda one: one(),
    "a results name": lambda one: one("field"),
    "set_results_name": lambda one: one.set_results_name("field", list_all_matches=True),
    "twice": lambda one: one("first").set_name("something else")("second"),
    "deepcopy": copy.deepcopy,
}


def tokens(expression, text):
    found = expression.parse_string(text)
    return [range(*one.span()) if isinstance(one, re.Match) else one for one in found]


def failure(expression, text="?"):
    with pytest.raises(pp.ParseException) as caught:
        expression.parse_string(text)
    return caught.value


def test_a_copy_matches_just_what_its_original_does():
    for (make, text, expected), (way, derive) in product(KINDS, WAYS.items()):
        original = make()
        derived = derive(original)
        assert type(derived) is type(original) and derived is not original
        assert tokens(derived, text) == tokens(original, text) == expected, (original, way)
        assert tokens(derived.set_name("new"), text) == expected, (original, way)
        assert failure(original("field")).msg == failure(make()).msg, original


def test_a_renamed_copy_fails_under_its_own_name():
    for (make, _, _), (way, derive) in product(KINDS, WAYS.items()):
        original = make().set_name("old")
        first, second = derive(original).set_name("first"), derive(original).set_name("second")
        said = [failure(one).msg for one in (original, first, second)]
        assert said == ["Expected old", "Expected first", "Expected second"], (make(), way)
        assert failure(first).parser_element is first, (make(), way)


def test_renaming_the_original_leaves_its_copies_alone():
    for (make, text, _), way in product(KINDS, sorted(WAYS.keys() - {"twice"})):
        original = make().set_name("old")
        original.parse_string(text)
        derived = WAYS[way](original)
        assert original.set_name("new") is original
        assert failure(derived).msg == "Expected old", (make(), way)
        assert failure(derived).parser_element is derived, (make(), way)
        assert failure(original).msg == "Expected new", (make(), way)


def test_a_sequence_names_the_part_that_failed():
    number = pp.Word(pp.nums).set_name("number")
    hour, minute = number("h").set_name("hour"), number("m").set_name("minute")
    time = (hour + ":" + minute).set_name("time")
    for grammar in time, time("when"), pp.Group(time), pp.DelimitedList(time), pp.Combine(time):
        assert (failure(grammar, "9:x").msg, failure(grammar, "9:x").loc) == ("Expected minute", 2)
    assert time.parse_string("9:30").as_dict() == {"h": "9", "m": "30"}
    assert failure(pp.common.integer("n").set_name("age")).msg == "Expected age"
    assert failure(pp.common.integer).msg == "Expected integer"


def test_a_copy_refuses_what_its_original_refuses_and_at_the_same_place():
    for word, text, place in [
        (pp.Word("ab", as_keyword=True), "abc", 0),
        (pp.Word("ab", min=3), "  ab", 2),
        (pp.Word("ab ", min=3), "ab", 2),
        (pp.Word("ab ", max=2), "aba", 2),
        (pp.Word("ab"), "", 0),
    ]:
        assert failure(word, text).loc == failure(word("field"), text).loc == place, word


def test_actions_conditions_and_comments_are_inherited_but_not_shared():
    for make, text, expected in KINDS:
        calls = []
        original = make()
        original.set_parse_action(lambda s, loc, found, calls=calls: calls.append(loc))
        derived = original.copy().ignore("?").add_condition(lambda: False, message="Too dear")
        assert failure(derived.set_name("price"), "?" + text).msg == "Too dear", original
        assert tokens(original, text) == expected, original
        assert calls == [1, 0], original
        assert failure(original, "?" + text).loc == 0, original


def test_a_copy_shares_what_it_always_shared():
    later = pp.Forward()
    group = pp.Group(later)("items")
    later <<= pp.Word("ab")
    assert group.parse_string("ab").as_list() == [["ab"]]
    for make, _, _ in KINDS:
        original = make().leave_whitespace()
        original.notes = notes = []
        original.remember = notes.append
        derived = original.copy()
        assert derived.notes is notes and derived.remember == notes.append, original
        assert not derived.skipWhitespace, original


def test_copying_does_not_build_a_deferred_pattern():
    calls = []
    derived = pp.Regex(lambda: calls.append(1) or "(a)", as_group_list=True)("field")
    assert calls == []
    assert tokens(derived, "a") == tokens(derived, "ab") == [("a",)]
    assert calls == [1]


def test_a_copy_can_be_pickled():
    for original in pp.Word("ab"), pp.Word("ab "), pp.Regex("ab", as_match=True):
        restored = pickle.loads(pickle.dumps(original("field").set_name("code")))
        assert tokens(restored, "ab") == tokens(original, "ab"), original
        assert failure(restored).msg == "Expected code", original


def test_a_method_of_another_object_stays_with_that_object():
    class Diary:
        def __init__(self):
            self.failed = []

        def note(self, text, place, expression, error):
            self.failed.append((expression, error.msg))

    other = pp.Word("xy")
    for make, _, _ in KINDS:
        diary = Diary()
        original = make().set_fail_action(diary.note)
        original.check = other.matches
        derived = original("field").set_name("new")
        failure(derived)
        assert [(one is derived, said) for one, said in diary.failed] == [(True, "Expected new")]
        assert derived.check("xy"), original


def test_the_parts_of_a_copied_sequence_answer_for_themselves():
    for make, _, _ in KINDS:
        part = make().set_name("old")
        derived = ("=" + part)("field")
        part.set_name("new")
        assert failure(derived, "=?").msg == "Expected old", part
        assert failure(derived, "=?").parser_element is derived.exprs[1], part


def test_a_copy_can_lose_its_name_and_fails_alike_at_the_end_of_the_text():
    for make, _, _ in KINDS:
        derived = make().set_name("old")("field").set_name("new")
        assert failure(derived, "").msg == "Expected new", make()
        assert failure(derived.set_name(None)).msg == f"Expected {make()}"


def test_a_copy_keeps_the_details_of_its_errors_and_results():
    keyword = pp.Keyword("ab").set_name("old")("field").set_name("new")
    assert failure(keyword, "abc").msg.startswith("Expected new, ")
    assert failure(pp.Word("ab", as_keyword=True)("field")).msg.endswith(" as a keyword")
    assert pp.Regex("(?P<first>a)b")("field").parse_string("ab")["first"] == "a"
    assert tokens(pp.Regex("(a)b", as_match=True).sub(r"\1!")("field"), "ab") == ["a!"]


def test_a_copy_of_a_compound_expression_has_its_own_name():
    word = pp.Word("ab")
    for original in [word | "c", word ^ "c", pp.Group(word), pp.Combine(word)]:
        derived = original.set_name("old")("field").set_name("new")
        assert (failure(original).msg, failure(derived).msg) == ("Expected old", "Expected new")


def test_a_copy_of_a_subclass_parses_with_the_same_methods_as_its_original():
    def shouting(base, method):
        def parse(self, *args, **options):
            end, found = getattr(base, method)(self, *args, **options)
            return end, [f"{found}!"]

        parse.__name__ = method
        return type("Shouting", (base,), {method: parse})

    for base, text, options in [
        (pp.Word, "ab", {}),
        (pp.Word, "ab ", {}),
        (pp.Regex, "(a)b", {}),
        (pp.Regex, "(a)b", {"as_group_list": True}),
        (pp.Regex, "(a)b", {"as_match": True}),
    ]:
        for method in [name for name in dir(base) if name.startswith("parseImpl")]:
            original = shouting(base, method)(text, **options)
            derived = original("field").set_name("new")
            assert tokens(derived, "ab") == tokens(original, "ab"), (base, options, method)
            assert failure(derived).msg == "Expected new", (base, options, method)


def test_every_way_of_copying_goes_through_a_subclasses_copy_method():
    class Listed(pp.Word):
        def copy(self):
            derived = super().copy()
            derived.notes = self.notes[:]
            return derived

    original = Listed("ab")
    original.notes = ["one"]
    for derived in original(), original("field"), (original + "c").copy().exprs[0]:
        assert derived.notes == ["one"] and derived.notes is not original.notes
        assert failure(derived.set_name("new")).msg == "Expected new"


def test_a_copy_takes_up_the_current_default_whitespace_unless_it_has_its_own():
    usual, own = pp.Word("ab"), pp.Word("ab").set_whitespace_chars("+")
    before = usual.DEFAULT_WHITE_CHARS
    usual.set_default_whitespace_chars("-")
    try:
        usual, own = usual("field"), own("field")
    finally:
        usual.set_default_whitespace_chars(before)
    assert tokens(usual, "-ab") == tokens(own, "+ab") == ["ab"]
