import logging
from random import Random

import pytest

from tables import time_and_random
from tests.support.tables import Dealer, seated_phones, work


@pytest.fixture(autouse=True)
def seeded(caplog):
    """The same seats and cards in every run. Tasks only log a failure, so that is checked too."""
    with time_and_random.using(time_and_random.Sources(rng=Random(1))):
        yield
    assert [r.exc_text for r in caplog.get_records("call") if r.levelno >= logging.ERROR] == []


def start_clock(game):
    game.api.post(f"{game.path}/clock/start")  # the test's first command checks the invariants


@pytest.fixture
def scored(night, time):
    """A full table with these stacks in seats 1 and up, the button last, and blinds of 50/100."""

    def start(*chips, **terms):
        game = night(len(chips), **{"seats_per_table": len(chips)} | terms)
        start_clock(game)
        return game, Dealer(game).start(*chips)

    return start


@pytest.fixture
def dealt(night, time):
    """A dealt tournament at its first hand, and its players' phones."""

    def start(players=3, **terms):
        game = night(players, dealt=True, **terms)
        phones = seated_phones(game)
        start_clock(game)
        work()
        return game, phones

    return start


@pytest.fixture
def running(night, time):
    """A tournament whose clock has just started."""

    def start(players=12, **terms):
        game = night(players, **terms)
        start_clock(game)
        return game

    return start
