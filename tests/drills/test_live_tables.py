"""Dealt tables on real processes, real Celery and real sockets."""

import psycopg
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


def socket_of(phone, server):
    token = {"Authorization": f"Bearer {phone.api.token}"}
    return server.socket(f"{phone.game.slug}/tables/1", additional_headers=token)


def times_out_and_deals_again(socket):
    seen = (frame for frame in frames(socket) if frame.get("hand"))
    next(frame for frame in seen if any(seat["sitting_out"] for seat in frame["seats"]))
    next(frame for frame in seen if frame["hand_number"] == 2)


def test_the_embedded_worker_times_a_player_out(house):
    server, api = house
    _game, phones = dealt(api, turn_seconds=1, time_bank_seconds=0)
    with socket_of(phones[0], server) as socket:
        times_out_and_deals_again(socket)


@pytest.mark.venue
def test_a_worker_on_redis_does_so_for_every_web_process(venue):
    venue.worker()
    one, other = venue.serve(), venue.serve()
    _game, phones = dealt(venue.api(one), turn_seconds=1, time_bank_seconds=0)
    with socket_of(phones[0], other) as socket:
        times_out_and_deals_again(socket)
    venue.verify()


def is_untouched(table):
    return not (table["action_number"] or any(seat["sitting_out"] for seat in table["seats"]))


def comes_back_to_a_whole_turn(socket):
    seen = (frame for frame in frames(socket) if frame.get("hand"))
    held = next(frame for frame in seen if frame["unheard"])
    assert (held["deadline_ms"], is_untouched(held)) == (None, True)
    going = next(frame for frame in seen if not frame["unheard"])
    assert (going["deadline_ms"] - going["server_time_ms"], is_untouched(going)) == (5000, True)


def test_phones_that_go_dead_with_their_sockets_open_are_waited_for(house):
    server, api = house
    game, phones = dealt(api, turn_seconds=5, time_bank_seconds=0)
    with socket_of(phones[0], server) as dead, server.socket(f"{game.slug}/tables/1") as follower:
        with dead.protocol_mutex:  # so it answers no ping, as when the Wi-Fi has gone
            next(frame for frame in frames(follower) if frame.get("unheard"))
            assert game.get("floor")["unheard"] == [1]
        comes_back_to_a_whole_turn(dead)


@pytest.mark.venue
def test_a_worker_that_outlives_the_web_processes_times_nobody_out(venue):
    venue.worker()
    server = venue.serve()
    game, phones = dealt(venue.api(server), turn_seconds=5, time_bank_seconds=0)
    with socket_of(phones[0], server):
        first_hand(game)
        server.kill()
    with psycopg.connect(venue.options["env"]["DATABASE_URL"], autocommit=True) as database:
        eventually(lambda: database.execute("SELECT unheard FROM tables_table").fetchone()[0])
    with socket_of(phones[1], venue.serve(port=server.port)) as socket:
        comes_back_to_a_whole_turn(socket)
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
