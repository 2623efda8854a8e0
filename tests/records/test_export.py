import json
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from failuremap.course.index import CONTENT, course
from failuremap.model import Check, Program
from failuremap.records import derived_inputs
from failuremap.records.exporting import NotAScript, records_of
from failuremap.records.families import families_from
from failuremap.records.format import report_in
from failuremap.records.judge import RecordJudge
from failuremap.records.reading import read_records
from failuremap.records.standalone import obstacle, standalone
from failuremap.runner.scripts import run_script
from tests.support import PUBLISHED, RURAL, cli, json_lines, judge_of, needs_published_records


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exported")
    assert cli("export", RURAL, "-o", folder).exit_code == 0
    return folder


def records_in(folder):
    return [entry.record for entry in read_records([folder])]


def test_five_records_carry_our_own_identity(exported):
    records = records_in(exported)
    assert [(one["id"], one["variant"]) for one in records] == [
        (f"workbook-{RURAL}-{number}", number) for number in range(1, 6)
    ]
    for one in records:
        assert one["verified"]
        assert one["evaluation_group"] == judge_of(RURAL).family.contract.evaluation_group
        assert one["provenance"]["based_on"] == "Failure Map record FA-96266"
        assert one["provenance"]["created_by"].startswith("failuremap")


def test_exporting_again_keeps_an_edited_record_and_replaces_the_others(exported, tmp_path):
    folder = shutil.copytree(exported, tmp_path / "again")
    edited = folder / f"workbook-{RURAL}-2.json"
    edited.write_text("mine", encoding="utf-8")
    result = cli("export", RURAL, "-o", folder)
    assert (result.exit_code, edited.read_text(encoding="utf-8")) == (2, "mine")
    assert edited.name in result.stderr
    assert "4 records" in result.stdout


@needs_published_records
def test_every_published_key_is_there(exported):
    def keys(value):
        if not isinstance(value, dict):
            return set()
        return {(key, *rest) for key, item in value.items() for rest in keys(item) | {()}}

    assert keys(records_in(exported)[0]) >= keys(records_in(PUBLISHED)[0])


def test_scripts_give_their_recorded_runs_on_plain_python(exported):
    record = records_in(exported)[2]
    for role, implementation in record["implementations"].items():
        command = [sys.executable, "-I", "-S", "-c", implementation["source"]]
        run = subprocess.run(command, capture_output=True, encoding="utf-8")
        recorded = record["verification"][role]
        assert (run.returncode, run.stdout) == (recorded["exit_code"], recorded["stdout"])


def test_export_verify_import_and_check_make_a_round_trip(exported, tmp_path, monkeypatch):
    assert cli("verify", exported).stdout == "5 of 5 records verified.\n"
    assert cli("import", exported, "--into", tmp_path).exit_code == 0
    (notebook,) = tmp_path.glob("record-*.ipynb")
    for role, source in judge_of(RURAL).family.programs.items():
        (tmp_path / f"{role}.py").write_text(source, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    for lesson in (exported / f"workbook-{RURAL}-3.json", notebook.stem):
        result = cli("check", lesson, "broken.py", "attempt.py", "fixed.py", "--json")
        verdicts = json_lines(result)
        assert [verdict["resembles"] for verdict in verdicts] == ["broken", "attempt", None]
        assert "Passed all 35 checks of the 5 variants" in verdicts[2]["reason"]


def test_an_authors_folder_is_exported(tmp_path):
    shutil.copytree(CONTENT / "rural_route", tmp_path / "mine")
    lesson = tmp_path / "mine" / RURAL.replace("-", "_")
    assert cli("export", lesson, "-o", tmp_path / "out").exit_code == 0
    licences = [one["provenance"]["license"] for one in records_in(tmp_path / "out")]
    assert licences == ["NOASSERTION"] * 5


def passes(program, checks, **contract):
    family = judge_of(RURAL).family
    family = replace(
        family,
        versions={"fixed": Program.of(program)},
        contract=replace(family.contract, **contract),
    )
    run = run_script(standalone(family, "fixed", [[Check("c", *row) for row in checks]], 1))
    json.loads(run.stdout, parse_constant=pytest.fail)
    return [row["passed"] for row in report_in(run.stdout)["observations"]]


def test_exported_checks_hold_any_plain_value_and_mind_types():
    odd = [{1, "a"}, {(1, 2): b"x"}, float("inf"), ((),), frozenset()]
    pairs = [*zip(odd, odd, strict=True), (True, 1), ([1], [True]), (1.0, 1), ((1,), [1])]
    checks = [((given,), wanted) for given, wanted in pairs]
    assert passes("def solve(x):\n    return x\n", checks) == [True] * 5 + [False] * 4


def test_a_programs_names_do_not_clash_with_the_harness():
    program = (
        "from __future__ import annotations\nN = fixtures = 7\n"
        "def check(x: Unknown):\n    return x + N + fixtures\nsolve = lambda x: check(x)\n"
    )
    assert passes(program, [((1,), 15)]) == [True]


def test_changing_the_input_fails_where_the_contract_forbids_it():
    program, checks = "def solve(x):\n    return x.pop()\n", [(([1],), 1)]
    assert passes(program, checks) == [True]
    assert passes(program, checks, keeps_input=True) == [False]


def test_a_program_beyond_the_standard_library_is_passed_over():
    family = judge_of(RURAL).family
    versions = {**family.versions, "attempt": Program.of("import click\nsolve = str\n")}
    with pytest.raises(NotAScript, match="imports click"):
        records_of(replace(family, versions=versions))


@pytest.mark.slow
def test_the_whole_course_makes_the_round_trip(tmp_path, monkeypatch):
    monkeypatch.setattr(derived_inputs, "COUNT", 100)  # More would only take longer.
    assert cli("export", "-o", tmp_path).exit_code == 0
    assert cli("verify", tmp_path).exit_code == 0
    records = records_in(tmp_path)
    scripts = [family for family in course() if not obstacle(family)]
    assert len(records) == 5 * len(scripts) >= 5 * 44
    assert [one["id"] for one in records if not one["verified"]] == []
    judges = {f.records[0]["family"]: RecordJudge(f) for f in families_from(records)}
    for family in scripts:
        judge = judges[f"workbook-{family.id}"]
        passed = [judge.verdict(family.programs[r]).passed for r in ("broken", "attempt", "fixed")]
        assert (judge.takes_input, passed) == (True, [False, False, True]), family.id
