"""Four stacks of 10,000, unless a test says otherwise."""

import pytest

from tests.support.tables import stacks


@pytest.fixture
def game(running):
    return running(4, max_reentries=1)


def penalty(player, amount, kind="chips"):
    return {"entry_id": player, "kind": kind, "amount": amount, "reason": "Abuse"}


def test_reinstating_a_disqualified_player_puts_their_stack_back_in_play(game):
    player = game.ids[0]
    game.do("counts", counts={player: 9000})
    assert (
        game.do("penalties", **penalty(player, 9000, "disqualification"))["chips_in_play"] == 31_000
    )
    back = game.do("busts/reinstate", entry_id=player, overrule=True, reason="The wrong player")
    assert (back["chips_in_play"], game.entry(player)["chips"]) == (40_000, 9000)
    assert game.undo(back)["chips_in_play"] == 31_000
    assert "was disqualified" in game.refused("entries/re-enter", entry_id=player)


@pytest.mark.parametrize("how", ["unregister", "no-show"])
def test_a_refund_takes_the_stack_as_a_penalty_left_it(game, how):
    player = game.ids[0]
    given = game.do("penalties", **penalty(player, 700))
    gone = game.do(f"entries/{how}", entry_id=player)
    assert gone["chips_in_play"] == 30_000
    assert "later step" in game.cannot_undo(given)
    assert game.undo(gone)["chips_in_play"] == 39_300


def test_an_entry_is_not_undone_from_under_its_penalty(game):
    entered = game.enter("Una Voss")
    game.do("penalties", **penalty(entered["id"], 700))
    assert "later step" in game.cannot_undo(entered)


def test_a_surrendered_stack_comes_back_with_its_player(game):
    player = game.ids[0]
    again = game.do("entries/re-enter", entry_id=player, surrendered=2500)
    game.do("entries/unregister", entry_id=again["id"])
    assert game.do("busts/reinstate", entry_id=player)["chips_in_play"] == 40_000


def test_a_stack_that_was_lost_and_not_surrendered_stays_in_play(game):
    player, winner, *_rest = game.ids
    game.do("entries/re-enter", entry_id=player, surrendered=2500)
    assert (
        game.do("busts/credit", entry_id=player, eliminated_by=[winner])["chips_in_play"] == 50_000
    )


def test_a_penalty_is_less_than_the_stack_as_far_as_it_is_known(game):
    player = game.ids[0]
    assert "they have 10,000" in game.refused("penalties", **penalty(player, 15_000))
    game.do("counts", counts={player: 16_000})
    game.do("penalties", **penalty(player, 15_000))
    assert "they have 1,000" in game.refused("penalties", **penalty(player, 1000))


def test_the_chips_in_play_never_fall_below_one_for_each_player(game):
    barred, other, *_rest = game.ids
    game.do("penalties", **penalty(barred, 35_000, "disqualification"))
    assert "-5,000 chips in play" in game.refused("entries/unregister", entry_id=other)


def test_penalties_and_races_move_the_last_count_and_so_do_their_undos(game):
    first, second, *_rest = game.at(1)
    game.do("counts", counts={first: 5075, second: 4025})
    odd = {game.seats[first][1]: 3, game.seats[second][1]: 1}
    race = {"table": 1, "chip": 25, "to_chip": 100, "odd": odd, "winners": [game.seats[second][1]]}
    steps = [game.do("chips/race", overrule=True, reason="Early", **race)]
    steps.append(game.do("penalties", **penalty(first, 700)))
    assert [game.entry(pk)["chips"] for pk in (first, second)] == [4300, 4100]
    for step in steps:
        game.undo(step)
    assert [game.entry(pk)["chips"] for pk in (first, second)] == [5075, 4025]


