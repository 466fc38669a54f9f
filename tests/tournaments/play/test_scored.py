from datetime import timedelta

import pytest

from tests.support.api import Api, level, pause
from tests.support.tables import Dealer, moment, positions, stacks


def three_all_in(dealer):
    """With stacks of 1,000, 3,000, 6,000 and 9,000, for a main pot and two side pots."""
    dealer.deal()
    return dealer.play("6000 c c c")


def test_a_hand_with_two_side_pots_by_its_cards(scored):
    game, dealer = scored(1000, 3000, 6000, 9000)
    seated = game.at(1)
    table = three_all_in(dealer)
    assert [(pot["chips"], pot["seats"]) for pot in table["hand"]["pots"]] == [
        (4000, [1, 2, 3, 4]),
        (6000, [2, 3, 4]),
        (6000, [3, 4]),
    ]
    for seat, cards in enumerate(["AsAh", "2c3d", "KsKh", "QsQh"], 1):
        table = dealer.act("show", seat=seat, cards=cards)
    assert sum(player["equity"] for player in table["hand"]["players"]) == pytest.approx(1)
    for cards in ("7c8dJh", "4s", "9c"):
        table = dealer.act("deal", cards=cards)
    assert table["dealer"]["busts"] == [2]
    assert game.state["players_left"] == 4  # until the dealer confirms
    assert dealer.deal(409)["detail"] == "Confirm who is out first."

    assert stacks(dealer.confirm()) == {1: 4000, 3: 12_000, 4: 3000}
    out = game.entry(seated[1])
    assert (out["place"], out["eliminated_by"]) == (4, [seated[2]])  # not by the aces
    assert [game.entry(pk)["chips"] for pk in seated] == [4000, None, 12_000, 3000]
    assert game.logged("players_busted")[0]["actor"] == "Dealer"


def test_winners_picked_by_hand_from_the_outside_in(scored):
    game, dealer = scored(1000, 3000, 6000, 9000)
    seated = game.at(1)
    assert three_all_in(dealer)["dealer"]["to_award"]["name"] == "side pot 2"
    assert "not in this pot" in dealer.act("award", 409, seats=[1])["detail"]
    for _pot in range(3):
        table = dealer.act("award", seats=[4])
    assert table["dealer"]["busts"] == [1, 2, 3]
    game.do("registration/close")
    dealer.confirm()
    assert [game.places[pk] for pk in seated] == [4, 3, 2, 1]
    assert game.state["status"] == "finished"


def test_equal_stacks_that_bust_together_tie(scored):
    game, dealer = scored(2000, 2000, 9000)
    dealer.deal()
    dealer.play("9000 c c")
    dealer.act("award", seats=[3])
    dealer.confirm()
    assert list(game.places.values()) == [2, 2]


def test_a_step_back_takes_back_one_tap_even_the_last(scored):
    _game, dealer = scored(5000, 5000, 5000)
    start = dealer.deal()["hand"]
    assert "Nothing has been done" in dealer.act("back", 409)["detail"]
    assert dealer.play("f f")["hand"]["phase"] == "over"
    assert dealer.act("back")["hand"]["turn"] == 1
    assert dealer.act("back")["hand"] == start
    assert dealer.play("300 c c")["hand"]["boards"] == [["??"] * 3]
    assert dealer.act("board", cards="2c 3d 10h")["hand"]["boards"] == [["2c", "3d", "Th"]]
    assert dealer.act("back")["hand"]["boards"] == [["??"] * 3]
    assert dealer.act("back")["hand"]["turn"] == 2


def test_a_repeat_counts_once_and_a_stale_tap_is_refused(scored):
    game, dealer = scored(5000, 5000, 5000)
    table = dealer.deal()
    assert dealer.post("deal", hand_number=1) == table
    first = dealer.post("act", **moment(table), do="call", seat=3)
    assert dealer.post("act", **moment(table), do="call", seat=3) == first
    assert "moved on" in dealer.post("act", 409, **moment(table), do="fold", seat=3)["detail"]
    over = dealer.play("f f")
    assert dealer.post("confirm", **moment(over)) == dealer.post("confirm", **moment(over))
    assert sum(entry["chips"] for entry in game.entries) == 15_000


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({"do": "raise", "seat": 3, "to": 150}, 409, "The minimum raise is to 200."),
        ({"do": "check", "seat": 3}, 409, "it is 100 to call"),
        ({"do": "fold", "seat": 1}, 409, "It is seat 3's turn"),
        ({"do": "raise", "seat": 3}, 422, "Raise needs `to`"),
        ({"do": "back", "seat": 3}, 422, "Back takes no `seat`"),
        ({"do": "show", "seat": 3, "cards": "AsXx"}, 422, "is not a card"),
        ({"do": "dance"}, 422, "do:"),
    ],
)
def test_a_bad_action_names_its_cause_and_changes_nothing(scored, body, status, cause):
    _game, dealer = scored(5000, 5000, 5000)
    table = dealer.deal()
    assert cause in dealer.post("act", status, **moment(table), **body)["detail"]
    assert dealer.state == table


