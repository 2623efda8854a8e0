import json

import pytest

from failuremap.records.pass_at_k import pass_at_k
from failuremap.records.scoring import code_in
from failuremap.runner.job import runner
from tests.records.making import record, write
from tests.support import cli

RIGHT = "def solve(x):\n    return x + x\n"
DIFFERS = "def solve(x):\n    return min(x + x, 14)\n"
WRONG = "def solve(x):\n    return 4\n"


def score(tmp_path, records, answers, *options):
    lines = (a if isinstance(a, str) else json.dumps({"id": a[0], "answer": a[1]}) for a in answers)
    (tmp_path / "answers.jsonl").write_text("\n".join(lines), encoding="utf-8")
    source = write(tmp_path / "records.jsonl", *records)
    return cli("score", source, tmp_path / "answers.jsonl", *options)


def rows(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_each_answer_gets_the_verdict_of_check_in_order(tmp_path):
    codes = [RIGHT, DIFFERS, WRONG, "def solve(x:", ""]
    result = score(tmp_path, [record()], [("T-table", code) for code in codes], "--json")
    files = [tmp_path / f"{number}.py" for number in range(len(codes))]
    for file, code in zip(files, codes, strict=True):
        file.write_text(code, encoding="utf-8")
    checked = rows(cli("check", tmp_path / "records.jsonl", *files, "--json"))
    assert result.exit_code == 0
    assert [row["status"] for row in rows(result)] == ["passed", "differs", *["failed"] * 3]
    for ours, theirs in zip(rows(result), checked, strict=True):
        del theirs["file"]
        assert ours.items() >= theirs.items()


def test_a_bad_line_is_named_and_the_rest_go_on(tmp_path):
    twins = [record(id="twin"), record(id="twin", title="Other")]
    bad = ['{"id": "T-table", "answer": ', "17", ("T-table", None), ("gone", ""), ("twin", "")]
    result = score(tmp_path, [record(), *twins], [*bad, ("T-table", RIGHT)], "--json")
    assert result.exit_code == 2
    assert [row["status"] for row in rows(result)] == [*["error"] * 5, "passed"]
    for line in range(1, 6):
        assert f"answers.jsonl, line {line}:" in result.stderr


def test_a_group_counts_once_overall_and_in_its_category(tmp_path):
    records = [record(id=f"a{n}", evaluation_group="a") for n in range(3)]
    records.append(record(id="b", evaluation_group="b", category="Other"))
    answers = [(f"a{n}", code) for n in range(3) for code in (RIGHT, WRONG)]
    result = score(tmp_path, records, [*answers, ("b", DIFFERS), ("b", DIFFERS)])
    assert [line.split() for line in result.stdout.splitlines() if line.startswith("pass@")] == [
        ["pass@1", "75.0%", "25.0%", "2", "Overall"],
        ["pass@2", "100.0%", "50.0%", "2", "Overall"],
        ["pass@1", "50.0%", "50.0%", "1", "Arithmetic"],
        ["pass@2", "100.0%", "100.0%", "1", "Arithmetic"],
        ["pass@1", "100.0%", "0.0%", "1", "Other"],
        ["pass@2", "100.0%", "0.0%", "1", "Other"],
    ]


def test_without_a_sandbox_nothing_runs_unless_it_is_trusted(tmp_path, monkeypatch):
    arguments = tmp_path, [record()], [("T-table", WRONG)]
    monkeypatch.setattr(runner(), "why_not_confined", lambda: "no sandbox")
    assert "--trust" in score(*arguments).stderr
    assert score(*arguments, "--trust").exit_code == 0
    importing = "import", tmp_path / "records.jsonl", "--into", tmp_path / "book"
    assert "--trust" in cli(*importing).stderr
    assert cli(*importing, "--list").exit_code == 0


def test_pass_at_k_is_the_chance_among_all_samples():
    assert pass_at_k(answers=5, passed=2, k=2) == pytest.approx(7 / 10)


@pytest.mark.parametrize(
    "answer",
    [
        RIGHT,
        RIGHT.replace("\n", "\r\n"),
        f"Here it is:\n\n```python\n{RIGHT}```\nIt doubles.",
        f"Here it is: ```python\n{RIGHT}```",
        f"~~~\n{RIGHT}~~~",
        f"Cut short:\n```py\n{RIGHT}",
        f"<think>\nWas:\n```python\n{WRONG}```\n</think>\n```python\n{RIGHT}```",
        f"```python\n{RIGHT}```\nTry:\n```python\nprint(solve(2))\n```\n```\n4\n```",
        "1. The fix:\n\n   ```python\n   def solve(x):\n       return x + x\n   ```",
    ],
)
def test_the_code_is_found_among_prose(answer):
    assert code_in(answer) == RIGHT


def test_a_fence_inside_bare_code_is_part_of_it():
    code = f'"""\n```python\n{WRONG}```\n"""\n{RIGHT}'
    assert code_in(code) == code
