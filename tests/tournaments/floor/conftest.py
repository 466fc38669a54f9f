import pytest

from tests.support.api import Api
from tests.tournaments.live_tables.conftest import dealt, scored, seeded  # noqa: F401


@pytest.fixture
def running(night, time):
    """A tournament whose clock has just started."""

    def start(players=12, **terms):
        game = night(players, **terms)
        game.do("clock/start")
        return game

    return start


def floor_of(game):
    return game.by(Api.by_link("floor"))


def rule(game, table=1, decision="So ruled.", **remedy):
    """A ruling with this remedy, for the hand as it stands."""
    state = game.get(f"tables/{table}")
    moment = {"hand_number": state["hand_number"], "action_number": state["action_number"]}
    return {"table": table, "decision": decision, "remedy": moment | remedy}
