"""What the tests of the floor share."""

from tests.support.api import Api


def floor_of(game):
    return game.by(Api.by_link("floor"))


def rule(game, table=1, decision="So ruled.", **remedy):
    """A ruling with this remedy, for the hand as it stands."""
    state = game.get(f"tables/{table}")
    moment = {"hand_number": state["hand_number"], "action_number": state["action_number"]}
    return {"table": table, "decision": decision, "remedy": moment | remedy}