class TestAScoredBust:
    @pytest.fixture
    def table(self, scored):
        """Seats 1 and 2 were all in, and the dealer gave seat 3 the pot."""
        game, dealer = scored(9000, 20_000, 31_000, starting_chips=20_000, bounty_minor=1000)
        self.players = game.at(1)
        dealer.deal()
        dealer.play("20000 c c")
        for _pot in range(2):
            dealer.act("award", seats=[3])
        dealer.confirm()
        return game, dealer

    @pytest.mark.parametrize("which", [0, 1])
    def test_undoing_it_gives_the_hand_back_to_the_dealer(self, table, which):
        game, dealer = table
        dealer.night.undo({"event_id": game.logged("players_busted")[which]["id"]})
        assert (game.places, dealer.state["dealer"]["busts"]) == ({}, [1, 2])
        for _pot in range(2):
            dealer.act("back")
        dealer.act("award", seats=[2])
        dealer.act("award", seats=[1])
        assert stacks(dealer.confirm()) == {1: 27_000, 2: 22_000, 3: 11_000}
        assert [each["bounties_won_minor"] for each in game.entries] == [0, 0, 0]

    def test_reinstating_has_the_winner_counted_again_as_well(self, table):
        game, dealer = table
        game.do("busts/reinstate", entry_id=self.players[1])
        assert dealer.state["dealer"]["to_count"] == [2, 3]
        assert "Count the chips" in dealer.deal(409)["detail"]


def test_undoing_a_scored_bust_after_later_hands_has_the_winner_counted_again(scored):
    game, dealer = scored(1000, 5000, 5000)
    dealer.deal()
    dealer.play("1000 c f")
    dealer.act("award", seats=[3])
    dealer.confirm()
    bust = {"event_id": game.logged("players_busted")[0]["id"]}
    dealer.fold_round()
    assert "is in a hand" in game.cannot_undo(bust)
    dealer.confirm()
    game.undo(bust)
    assert dealer.state["dealer"]["to_count"] == [1, 3]


def test_whoever_was_pushed_the_pot_is_counted_again_though_the_knockout_was_renamed(scored):
    game, dealer = scored(1000, 5000, 5000)
    loser, other, _winner = game.at(1)
    dealer.deal()
    dealer.play("1000 c f")
    dealer.act("award", seats=[3])
    dealer.confirm()
    game.do("busts/credit", entry_id=loser, eliminated_by=[other])
    game.do("busts/reinstate", entry_id=loser)
    assert 3 in dealer.state["dealer"]["to_count"]


def test_the_stack_that_limits_a_penalty_starts_at_a_rebuy_and_grows_by_an_add_on(running, time):
    game = running(4, max_rebuys=1, add_on_chips=5000)
    player = game.ids[0]
    game.bust(player)
    game.do("rebuys", entry_id=player)
    assert "they have 10,000" in game.refused("penalties", **penalty(player, 15_000))
    time.shift(60)
    game.do("counts", counts={player: 500})
    game.do("add-ons", entry_id=player)
    assert "they have 5,500" in game.refused("penalties", **penalty(player, 5500))


def test_a_re_entry_is_not_refunded_with_what_was_really_bought_on_it(running):
    game = running(4, max_reentries=1, add_on_chips=5000)
    player = game.ids[0]
    add_on = game.do("add-ons", entry_id=game.do("entries/re-enter", entry_id=player)["id"])
    reinstating = {"entry_id": player, "refund_re_entry": True}
    assert "took the add-on" in game.refused("busts/reinstate", **reinstating)
    game.undo(add_on)
    assert game.do("busts/reinstate", **reinstating)["chips_in_play"] == 40_000


def test_taking_back_a_disqualification_that_a_rebuy_followed_returns_its_chips(running):
    game = running(4, max_rebuys=1)
    player = game.ids[0]
    game.do("penalties", **penalty(player, 9000, "disqualification"))
    game.do("rebuys", entry_id=player, overrule=True, reason="Forgiven")
    assert game.do("busts/reinstate", entry_id=player, before_rebuy=1)["chips_in_play"] == 50_000


def test_taking_back_a_scored_bust_that_a_rebuy_followed_has_both_players_counted(scored):
    game, dealer = scored(1000, 5000, 5000, max_rebuys=1)
    loser = game.at(1)[0]
    dealer.deal()
    dealer.play("1000 c f")
    dealer.act("award", seats=[3])
    dealer.confirm()
    game.do("rebuys", entry_id=loser)
    game.do("busts/reinstate", entry_id=loser, before_rebuy=1)
    assert dealer.state["dealer"]["to_count"] == [1, 3]


def test_a_bag_form_that_was_left_open_does_not_replace_a_bag_given_since(running):
    game = running(2)
    game.do("flights", day=2)
    game.do("day/stop", overrule=True, reason="Early")
    player = game.ids[0]
    game.do("bags", bags={player: 9000})
    assert "has bagged 9,000" in game.refused("bags", bags={player: 10_000}, unbagged=[player])
    game.do("bags", bags={player: 9000}, unbagged=[player])
