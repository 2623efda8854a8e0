import gzip
import json
import tracemalloc

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from failuremap.records import json_stream
from failuremap.records.reading import Entry, Unreadable, read_records

SEEDED = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=120,
    suppress_health_check=list(HealthCheck),
)


def small(number, **fields):
    scripts = {role: {"source": "é = {}\n"} for role in ("broken", "attempt", "fixed")}
    return {"family": "f", "id": f"r{number}", "implementations": scripts, **fields}


THREE = [small(number) for number in range(3)]
FORMS = {
    "lines": lambda rs: "\n\n".join(json.dumps(r, ensure_ascii=False) for r in rs),
    "array": lambda rs: json.dumps(rs, ensure_ascii=False),
    "indented array": lambda rs: json.dumps(rs, indent=4),
    "array of lines": lambda rs: "[\n" + ",\n".join(map(json.dumps, rs)) + "\n]\n",
    "indented objects": lambda rs: "\n".join(json.dumps(r, indent="\t") for r in rs),
}
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]

values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=9),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3)
    ),
    max_leaves=6,
)


def read(tmp_path, data):
    path = tmp_path / "records.txt"
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    entries = list(read_records([path]))
    records = [entry.record for entry in entries if isinstance(entry, Entry)]
    return records, [str(entry) for entry in entries if isinstance(entry, Unreadable)]


@SEEDED
@given(
    st.lists(values, min_size=1, max_size=3),
    st.sampled_from(sorted(FORMS)),
    st.sampled_from(ENCODINGS),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.booleans(),
    st.integers(1, 200),
)
def test_every_form_gives_the_same_records(
    tmp_path, monkeypatch, extras, form, encoding, newline, packed, chunk
):
    monkeypatch.setattr(json_stream, "_CHUNK", chunk)
    records = [small(number, unknown=extra) for number, extra in enumerate(extras)]
    data = FORMS[form](records).replace("\n", newline).encode(encoding)
    assert read(tmp_path, gzip.compress(data) if packed else data) == (records, [])


@SEEDED
@given(st.integers(0, 200), st.integers(0, 200), st.binary(max_size=6), st.integers(1, 300))
def test_damage_to_one_line_spares_the_others(tmp_path, monkeypatch, start, cut, junk, chunk):
    monkeypatch.setattr(json_stream, "_CHUNK", chunk)
    first, middle, last = (json.dumps(record).encode() for record in THREE)
    damaged = middle[:start] + junk + middle[start + cut :]
    records, _ = read(tmp_path, b"\n".join([first, damaged, last]))
    assert (records[0], records[-1]) == (THREE[0], THREE[2])


@SEEDED
@given(st.binary(max_size=60) | st.text('{}[]",:1\n\\u\0 ', max_size=60).map(str.encode))
def test_noise_is_refused_and_never_crashes(tmp_path, data):
    for form in (data, b"\x1f\x8b" + data, b"\xff\xfe" + data):
        records, errors = read(tmp_path, form)
        assert errors
        assert not records


@pytest.mark.parametrize(
    ("form", "line"),
    [("lines", 3), ("array", 1), ("indented array", 19), ("array of lines", 3)],
)
def test_a_syntax_error_names_its_line_and_field_and_costs_one_record(tmp_path, form, line):
    records, errors = read(tmp_path, FORMS[form](THREE).replace('"r1"', "r1"))
    assert records == [THREE[0], THREE[2]]
    assert len(errors) == 1
    assert f"records.txt, line {line}: is not valid JSON at or after field id" in errors[0]


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (json.dumps(small(1, implementations={})), "field implementations.broken is missing"),
        (json.dumps(small(1, variant="one")), "field variant should be a valid integer"),
        (json.dumps(small(1, id="")), "field id should have at least 1 character"),
        (json.dumps(small(1, x="\ud800")), "half of a surrogate pair"),
        ("// note", "begins with {, and this with '// note'"),
        ("17", "a record is a JSON object"),
        ('{"id": ' + "9" * 5000 + "}", "too many digits"),
        ('{"id": ' + "[" * 101 + "]" * 101 + "}", "more than 100 levels"),
        ('{"id": ' + "[" * 10**6, "more than 100 levels"),
        ('{"id": "' + "x" * 17_000_000 + '"}', "over 16,000,000 characters"),
        ('{"id": "caf\udce9"}', "not UTF-8"),
    ],
    ids=range(11),
)
def test_a_bad_record_is_named_and_the_next_is_read(tmp_path, bad, message):
    text = f"{json.dumps(THREE[0])}\n{bad}\n{json.dumps(THREE[2])}\n"
    records, (error,) = read(tmp_path, text.encode("utf-8", "surrogateescape"))
    assert records == [THREE[0], THREE[2]]
    assert "records.txt, line 2: " in error
    assert message in error


@pytest.mark.parametrize("cut", [1, 30])
def test_a_cut_array_is_not_taken_for_whole(tmp_path, cut):
    records, (error,) = read(tmp_path, json.dumps(THREE)[:-cut])
    assert records[:2] == THREE[:2]
    assert "cut short" in error


def test_cut_gzip_is_reported(tmp_path):
    _, errors = read(tmp_path, gzip.compress(json.dumps(THREE).encode())[:-12])
    assert "gzip data is damaged" in errors[-1]


def test_folders_are_read_in_depth_and_other_files_passed_over(tmp_path):
    (tmp_path / "deep").mkdir()
    (tmp_path / "a.json").write_text(json.dumps(THREE[0]), encoding="utf-8")
    (tmp_path / "b.txt").write_text(json.dumps(THREE[1], indent=2), encoding="utf-16")
    (tmp_path / "deep" / "c").write_bytes(gzip.compress(json.dumps([THREE[2]]).encode()))
    for name in ("README.md", "._a.json", "notes.txt"):
        (tmp_path / name).write_text("[Not](a record)", encoding="utf-8")
    assert [entry.record for entry in read_records([tmp_path])] == THREE


def test_missing_and_empty_paths_are_errors(tmp_path):
    missing, empty = read_records([tmp_path / "gone.json", tmp_path])
    assert "gone.json: cannot be read" in str(missing)
    assert "holds no records" in str(empty)


def test_an_array_on_one_line_is_streamed(tmp_path):
    path = tmp_path / "large.json"
    path.write_text(json.dumps([small(n, pad="x" * 20_000) for n in range(1000)]), encoding="utf-8")
    tracemalloc.start()
    count = sum(isinstance(entry, Entry) for entry in read_records([path]))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 1000
    assert peak < path.stat().st_size / 5
