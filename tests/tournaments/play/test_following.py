import re
import tomllib
from datetime import timedelta

import pytest
from django.test import Client

from engine.phh import files
from engine.phh.replay import replay
from tables.models import DelayedFrame
from tests.support.api import Api
from tests.support.tables import check_or_call, stacks, work
from tests.tournaments.play.test_dealt import fold, is_over, play_until, table_of


def public(game, what="tables/1/state", status=200):
    response = Client().get(f"/t/{game.slug}/{what}")
    assert response.status_code == status
    return response.json() if what.endswith("state") else response.content.decode()


class TestADelay:
    @pytest.fixture
    def delayed(self, scored):
        """Five minutes behind. Seat 3 has just knocked out seat 1."""
        game, dealer = scored(1000, 5000, 5000)
        game.do("tables/delay", table=1, seconds=300)
        dealer.deal()
        dealer.play("1000 c f")
        dealer.act("award", seats=[3])
        dealer.confirm()
        return game, dealer

    def test_frames_histories_and_counts_wait_but_the_bust_does_not(self, delayed, time):
        game, dealer = delayed
        assert (game.state["players_left"], stacks(dealer.state)[3]) == (2, 6100)
        time.shift(timedelta(seconds=299))
        work()
        assert stacks(public(game)) == {1: 1000, 2: 5000, 3: 5000}
        public(game, "tables/1/hands/1", 404)
        for page in ("", "tables", "hands", "hands.txt", "display?show=counts", "tables/1"):
            assert not re.search("6,?100|2,?100", public(game, page)), page
        assert "Stack after" not in public(game, f"entries/{game.at(1)[1]}")

        time.shift(timedelta(seconds=1))
        assert stacks(public(game)) == {2: 4900, 3: 6100}  # with no worker
        assert "2,100" in public(game, "hands.txt")
        work()
        assert "6,100" in public(game, "")
        assert DelayedFrame.objects.count() == 1

    def test_only_the_floor_and_its_own_dealer_see_it_live(self, delayed):
        game, dealer = delayed
        link = {"label": "D", "role": "dealer", "tournament": game.slug, "table": 2}
        other_dealer = Api(game.api.post("/staff/links", link)["token"])
        player = Api(game.entry(game.ids[0])["link"].removeprefix("/p/") + ".")
        for api, live in (
            (Api.by_link("floor"), 1),
            (dealer.night.api, 1),
            (other_dealer, 0),
            (Api.by_link("cashier"), 0),
            (player, 0),
        ):
            assert game.by(api).get("tables/1")["hand_number"] == live
            assert game.by(api).get("hands")["count"] == live
        for route in ("seat", "seat/cards"):
            assert "6100" not in player.send("GET", f"{game.path}/{route}").content.decode()

    def test_stopping_the_scoring_does_not_cut_it_short(self, delayed, time):
        game, dealer = delayed
        dealer.night.do("tables/stop-scoring", table=1)
        assert stacks(public(game))[3] == 5000
        dealer.start(4900, 6100)
        assert stacks(public(game))[3] == 5000

    def test_changing_it_moves_what_is_waiting(self, delayed, time):
        game, _dealer = delayed
        game.do("tables/delay", table=1, seconds=600)
        time.shift(timedelta(seconds=599))
        assert public(game)["hand_number"] == 0
        game.do("tables/delay", table=1, seconds=0)
        assert (public(game)["hand_number"], "6,100" in public(game, "")) == (1, True)
        public(game, "tables/1/hands/1")


class TestHistories:
    def test_a_download_replays_to_the_stacks_that_were_paid(self, scored):
        game, dealer = scored(1000, 5000, 5000, house_rules="home")
        dealer.fold_round()
        dealer.deal()
        dealer.act("void")
        dealer.deal()
        dealer.play("300 c")
        dealer.act("back")
        dealer.play("f c c c c c c c")
        dealer.act("award", seats=[1])
        paid = stacks(dealer.confirm())
        text = public(game, "hands.phhs")
        replays = [replay(record) for record in files.records(text.encode())]
        assert [each.error for each in replays] == ["", "", ""]
        last = tomllib.loads(text)["3"]
        assert dict(zip(last["seats"], last["finishing_stacks"], strict=True)) == paid
        assert game.api.send("GET", f"{game.path}/hands.phhs").content.decode() == text
        assert tomllib.loads(public(game, "tables/1/hands/3.phh")) == last

    def test_a_player_sees_their_own_cards_again_and_no_others(self, dealt, time):
        game, phones = dealt()
        seats = [phone.state for phone in phones]
        play_until(game, phones, time, lambda table: table["hand_number"] == 2, fold)
        for phone, seat in zip(phones, seats, strict=True):
            text = phone.api.send("GET", f"{game.path}/hands.txt").content.decode()
            assert re.findall(r"\[(.*)\]", text) == [" ".join(seat["hole"])]

    def test_a_player_in_a_hand_gets_no_sums(self, dealt, time):
        game, phones = dealt()
        play_until(game, phones, time, lambda table: table["hand_number"] == 2, fold)
        player = game.by(phones[0].api)
        assert game.get("tables/1/hands/1")["moments"][0]["sums"]["pot_odds"] == 0.4
        assert not any(each["sums"] for each in player.get("tables/1/hands/1")["moments"])
        game.do("clock/pause")
        play_until(game, phones, time, lambda table: table["notice"], fold)
        assert player.get("tables/1/hands/1")["moments"][0]["sums"]

    def test_a_hand_in_play_is_no_history(self, dealt, time):
        game, phones = dealt()
        play_until(game, phones, time, is_over, check_or_call)
        assert (game.get("hands")["count"], table_of(game)["hand_number"]) == (0, 1)
        game.api.get(f"{game.path}/tables/1/hands/1", 404)


def test_a_stack_chart_at_any_time_and_habits_once_out(scored):
    game, dealer = scored(5000, 5000, 1000)
    button = game.at(1)[2]
    for words in ("300 f f", "f f", "f c c" + " c" * 6, "1100 c f"):
        record = game.get(f"entries/{button}/hands")
        assert record["habits"] is None
        dealer.deal()
        if not dealer.play(words)["hand"]["result"]:
            dealer.act("award", seats=[1])
        dealer.confirm()
    assert game.get(f"entries/{button}/hands") == {
        "stacks": [1000, 1150, 1200, 1100, 0],
        "habits": {"hands_played": 4, "vpip": 1.0, "preflop_raise": 2 / 3},
    }
    assert "66.7%" in public(game, f"entries/{button}")


def test_an_unlisted_tournament_s_tables_are_unlisted_too(scored):
    game, dealer = scored(5000, 5000, 5000, public=False)
    dealer.fold_round()
    dealer.confirm()
    for what in ("tables/1", "tables/1/hands/1.phh", "hands.txt"):
        public(game, what, 404)
        Api(None).get(f"{game.path}/{what.removesuffix('.phh')}", 401)
    Api.by_link("floor", "another").get(f"{game.path}/tables/1", 403)


@pytest.mark.parametrize(
    "what",
    [
        "tables/9",
        f"tables/{10**30}",
        "tables/1/hands/7",
        "entries/0",
        "hands?table=x",
        f"hands?entry={10**12}",
    ],
)
def test_what_does_not_exist_is_not_found(scored, what):
    public(scored(5000, 5000, 5000)[0], what, 404)