def test_the_clock_gives_the_stakes_at_the_deal_and_a_break_stops_new_hands(scored, time):
    levels = [level(100), pause(), level(400, ante=400, betting="pot_limit")]
    _game, dealer = scored(5000, 5000, 5000, levels=levels)
    dealer.deal()
    time.shift(timedelta(seconds=601))
    assert dealer.play("f f")["hand"]["game"] == "No-limit Hold'em, blinds 50/100"
    assert dealer.deal(409)["detail"] == "On a break."
    time.shift(timedelta(seconds=300))
    assert dealer.deal()["hand"]["game"] == "Pot-limit Hold'em, blinds 200/400, big blind ante 400"


@pytest.mark.parametrize(
    ("terms", "games"),
    [
        ({"switch_games": "orbit"}, "NNNFFFN"),
        ({"switch_games": "hands", "hands_per_game": 2}, "NNFFNNF"),
    ],
)
def test_a_mixed_game_switches(scored, terms, games):
    terms |= {"games": ["no_limit", "fixed_limit"], "limit_blinds_times": 2}
    _game, dealer = scored(5000, 5000, 5000, **terms)
    hands = [dealer.fold_round()["hand"] for _game in games]
    assert "".join(hand["game"][0] for hand in hands) == games
    assert {(hand["game"][0], hand["big_blind"]) for hand in hands} == {("N", 100), ("F", 200)}


def test_the_button_is_dead_behind_a_busted_blind(scored):
    _game, dealer = scored(5000, 100, 5000, 5000, 5000)
    dealer.deal()
    dealer.play("c f f f")
    dealer.act("award", seats=[3])
    dealer.confirm()
    assert positions(dealer.fold_round()) == {"BTN": 1, "BB": 3, "UTG": 4, "CO": 5}
    table = dealer.fold_round()
    assert (table["hand"]["button"], positions(table)["SB"], positions(table)["BB"]) == (2, 3, 4)


def test_a_misdeal_is_dealt_again_from_the_same_button(scored):
    _game, dealer = scored(5000, 5000, 5000)
    dealer.fold_round()
    before = dealer.deal()
    dealer.play("600")
    dealer.act("void")
    again = dealer.deal()
    assert (positions(again), stacks(again)) == (positions(before), stacks(before))


def test_a_misdeal_and_a_change_of_seats_skip_nobody_s_big_blind(scored):
    game, dealer = scored(*[5000] * 6)
    dealer.fold_round()
    dealer.confirm()
    game.bust(game.at(1)[1])
    assert "SB" not in positions(dealer.deal())
    dealer.act("void")
    dealer.confirm()
    game.bust(game.at(1)[-1])
    assert (positions(dealer.deal())["BB"], "SB" in positions(dealer.state)) == (3, False)


def test_a_home_game_straddles_and_runs_it_twice(scored):
    game, dealer = scored(5000, 5000, 5000)
    assert "Nobody can straddle" in dealer.deal(409, straddle=True)["detail"]
    game.do("settings", house_rules="home")
    assert dealer.deal(straddle=True)["hand"]["offer"]["min_raise_to"] == 400
    dealer.play("5000 f c")
    dealer.act("run_it_twice")
    dealer.act("award", seats=[1])
    dealer.act("award", seats=[3])
    assert stacks(dealer.confirm()) == {1: 5050, 2: 4900, 3: 5050}


def test_real_pots_split_in_the_smallest_real_chip(scored):
    _game, dealer = scored(5000, 5000, 5000, levels=[level(50)])
    dealer.deal()
    dealer.play("c f c" + " c c" * 3)
    dealer.act("award", seats=[2, 3])
    assert stacks(dealer.confirm()) == {1: 4975, 2: 5025, 3: 5000}


