"""A set piece is drawn by chance, so a change to a generator could lose one unnoticed."""

import pytest

from failuremap.content.ledger import inputs as ledger
from failuremap.content.scheduler import inputs as scheduler
from failuremap.content.stock_import import inputs as stock_import
from failuremap.judging.corpus import generate_inputs
from tests.support import judge_of

PIECES = {
    "total-falls-short": lambda: ledger.SET_PIECES,
    "night-ends-early": scheduler.set_pieces,
    "eighteen-short": lambda: [make() for make in stock_import.SET_PIECES],
}


@pytest.mark.parametrize("lesson", PIECES)
def test_every_set_piece_is_among_the_generated_inputs(lesson):
    judge = judge_of(lesson)
    drawn = generate_inputs(judge.family, judge.cases)
    assert [at for at, piece in enumerate(PIECES[lesson]()) if (piece,) not in drawn] == []
