import json

import pytest

from tests.support import (
    CHESS,
    PATHS,
    PUBLISHED,
    RURAL,
    assert_accepted,
    judge_of,
    needs_published_records,
)


@needs_published_records
@pytest.mark.parametrize("lesson", [RURAL, CHESS, PATHS])
def test_a_records_own_fix_is_right_on_every_generated_input(lesson):
    record = json.loads((PUBLISHED / f"{judge_of(lesson).family.record}.json").read_bytes())
    script = record["implementations"]["fixed"]["source"]
    assert_accepted(lesson, script.partition("\ndef check(")[0])
