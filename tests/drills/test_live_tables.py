"""Dealt tables on real processes, real Celery and real sockets."""

import pytest
from websockets.exceptions import InvalidStatus

from tests.support import eventually
from tests.support.api import Night
from tests.support.servers import frames
from tests.support.tables import Dealer, check_or_call, moment, seated_phones, to_act


def dealt(api, players=3, **terms):
    game = Night.create(api, players, dealt=True, **terms)
    phones = seated_phones(game)
    game.do("clock/start")
    return game, phones


def first_hand(game):
    return eventually(lambda: (table := game.get("tables/1"))["hand"] and table)


def test_kill_9_in_mid_hand_resumes_the_same_hand_and_deck(laptop):
    server = laptop.serve()
    game, phones = dealt(laptop.api(server), turn_seconds=600)
    table = first_hand(game)
    while table["hand"]["street"] < 1:
        table = to_act(phones, table).act("call")["table"]
    holes = [phone.state["hole"] for phone in phones]
    server.kill()

    laptop.serve(port=server.port)
    again = game.get("tables/1")
    assert (again["hand"], moment(again)) == (table["hand"], moment(table))
    assert [phone.state["hole"] for phone in phones] == holes
    assert again["deadline_ms"] > table["deadline_ms"]
    while phone := to_act(phones, again):
        again = phone.act(**check_or_call(again["hand"]))["table"]
    (board,) = again["hand"]["boards"]
    assert board[:3] == table["hand"]["boards"][0][:3]
    assert sorted(player["cards"] for player in again["hand"]["players"]) == sorted(holes)
    eventually(lambda: game.get("tables/1")["hand_number"] == 2)
    laptop.verify()


def times_out_and_deals_again(socket):
    seen = (frame for frame in frames(socket) if frame.get("hand"))
    next(frame for frame in seen if any(seat["sitting_out"] for seat in frame["seats"]))
    next(frame for frame in seen if frame["hand_number"] == 2)


def test_the_embedded_worker_times_a_player_out(house):
    server, api = house
    game, _phones = dealt(api, turn_seconds=1, time_bank_seconds=0)
    with server.socket(f"{game.slug}/tables/1") as socket:
        times_out_and_deals_again(socket)


@pytest.mark.venue
def test_a_worker_on_redis_does_so_for_every_web_process(venue):
    venue.worker()
    one, other = venue.serve(), venue.serve()
    game, _phones = dealt(venue.api(one), turn_seconds=1, time_bank_seconds=0)
    with other.socket(f"{game.slug}/tables/1") as socket:
        times_out_and_deals_again(socket)
    venue.verify()


def test_a_delayed_frame_is_pushed_only_when_its_time_comes(house):
    server, api = house
    game = Night.create(api, 3)
    game.do("clock/start")
    dealer = Dealer(game).start(5000, 5000, 5000)
    game.do("tables/delay", table=1, seconds=2)
    path, token = f"{game.slug}/tables/1", {"Authorization": f"Bearer {dealer.link['token']}"}
    with pytest.raises(InvalidStatus):
        server.socket(path, "?staff").__enter__()
    with (
        server.socket(path) as rail,
        server.socket(path, "?staff", additional_headers=token) as box,
    ):
        dealt_at = dealer.deal()
        nudge = next(f for f in frames(box) if f.get("version") == dealt_at["version"])
        assert set(nudge) == {"version", "epoch"}
        late = next(frame for frame in frames(rail) if frame.get("hand"))
        assert server.http.get("/time").json()["server_time_ms"] >= late["server_time_ms"] + 2000
