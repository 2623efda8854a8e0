import asyncio
import re

import pytest
from starlette.responses import FileResponse

from failuremap.values import same
from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value

LESSON = "wrong-end-served"

SLICES = """
def solve(header, size):
    a, b = header[6:].split("-")
    file = range(size)
    part = file[int(a) : int(b) + 1 if b else None] if a else file[::-1][: int(b)][::-1]
    return [part[0], part[-1]] if part else 416
"""
EARLY_RETURNS = r"""
import re

def solve(header, size):
    if tail := re.fullmatch(r"bytes=-(\d+)", header):
        count = min(int(tail[1]), size)
        return [size - count, size - 1] if count else 416
    numbers = [int(digits) for digits in re.findall(r"\d+", header)]
    if numbers[0] >= size:
        return 416
    return [numbers[0], min(numbers[1:] + [size - 1])]
"""
WRONG = {
    "an end of zero means no end": SLICES.replace("if b else", "if int(b or 0) else"),
    "a start at the size is served": EARLY_RETURNS.replace(">= size", "> size"),
    "a tail never reaches byte 0": EARLY_RETURNS.replace("[1]), size)", "[1]), size - 1)"),
}


async def served(path, header):
    """Call the response as a plain ASGI application, with no server or socket."""
    sent = []

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": "HEAD", "headers": [(b"range", header.encode("ascii"))]}
    await FileResponse(path, stat_result=path.stat())(scope, None, send)
    if sent[0]["status"] != 206:
        return sent[0]["status"]
    span = re.match(rb"bytes (\d+)-(\d+)/", dict(sent[0]["headers"])[b"content-range"])
    return [int(span[1]), int(span[2])]


def test_reference_agrees_with_starlette(tmp_path):
    async def compare():
        for (header, size), answer in answered_inputs("byte_range"):
            path = tmp_path / str(size)
            if not path.exists():
                path.write_bytes(bytes(size))
            assert same(answer, await served(path, header)), (header, size)

    asyncio.run(compare())


@pytest.mark.parametrize("source", [SLICES, EARLY_RETURNS], ids=["slices", "early returns"])
def test_right_solutions_in_other_styles_pass(source):
    assert_accepted(LESSON, source)


@pytest.mark.parametrize("fault", WRONG)
def test_subtly_wrong_solutions_fail(fault):
    assert_gives_a_wrong_value(LESSON, WRONG[fault])
