import json
import re

import pytest

from failuremap.core.errors import InputError
from failuremap.records.families import families_from, family_in_file
from failuremap.records.format import variant_of
from failuremap.records.store import load_stored, save, stored_ids
from tests.records.making import record, write

NAMES = ["../../x", "C:\\x", "/x", "CON", "00-start", "undeliverable-mail", "A", "a", "表" * 999]


def test_ids_are_safe_and_distinct():
    families = families_from(record(id=name, family=name, category=name) for name in NAMES)
    assert len({family.id for family in families}) == len(NAMES)
    assert all(re.fullmatch(r"record-[a-z0-9-]{12,50}", family.id) for family in families)


def test_the_cause_comes_only_with_the_last_hint():
    (family,) = families_from([record()])
    assert "secret" not in " ".join([family.id, family.title, family.symptom, *family.hints[:2]])
    assert "'more'" in family.hints[0]
    assert "line 2" in family.hints[1]
    assert family.hints[2] == family.cause == "The secret cause."
    assert family.contract.limitations == "A toy. By fixtures. Variants share a model."


def test_order_and_repeats_do_not_matter():
    records = [record(variant=2), record(), record("reads-n"), record()]
    assert families_from(records) == families_from(reversed(records))
    assert sorted(len(family.records) for family in families_from(records)) == [1, 2]


@pytest.mark.parametrize(
    "source", ["open(MARKER, 'w')", "def (", "\0", "(" * 9999, "1+" * 9999 + "1"], ids=range(5)
)
def test_any_script_makes_a_family_and_is_not_run(tmp_path, source):
    script = {"source": source.replace("MARKER", repr(str(tmp_path / "ran")))}
    scripts = dict.fromkeys(("broken", "attempt", "fixed"), script)
    odd = {"contract": {"a": 1}, "category": None, "verification": 3}
    (family,) = families_from([{"id": "x", "family": "y", "implementations": scripts, **odd}])
    assert family.programs["broken"] == script["source"]
    assert len(family.hints) == 3
    assert not (tmp_path / "ran").exists()


def test_a_variant_may_be_spelled_as_spreadsheets_do(tmp_path):
    path = write(tmp_path / "a", record(variant="3"), record(variant=2.0), record(variant=None))
    assert [variant_of(one) for one in family_in_file(path).records] == [1, 2, 3]


def test_a_file_must_hold_one_family(tmp_path):
    assert len(family_in_file(write(tmp_path / "a", record(), record(variant=2))).records) == 2
    with pytest.raises(InputError, match="more than one family"):
        family_in_file(write(tmp_path / "b", record(), record("reads-n")))
    with pytest.raises(InputError, match="holds no records"):
        family_in_file(write(tmp_path / "c"))


def test_saving_again_merges_and_keeps_the_first_record_first(tmp_path):
    records = [record(variant=3, unknown=[1.5]), record(), record(variant=3, repair="Other.")]
    for one in (*records, records[0]):
        (family,) = families_from([one])
        save(tmp_path, family)
    assert stored_ids(tmp_path) == [family.id]
    assert list(load_stored(tmp_path, family.id).records) == records
    assert load_stored(tmp_path, f"../imported/{family.id}") is None


@pytest.mark.parametrize(
    ("content", "message"), [("{", "is damaged"), (json.dumps({"format": 2}), "has format 2")]
)
def test_an_unreadable_store_is_left_as_it_is(tmp_path, content, message):
    (family,) = families_from([record()])
    save(tmp_path, family)
    (path,) = tmp_path.rglob("*.json")
    path.write_text(content, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        save(tmp_path, family)
    assert path.read_text(encoding="utf-8") == content
