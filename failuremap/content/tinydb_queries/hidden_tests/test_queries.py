"""TinyDB's source distribution has no tests, so these cover its queries from end to end."""

import re
from enum import Enum
from itertools import product

import pytest
from tinydb import Query, TinyDB, where
from tinydb.operations import increment
from tinydb.storages import MemoryStorage

PEOPLE = [
    {"name": "Ada", "age": 36, "tags": ["a", "b"], "home": {"city": "Oslo"}, "pets": [{"n": 1}]},
    {"name": "bob", "age": 20, "tags": ["b"], "home": {"city": "Rome"}, "note": None},
    {"name": "Cy", "age": 51, "tags": [], "home": "none", "home.city": "Bern"},
]
FIELDS = [
    *("test", "search", "matches", "exists", "any", "all", "one_of", "noop"),
    *("hashval", "_path", "_hash", "_test", "_generate_test", "__class__", "__doc__", "__eq__"),
    *("_id", "two words", "a.b", "Ünï", "7", "", "test_", "Test", " test "),
]
Person = Query()


@pytest.fixture
def db():
    database = TinyDB(storage=MemoryStorage)
    database.insert_multiple(PEOPLE)
    return database


def names(db, query):
    return " ".join(person["name"] for person in db.search(query))


QUESTIONS = {
    "equal": (lambda field: field("age") == 20, "bob"),
    "not equal": (lambda field: field("age") != 20, "Ada Cy"),
    "below": (lambda field: field("age") < 36, "bob"),
    "at most": (lambda field: field("age") <= 36, "Ada bob"),
    "above": (lambda field: field("age") > 36, "Cy"),
    "at least": (lambda field: field("age") >= 36, "Ada Cy"),
    "exists": (lambda field: field("note").exists(), "bob"),
    "matches": (lambda field: field("name").matches("[ab]", re.IGNORECASE), "Ada bob"),
    "search": (lambda field: field("name").search("y$"), "Cy"),
    "test": (lambda field: field("age").test(lambda age, low: age > low, 40), "Cy"),
    "any": (lambda field: field("tags").any(["a", "z"]), "Ada"),
    "any query": (lambda field: field("pets").any(field("n") == 1), "Ada"),
    "all": (lambda field: field("tags").all(["b"]), "Ada bob"),
    "one of": (lambda field: field("age").one_of([20, 51]), "bob Cy"),
    "list": (lambda field: field("tags") == ["b"], "bob"),
    "inner item": (lambda field: field("home")["city"] == "Oslo", "Ada"),
    "inner attribute": (lambda field: field("home").city == "Rome", "bob"),
    "dotted name": (lambda field: field("home.city").exists(), "Cy"),
    "and": (lambda field: (field("age") > 20) & (field("name") == "Cy"), "Cy"),
    "or": (lambda field: (field("age") == 20) | (field("name") == "Cy"), "bob Cy"),
    "not": (lambda field: ~(field("age") == 20), "Ada Cy"),
}


@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.parametrize(
    "field",
    [where, lambda name: Person[name], lambda name: getattr(Person, name)],
    ids=["where", "item", "attribute"],
)
def test_each_question_finds_its_documents(db, question, field):
    ask, found = QUESTIONS[question]
    assert names(db, ask(field)) == found


@pytest.mark.parametrize("name", FIELDS)
def test_any_text_can_name_a_field(db, name):
    db.insert_multiple([{"name": "top", name: 1}, {"name": "inner", "home": {name: 1}}])
    assert names(db, where(name) == 1) == names(db, Query()[name].exists()) == "top"
    assert names(db, Query().home[name].test(lambda value: value == 1)) == "inner"


def test_one_query_serves_both_sides_of_an_and(db):
    person = Query()
    assert names(db, (person["age"] > 20) & (person["name"] == "Cy")) == "Cy"


def test_a_field_can_be_kept_and_extended(db):
    home = Query()["home"]
    city, street = home["city"], home["street"]
    assert names(db, city == "Oslo") == "Ada"
    assert names(db, street.exists()) == ""
    assert names(db, home == "none") == "Cy"


