from tests.support.api import Api
from tests.support.tables import Dealer, Phone
from tests.tournaments.floor.helpers import floor_of


def queue(game):
    return [(c["table"], c["about"], c["claimed_by"]) for c in game.get("floor")["calls"]]


def phone_at(game, table, place=0):
    return Phone(game, game.entry(game.at(table)[place]))


def test_a_dealer_calls_and_one_floor_person_takes_it(running):
    game = running()
    dealer, first, second = Dealer(game).night, floor_of(game), floor_of(game)
    call = dealer.do("calls", table=1)["id"]
    assert dealer.refused("calls", table=1) == "The floor has been called already."
    assert dealer.do("calls", table=1, about="clock")["id"] == call
    dealer.refused("calls", 403, table=2)
    first.do("calls/claim", call_id=call)
    assert second.refused("calls/claim", call_id=call) == "Floor has taken that call."
    assert queue(game) == [(1, "clock", "Floor")]
    first.do("calls/resolve", call_id=call)
    assert queue(game) == []
    assert "closed already" in second.refused("calls/resolve", call_id=call)


def test_a_call_that_is_passed_on_is_the_director_s_alone(running):
    game = running()
    floor, dealer = floor_of(game), Dealer(game).night
    call = dealer.do("calls", table=1)["id"]
    floor.do("calls/claim", call_id=call)
    floor.do("calls/pass", call_id=call, reason="They want the director")
    floor.refused("calls/claim", 403, call_id=call)
    floor.refused("calls/resolve", 403, call_id=call)
    dealer.refused("calls/resolve", 403, call_id=call)
    floor.do("rulings", table=1, decision="Wait.")
    assert [each["note"] for each in game.get("floor")["calls"]] == ["They want the director"]
    game.do("rulings", table=1, decision="Play on.")
    assert queue(game) == []


def test_a_table_has_one_call_however_many_players_tap(running):
    game = running()
    caller, neighbour = phone_at(game, 2), phone_at(game, 2, 1)
    caller.post("call", about="chips")
    assert neighbour.post("call", about="conduct")["called_at"]
    assert neighbour.post("call/withdraw")["called_at"]
    assert queue(game) == [(2, "chips", None)]
    assert phone_at(game, 1).api.get(f"{game.path}/seat/floor")["called_at"] is None
    assert caller.post("call/withdraw")["called_at"] is None


def test_calls_are_limited_for_each_caller(running, time):
    game = running()
    pest = phone_at(game, 1)
    for _ in range(4):
        pest.post("call")
        pest.post("call/withdraw")
    assert "Call again from 20:11" in pest.post("call", 409)["detail"]
    assert phone_at(game, 1, 1).post("call")["called_at"]
    dealer = Dealer(game, 2).night
    for _ in range(12):
        dealer.do("calls/resolve", call_id=dealer.do("calls", table=2)["id"])
    assert "too many calls" in dealer.refused("calls", table=2)
    time.shift(601)
    dealer.do("calls", table=2)


def test_only_the_floor_sees_the_queue_and_a_dealer_their_own_part(running):
    game = running()
    game.do("calls", table=1)
    game.do("calls", table=2)
    assert queue(Dealer(game, 2).night) == [(2, "ruling", None)]
    Api.by_link("cashier").get(f"{game.path}/floor", 403)
    phone_at(game, 1).api.get(f"{game.path}/floor", 401)
    out = phone_at(game, 1)
    game.bust(out.id)
    assert "already out" in out.post("call", 409)["detail"]


class TestTheClock:
    def test_it_is_25_seconds_and_a_count_of_five_for_floor_and_dealer(self, running, time):
        game = running()
        dealer, seat = Dealer(game).night, game.seats[game.at(1)[0]][1]
        dealer.do("calls", table=1, about="clock")
        dealer.refused("countdowns", 403, table=1)
        game.do("countdowns", table=1, seat=seat)
        (countdown,) = dealer.get("floor")["countdowns"]
        assert (countdown["count_at"][11:19], countdown["ends_at"][11:19]) == (
            "20:00:25",
            "20:00:30",
        )
        assert queue(game) == []
        time.shift(29)
        assert game.refused("countdowns/time", table=1) == "The player still has time."
        time.shift(1)
        game.do("countdowns/time", table=1)
        assert game.get("floor")["countdowns"] == []
        assert game.items("rulings")[0]["entry_ids"] == game.at(1)[:1]

    def test_at_zero_a_scored_hand_is_dead_against_a_bet_and_checked_if_not(self, scored, time):
        game, dealer = scored(1000, 1000, 1000)
        dealer.deal()
        for then in ("c", ""):
            game.do("countdowns", table=1)
            time.shift(30)
            game.do("countdowns/time", table=1)
            dealer.play(then)
        assert [(p["live"], p["stack"]) for p in dealer.hand["players"]] == [
            (True, 900),
            (True, 900),
            (False, 1000),
        ]
        assert dealer.hand["street"] == 1
        assert "by TDA 2026 rule 31" in dealer.state["rulings"][0]

    def test_acting_stops_it(self, scored):
        game, dealer = scored(1000, 1000, 1000)
        dealer.deal()
        game.do("countdowns", table=1)
        assert "is running" in game.refused("countdowns", table=1)
        dealer.play("c")
        assert game.get("floor")["countdowns"] == []


def test_an_announcement_is_public_until_its_time_or_an_undo(running, time):
    game = running()
    first = game.do("announcements", text="Dinner at  nine", minutes=2)
    assert Api(None).get(game.path)["announcement"]["text"] == "Dinner at nine"
    game.undo(game.do("announcements", text="Oops"))
    assert game.state["announcement"] == first["announcement"]
    assert game.refused("announcements", 422, text=" ") == "Type what to announce."
    time.shift(120)
    assert game.state["announcement"] is None
    game.do("announcements", text="Again")
    assert game.do("announcements/take-down")["announcement"] is None
