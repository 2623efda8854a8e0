import io
from math import ceil

from tests.support import answered_inputs, assert_accepted, assert_gives_a_wrong_value

LESSON = "fine-in-rehearsal"
DECODER = r"""
import codecs

class Captions:
    def __init__(self):
        self.decoder, self.rest = codecs.getincrementaldecoder("utf-8")(), ""

    def feed(self, packet):
        *lines, self.rest = (self.rest + self.decoder.decode(packet)).split("\n")
        return [line.strip("\r ") for line in lines if line.strip("\r ")]

    def close(self):
        return self.feed(b"\n")
"""


def test_reference_agrees_with_reading_the_text_by_lines():
    for (text, size), answer in answered_inputs("live_captions"):
        expected, sent = [], 0
        for line in io.StringIO(text, newline="\n"):
            sent += len(line.encode())
            if caption := line.strip(" \r\n"):
                expected.append([ceil(sent / size) if line.endswith("\n") else "close", caption])
        assert answer == expected, (text, size)


def test_an_incremental_decoder_passes():
    assert_accepted(LESSON, DECODER)


def test_a_decoder_that_drops_a_byte_order_mark_fails():
    assert_gives_a_wrong_value(LESSON, DECODER.replace("utf-8", "utf-8-sig"))
