"""A night that is off sells nothing, and says so."""

from datetime import timedelta

import pytest
from django.test import Client

from schedule import tasks
from tests.support.api import Night

CANCELLED = "This night is cancelled."


@pytest.fixture
def series(fridays):
    return fridays()


@pytest.fixture
def game(api, series):
    return Night(api, series.slug_on("2026-03-13"))


def skip(series):
    series.do("skip", date="2026-03-13")


def test_nobody_gets_into_a_skipped_night_until_it_is_restored(api, series, game):
    left = game.do("entries/unregister", entry_id=game.enter("Ada Ashby")["id"])
    skip(series)
    for action, body in [
        ("entries", {"name": "Bram Birch"}),
        ("entries", {"name": "Bram Birch", "overrule": True, "reason": "He is here"}),
        ("entries", {"method": "later"}),
        ("head-count/entries", {"count": 3}),
        ("alternates", {"name": "Bram Birch"}),
        ("clock/start", {}),
        (f"events/{left['event_id']}/undo", {}),
    ]:
        assert CANCELLED in game.refused(action, **body), action
    assert CANCELLED in api.post(f"{game.path}/entries/import", b"name\nCleo", 409)["detail"]
    series.do("restore", date="2026-03-13")
    assert game.enter("Bram Birch")["entries"] == 1


def test_a_free_night_is_no_different(series, game):
    game.do("settings", buy_in_minor=0)
    skip(series)
    assert CANCELLED in game.refused("entries", name="Ada Ashby")


@pytest.mark.parametrize("how", ["stopped", "missed"])
def test_nor_is_one_that_was_called_off_another_way(series, game, time, how):
    if how == "stopped":
        series.do("stop")
    else:
        time.shift(timedelta(days=10))
        tasks.make_nights()
    assert CANCELLED in game.refused("entries", name="Ada Ashby")


def test_one_that_is_archived_with_players_in_it_only_refunds_them(game):
    extra = {"name": "Staff", "sale": "extra", "staff_minor": 500}
    terms = {"max_rebuys": 1, "add_on_chips": 500, "prices": [extra], "self_registration": True}
    game.do("settings", **terms)
    ada = game.enter("Ada Ashby")["id"]
    game.do("settings", archived=True)
    for action, body in [("rebuys", {}), ("add-ons", {}), ("extras", {"price": "Staff"})]:
        assert CANCELLED in game.refused(action, entry_id=ada, **body), action
    assert Client().post(f"/t/{game.slug}/join", {"name": "By Phone"}).status_code == 422
    assert game.items("sign-ups") == []
    assert game.do("entries/unregister", entry_id=ada)["refund_minor"] == 10_000


def test_a_night_that_was_played_and_then_archived_was_not_cancelled(series, game, director):
    _winner, loser = (game.enter(name)["id"] for name in ("Ada Ashby", "Bram Birch"))
    game.do("clock/start")
    game.do("settings", archived=True)
    assert CANCELLED not in director.get(f"/t/{game.slug}/console").text
    game.do("registration/close")
    game.bust(loser)
    assert series.statuses()["03-13"] == "finished"


def test_every_page_says_so(series, game, director):
    pages = [(director, name) for name in ("console", "desk", "floor", "cage", "settings")]
    pages += [(Client(), name) for name in ("", "join", "prizes", "blinds", "results")]

    def saying_so():
        return [CANCELLED in who.get(f"/t/{game.slug}/{name}").text for who, name in pages]

    assert not any(saying_so())
    skip(series)
    assert all(saying_so())
