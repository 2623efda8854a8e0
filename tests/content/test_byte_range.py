import asyncio
import os
import re
import stat

import pytest
from starlette.responses import FileResponse

from failuremap.core.values import same
from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value, judge_of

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
    "an open end is 2**31 - 1": SLICES.replace("else None", "else 2**31"),
    "an open end is 10**18": SLICES.replace("else None", "else 10**18"),
    "numbers pass through a float": EARLY_RETURNS.replace("int(digits)", "int(float(digits))"),
    "numbers wrap at 64 bits": EARLY_RETURNS.replace("int(digits)", "int(digits) % 2**64"),
    "a long number is a large one": SLICES.replace("int(a) :", "int(a) if len(a) < 21 else size :"),
    "an empty tail is spelled 0": EARLY_RETURNS.replace("if count", "if tail[1] != '0'"),
}


async def served(header, size):
    """Call the response as a plain ASGI application, with no server, socket or file."""
    facts = os.stat_result((stat.S_IFREG, 0, 0, 1, 0, 0, size, 0, 0, 0))
    sent = []

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": "HEAD", "headers": [(b"range", header.encode("ascii"))]}
    await FileResponse("unread", stat_result=facts)(scope, None, send)
    if sent[0]["status"] != 206:
        return sent[0]["status"]
    span = re.match(rb"bytes (\d+)-(\d+)/", dict(sent[0]["headers"])[b"content-range"])
    return [int(span[1]), int(span[2])]


def test_reference_agrees_with_starlette():
    async def compare():
        for (header, size), answer in answered_inputs("byte_range"):
            assert same(answer, await served(header, size)), (header, size)

    asyncio.run(compare())


@pytest.mark.parametrize("source", [SLICES, EARLY_RETURNS], ids=["slices", "early returns"])
def test_right_solutions_in_other_styles_pass(source):
    assert_accepted(LESSON, source)


@pytest.mark.parametrize("fault", WRONG)
def test_subtly_wrong_solutions_fail(fault):
    assert_gives_a_wrong_value(LESSON, WRONG[fault])


@pytest.mark.parametrize(
    "args",
    [
        ("bytes=0-", 2**63),
        ("bytes=0-", 0),
        ("bytes=0-\n", 1),
        ("bytes=\u0661-", 1),
        ("bytes=-" + "0" * 31, 1),
    ],
)
def test_inputs_just_outside_the_contract_are_refused(args):
    assert judge_of(LESSON).objection(args)
