"""Helpers that many test modules share."""

import json
from functools import cache
from pathlib import Path

import pytest
from click.testing import CliRunner

from failuremap.cli import main
from failuremap.course.index import CONTENT
from failuremap.course.load import load_contract, load_family
from failuremap.model import Program
from failuremap.workbook.folder import judge_for

ROOT = Path(__file__).resolve().parents[1]
PUBLISHED = ROOT.parent / "shared" / "records"
RURAL, CHESS, PATHS = "undeliverable-mail", "odd-knight-move", "wrong-column-values"

needs_published_records = pytest.mark.skipif(
    not PUBLISHED.is_dir(), reason="the published records are not beside this checkout"
)


@cache
def judge_of(lesson_id):
    (folder,) = CONTENT.glob(f"*/{lesson_id.replace('-', '_')}")
    return judge_for(load_family(folder, load_contract(folder.parent)))


def answered_inputs(contract):
    """Every fixture and generated input of a contract, each with the reference's own answer."""
    folders = sorted(file.parent for file in (CONTENT / contract).glob("*/family.toml"))
    judges = [judge_of(folder.name.replace("_", "-")) for folder in folders]
    fixtures = [result for judge in judges for result in judge.known_results("fixed")]
    answers = [(result.check.args, result.outcome.value) for result in fixtures]
    return answers + [(check.args, check.expected) for check in judges[0].generated]


def assert_accepted(lesson_id, source):
    verdict = judge_of(lesson_id).verdict(source)
    assert verdict.passed, verdict.reason


def failures_of(lesson_id, source):
    """Where a repair fails, without the shrinking that takes most of a verdict's time."""
    judge, program = judge_of(lesson_id), Program.of(source)
    written = [result for result in judge.run(program, judge.fixtures) if not result.passed]
    results = written or judge.try_generated(program, judge.family.contract.limits)
    return [result for result in results if not result.passed and result.outcome.was_run]


def assert_gives_a_wrong_value(lesson_id, source):
    """A crash would be rejected too, and would say nothing about the generated inputs."""
    assert any(result.outcome.fault is None for result in failures_of(lesson_id, source))


def cli(*arguments):
    return CliRunner().invoke(
        main, [str(argument) for argument in arguments], catch_exceptions=False
    )


def json_lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]