def test_queries_are_equal_exactly_if_they_ask_the_same():
    same = [where("a")["b"] == 1, Query().a.b == 1, Query()["a"].b == 1]
    others = [where("b")["a"] == 1, where("b") == 1, where("ab") == 1, where("a")["b"] == 2]
    assert len(set(same)) == 1
    assert len({*same, *others}) == 5
    assert hash(Query()["a"]) == hash(Query().a) != hash(Query()["b"])
    assert hash(Query()["a"]["c"]) != hash(Query()["b"]["c"])


def test_a_repeated_search_comes_from_the_cache(db):
    asked = []

    def is_adult(age):
        asked.append(age)
        return True

    for _ in range(2):
        assert len(db.search(where("age").test(is_adult))) == 3
    assert len(asked) == 3


def test_a_subclass_keeps_its_own_methods(db):
    class Ages(Query):
        def is_even(self):
            return self.test(lambda age: age % 2 == 0)

    assert names(db, Ages()["age"].is_even()) == names(db, Ages().age.is_even()) == "Ada bob"
    db.insert({"name": "odd", "is_even": False})
    assert names(db, Ages()["is_even"].exists()) == "odd"


def test_a_query_needs_a_field(db):
    assert names(db, Query().noop()) == "Ada bob Cy"
    with pytest.raises(ValueError):
        Query().exists()
    with pytest.raises(RuntimeError):
        db.search(Query()["age"])


def test_documents_can_be_changed_and_removed(db):
    db.update(increment("age"), where("name") == "bob")
    db.upsert({"name": "Di", "test": 1}, where("test") == 1)
    db.remove(where("age") > 30)
    assert [(one.doc_id, one["name"]) for one in db] == [(2, "bob"), (4, "Di")]
    assert db.get(where("name") == "bob")["age"] == 21
    assert db.count(where("test") == 1) == db.contains(where("age") == 21) == 1


def test_a_file_keeps_the_names_of_fields(tmp_path):
    with TinyDB(tmp_path / "db.json") as db:
        db.table("exams").insert({"test": "maths"})
    with TinyDB(tmp_path / "db.json") as db:
        assert db.table("exams").search(where("test") == "maths") == [{"test": "maths"}]


def test_every_name_of_the_class_can_name_a_field():
    for name in {*dir(Query()), *dir(type)}:
        assert (where(name)[name] == 1)({name: {name: 1}}), name
        assert not where(name).exists()({"other": 1}), name


@pytest.mark.parametrize(
    "name", ["_id", "__v", "__meta__", "path", "field", "key", "item", "child", "get", "test_"]
)
def test_other_names_work_as_attributes(name):
    assert (getattr(getattr(Query(), name), name) == 1)({name: {name: 1}})


def test_the_cache_tells_every_path_from_every_other():
    db = TinyDB(storage=MemoryStorage)
    paths = [path for n in (1, 2, 3) for path in product(["a", "test", "a.test"], repeat=n)]
    for path in paths:
        document = {"value": 1}
        for name in reversed(path):
            document = {name: document}
        db.insert(document)
    for number, path in enumerate(paths, 1):
        field = Person
        for name in path:
            field = field[name]
        assert [found.doc_id for found in db.search(field["value"] == 1)] == [number], path


def test_naming_a_field_leaves_the_methods_in_place(db):
    age = Query()["age"]
    assert age["test"] is not None and where("search") is not None
    assert names(db, age.test(lambda value: value > 40)) == "Cy"
    assert names(db, Query().name.search("y")) == "Cy"
    assert Query.exists(age)({"age": None})


def test_a_name_may_be_a_subclass_of_text(db):
    field = Enum("Field", {"AGE": "age"}, type=str)
    assert names(db, where(field.AGE) == 20) == "bob"


def test_a_query_shows_what_it_asks():
    assert repr(where("a")["b"] == 1) == "QueryImpl('==', ('a', 'b'), 1)"
    assert repr(where("a")) == "Query()"
    assert isinstance(where("test"), Query)


def test_a_path_through_something_else_finds_nothing(db):
    for name in ("age", "name", "tags", "note", "home"):
        for inner in ("real", "upper", "keys", "0"):
            assert db.search(where(name)[inner].exists()) == []


def test_an_error_in_a_test_function_is_not_hidden(db):
    with pytest.raises(TypeError):
        db.search(where("age").test(len))
