import pytest

from engine.refusal import Invalid
from engine.rulings.showdown import side_pots


def test_a_seat_that_put_in_nothing_is_not_dropped_in_silence():
    assert "seat 1 can win only what was already" in side_pots({1: 0, 2: 500, 3: 500}).working[0]
    with pytest.raises(Invalid, match="Give that amount"):
        side_pots({1: 0, 2: 500})
