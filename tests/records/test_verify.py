import subprocess
import sys
import threading

import pytest

from failuremap.runner.parallel import in_parallel
from tests.records.making import DOUBLE, LAYOUTS, record, record_from, script, sealed, write
from tests.support import PUBLISHED, cli, json_lines, needs_published_records


def mismatches(tmp_path, *records, options=()):
    result = cli("verify", write(tmp_path / "r.jsonl", *records), "--json", *options)
    found = [[one["field"] for one in line["mismatches"]] for line in json_lines(result)]
    assert result.exit_code == int(any(found))
    return found


@needs_published_records
def test_published_records_hold():
    result = cli("verify", PUBLISHED)
    assert (result.exit_code, result.stdout) == (0, "3 of 3 records verified.\n")


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
def test_runs_recorded_by_plain_python_hold(tmp_path):
    endings = ["1 / 0", "import sys; sys.exit('no')", "print('é', 1 is 1)"]
    records = [record("main-function"), record_from("print(1)\n@@\n", endings)]
    for one in records:
        for role, implementation in one["implementations"].items():
            (tmp_path / "s.py").write_text(implementation["source"], encoding="utf-8")
            command = [sys.executable, "-I", "-X", "utf8", tmp_path / "s.py"]
            run = subprocess.run(command, capture_output=True, encoding="utf-8")
            recorded = {"exit_code": run.returncode, "stdout": run.stdout, "stderr": run.stderr}
            one["verification"][role] |= recorded
    assert mismatches(tmp_path, *map(sealed, records)) == [[], []]


def test_every_layout_holds(tmp_path):
    assert not any(mismatches(tmp_path, *map(record, LAYOUTS)))


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("exit_code", 0),
        ("stdout", "{}\n"),
        ("stderr", "oh"),
        ("passed", True),
        ("observations", []),
    ],
)
def test_each_recorded_result_is_compared(tmp_path, key, value):
    one = record()
    one["verification"]["attempt"][key] = value
    assert mismatches(tmp_path, sealed(one)) == [[f"verification.attempt.{key}"]]


def test_an_observation_is_compared_with_its_types_and_named(tmp_path):
    one = record("expects-exception")
    one["verification"]["fixed"]["observations"][0]["actual"] = 1
    result = cli("verify", write(tmp_path / "r.json", sealed(one)))
    assert result.exit_code == 1
    assert 'check "x is 9": recorded {"actual": 1}, now {"actual": true}' in result.stdout


def test_hashes_and_claims_are_checked(tmp_path):
    edited = record()
    edited["implementations"]["fixed"]["source"] += "# later\n"
    claims = record(checks=3, verified=False)
    assert mismatches(tmp_path, record() | {"title": "New"}, edited, claims) == [
        ["sha256"],
        ["sha256", "implementations.fixed.sha256"],
        ["checks", "verified"],
    ]


def test_a_hanging_script_costs_only_itself(tmp_path):
    hanging = record()
    hanging["implementations"]["attempt"]["source"] = "while True: pass"
    found = mismatches(tmp_path, sealed(hanging), record(), options=["--timeout", 1])
    assert found == [["verification.attempt"], []]


def test_work_goes_on_far_behind_a_slow_item():
    reached = threading.Event()

    def work(number):
        return reached.wait(30) if number == 0 else number == 2_000 and reached.set()

    assert next(iter(in_parallel(work, range(2_001))))


def test_no_state_reaches_the_next_script(tmp_path):
    leaky = (
        "import builtins, os\n"
        "seen = [hasattr(json, 'x'), hasattr(builtins, 'x'), 'X_' in os.environ, os.listdir()]\n"
        "json.x = builtins.x = os.environ['X_'] = '1'\nopen('left', 'w').close()\n"
        "check('clean', any(seen), False)"
    )
    one = record_from(script(DOUBLE, leaky))
    assert one["verification"]["fixed"]["passed"]
    assert mismatches(tmp_path, one, one) == [[], []]


def test_unreadable_input_exits_2_and_the_rest_goes_on(tmp_path):
    bare = {key: value for key, value in record().items() if key != "verification"}
    result = cli("verify", write(tmp_path / "r.jsonl", bare, record()))
    assert result.exit_code == 2
    assert "r.jsonl, line 1: field verification is missing" in result.stderr
    assert "1 of 1 record verified; 1 more could not be read" in result.stdout


def test_an_id_cannot_command_the_terminal(tmp_path):
    result = cli("verify", write(tmp_path / "r.json", record() | {"id": "a\x1b]0;x\x07\nb"}))
    assert r"MISMATCH a\x1b]0;x\x07\nb" in result.stdout