class TestStacks:
    def test_starting_in_mid_event_needs_every_stack(self, night):
        game = night(3)
        game.do("clock/start")
        counts = dict.fromkeys(game.at(1)[:2], 5000)
        said = game.refused("tables/start-scoring", table=1, button=1, counts=counts)
        assert said == f"Give a chip count for {game.entry(game.at(1)[2])['name']}."

    def test_before_the_start_they_are_what_was_bought(self, night):
        dealer = Dealer(night(3)).start()
        assert set(stacks(dealer.state).values()) == {10_000}
        assert dealer.deal(409)["detail"] == "Waiting for the clock to start."

    def test_a_correction_is_logged_and_only_between_hands(self, scored):
        game, dealer = scored(5000, 5000, 5000)
        first = game.at(1)[0]
        answer = dealer.night.do("counts", counts={first: 5500})
        assert "5,500 (was 5,000)" in answer["message"]
        dealer.night.undo(answer)
        assert stacks(dealer.state)[1] == game.entry(first)["chips"] == 5000
        answer = dealer.night.do("counts", counts={first: 5200})
        dealer.fold_round()
        assert "is in a hand" in dealer.night.refused("counts", counts={first: 1})
        dealer.confirm()
        assert "Count them again" in game.cannot_undo(answer)

    def test_an_add_on_bought_during_a_hand_survives_it(self, scored):
        game, dealer = scored(5000, 5000, 5000, add_on_chips=2000)
        dealer.deal()
        dealer.play("5000 c f")
        bought = game.do("add-ons", entry_id=game.at(1)[0])
        assert "is in a hand" in game.cannot_undo(bought)
        assert dealer.act("award", seats=[3])["dealer"]["busts"] == []
        assert stacks(dealer.confirm()) == {1: 2000, 2: 4900, 3: 10_100}

    def test_a_late_entrant_and_a_rebuy_need_no_count_but_a_reinstated_player_does(self, scored):
        game, dealer = scored(5000, 5000, 5000, max_rebuys=1)
        first, second, _third = game.at(1)
        game.bust(first)
        game.enter("Late Comer")
        game.bust(second)
        game.do("rebuys", entry_id=second)
        assert stacks(dealer.state) == {1: 10_000, 2: 10_000, 3: 5000}
        game.undo(game.bust(second))
        assert dealer.deal(409)["detail"].startswith("Count the chips of")

    def test_stopping_keeps_them_as_counts(self, scored):
        game, dealer = scored(5000, 5000, 5000)
        dealer.fold_round()
        assert "Finish it first" in dealer.night.refused("tables/stop-scoring", table=1)
        dealer.confirm()
        dealer.night.do("tables/stop-scoring", table=1)
        assert (dealer.state["mode"], stacks(dealer.state)[2]) == ("untracked", 5050)
        assert game.state["tracked_tables"] == 0


class TestTheRoom:
    def test_a_scored_table_knows_who_moves_but_not_during_a_hand(self, night, time):
        game = night(12, seats_per_table=6)
        game.do("clock/start")
        dealer = Dealer(game).start(*[10_000] * 6)
        next_big_blind = game.at(1)[2]
        dealer.fold_round()
        game.bust(*game.at(2)[:2])
        assert dealer.state["dealer"]["move_due"]
        said = game.refused("seating/apply", proposal_id="balance-1-2")
        assert said.endswith("Try again when the dealer has finished it.")
        dealer.confirm()
        game.apply()
        assert game.seats[next_big_blind][0] == 2
        assert positions(dealer.deal())["BB"] == 4

    def test_a_player_balanced_in_is_counted_and_posts_the_big_blind(self, night, time):
        game = night(12, seats_per_table=6)
        game.do("clock/start")
        dealer = Dealer(game).start(*[10_000] * 6)
        dealer.fold_round()
        dealer.confirm()
        game.bust(*game.at(1)[1:3])
        game.apply(from_big_blind=1)
        assert dealer.state["dealer"]["to_count"] == [2]
        dealer.night.do("counts", counts={game.at(1)[1]: 7000})
        assert (positions(dealer.deal())["BB"], "SB" in positions(dealer.state)) == (2, False)

    def test_after_a_redraw_the_dealer_places_the_button(self, scored):
        game, dealer = scored(5000, 5000, 5000)
        game.do("seating/redraw")
        assert dealer.deal(409)["detail"] == "Say where the button is first."
        dealer.night.do("tables/button", table=1, seat=2)
        assert positions(dealer.deal())["BTN"] == 2


class TestTheDealersLink:
    def test_it_busts_and_counts_at_its_own_table_only(self, night):
        game = night(12, seats_per_table=6)
        dealer, other = Dealer(game).night, Dealer(game, 2).night
        own, far = game.at(1)[0], game.at(2)[0]
        dealer.do("counts", counts={own: 700})
        bust = dealer.bust(own)
        assert dealer.refused("busts", 403, entry_ids=[far]) == "Your link is for table 1."
        dealer.refused("counts", 403, counts={far: 1})
        dealer.refused("tables/start-scoring", 403, table=2, button=1)
        dealer.api.post(f"{game.path}/tables/2/deal", {"hand_number": 1}, 403)
        other.cannot_undo(bust, 403)
        dealer.undo(bust)

    def test_it_reads_nothing_private_and_runs_nothing_else(self, night):
        game = night(4)
        dealer = Dealer(game).night
        for what in ("entries", "events", "settings", "tables", "ledger"):
            dealer.api.get(f"{game.path}/{what}", 403)
        for action in ("seating/redraw", "clock/start", "entries"):
            dealer.refused(action, 403)
        dealer.refused("tables/delay", 403, table=1, seconds=5)
        dealer.api.get("/players", 403)

    def test_the_floor_gives_it_and_it_is_never_an_account(self, night):
        game, floor = night(4), Api.by_link("floor")
        link = {"label": "D", "role": "dealer", "tournament": game.slug}
        assert "names a tournament and a table" in floor.post("/staff/links", link, 422)["detail"]
        assert floor.post("/staff/links", link | {"table": 1})["table"] == 1
        floor.post("/staff/links", link | {"role": "floor"}, 403)
        account = {"name": "D", "role": "dealer", "password": "long enough 1"}
        game.api.post("/staff/accounts", account, 422)
