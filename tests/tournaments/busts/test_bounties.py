from unittest.mock import Mock, call

import pytest

from tables import time_and_random
from tests.support.api import level
from tests.tournaments.floor.helpers import rule


def won(game):
    return {
        a["entry_id"]: a["bounties_minor"]
        for a in game.items("cage/accounts")
        if a["bounties_minor"]
    }


def heads(game):
    return [entry["bounty_minor"] for entry in game.entries if entry["place"] is None]


def finalise(game):
    (drawer,) = game.get("cage")["drawers"]
    game.do("cage/count", counted_minor={"cash": drawer["expected_minor"]})
    return game.do("cage/finalise")


class TestFixed:
    def test_a_knockout_pays_a_split_shares_and_the_winner_keeps_their_own(self, night):
        game = night(4, draw=False, bounty_minor=2501)
        ann, bo, cy, di = game.ids
        assert "wins $25.01." in game.bust(di, eliminated_by=[cy])["message"]
        game.bust(cy, eliminated_by=[bo, ann])
        assert (won(game), heads(game)) == ({cy: 2501, bo: 1251, ann: 1250}, [2501, 2501])
        game.do("registration/close")
        last = game.bust(bo, eliminated_by=[ann])
        assert won(game) == {cy: 2501, bo: 1251, ann: 1250 + 2501 + 2501}
        game.undo(last)
        assert (won(game), heads(game)) == ({cy: 2501, bo: 1251, ann: 1250}, [2501, 2501])

    def test_a_knockout_is_credited_afterwards_and_corrected(self, night):
        game = night(3, draw=False, bounty_minor=2500)
        ann, bo, cy = game.ids
        bust = game.bust(cy)
        assert (won(game), game.get("bounties")["to_credit"]) == ({}, [cy])
        assert "other player" in game.refused("busts/credit", entry_id=cy, eliminated_by=[cy])
        assert "still in" in game.refused("busts/credit", entry_id=bo, eliminated_by=[ann])
        game.do("busts/credit", entry_id=cy, eliminated_by=[ann])
        game.do("cage/pay", entry_id=ann)
        correction = game.do("busts/credit", entry_id=cy, eliminated_by=[bo])
        balances = {a["entry_id"]: a["balance_minor"] for a in game.items("cage/accounts")}
        assert (balances, game.get("bounties")["to_credit"]) == ({ann: -2500, bo: 2500}, [])
        assert "later step" in game.cannot_undo(bust)
        game.undo(correction)
        assert (won(game), game.entry(cy)["eliminated_by"]) == ({ann: 2500}, [ann])

    def test_a_rebuy_leaves_the_bounty_paid_and_reinstating_takes_back_only_the_last(self, night):
        game = night(3, draw=False, bounty_minor=2500, max_rebuys=1, rebuy_bounty_minor=1000)
        ann, bo, cy = game.ids
        game.bust(cy, eliminated_by=[ann])
        game.do("rebuys", entry_id=cy)
        game.bust(cy, eliminated_by=[bo])
        assert won(game) == {ann: 2500, bo: 1000}
        back = game.do("busts/reinstate", entry_id=cy)
        assert (won(game), heads(game)) == ({ann: 2500}, [2500, 2500, 1000])
        game.undo(back)
        assert won(game) == {ann: 2500, bo: 1000}

    def test_nobody_wins_their_own_bounty_through_an_earlier_entry(self, night):
        game = night(3, draw=False, bounty_minor=2500, max_reentries=1)
        first = game.ids[0]
        second = game.do("entries/re-enter", entry_id=first)["id"]
        said = game.refused("busts", entry_ids=[second], eliminated_by=[first], place=3)
        assert "cannot be out and also knock someone out" in said

    def test_one_that_nobody_claimed_goes_to_the_winner_for_good_once_the_books_are_final(
        self, night
    ):
        game = night(3, draw=False, bounty_minor=2500)
        ann, bo, cy = game.ids
        game.do("registration/close")
        game.bust(cy, bo)
        final = finalise(game)
        assert won(game) == {ann: 7500}
        assert "books are final" in game.refused("busts/credit", entry_id=cy, eliminated_by=[bo])
        game.undo(final)
        game.do("busts/credit", entry_id=cy, eliminated_by=[bo])
        assert won(game) == {ann: 5000, bo: 2500}


class TestProgressive:
    @pytest.fixture
    def game(self, night):
        return night(
            4, draw=False, bounty_minor=2500, bounty_kind="progressive", bounty_unit_minor=500
        )

    def test_part_is_paid_in_whole_units_and_the_rest_goes_on_the_head(self, game):
        ann, bo, cy, di = game.ids
        said = game.bust(di, eliminated_by=[cy])["message"]
        assert "wins $10, and $15 goes on their head." in said
        game.bust(cy, eliminated_by=[ann, bo])
        assert (won(game), heads(game)) == ({cy: 1000, ann: 1000, bo: 1000}, [3500, 3500])
        game.do("registration/close")
        game.bust(bo, eliminated_by=[ann])
        assert won(game) == {cy: 1000, bo: 1000, ann: 1000 + 3500 + 3500}

    def test_a_credit_to_someone_who_has_since_gone_out_reaches_whoever_won_their_head(self, game):
        ann, _bo, cy, di = game.ids
        game.bust(di)
        game.bust(cy, eliminated_by=[ann])
        game.do("busts/credit", entry_id=di, eliminated_by=[cy])
        assert (won(game), heads(game)) == ({cy: 1000, ann: 2000}, [4500, 2500])

    def test_undoing_a_bust_takes_back_what_it_put_on_a_head_that_has_been_won_since(self, game):
        ann, _bo, cy, di = game.ids
        first, second = game.bust(di, eliminated_by=[cy]), game.bust(cy, eliminated_by=[ann])
        game.undo(first)
        assert (won(game), heads(game)) == ({ann: 1000}, [4000, 2500, 2500])
        game.undo(second)
        assert (won(game), heads(game)) == ({}, [2500] * 4)


class TestMystery:
    @pytest.fixture
    def game(self, night):
        """Six players' bounties, in four envelopes."""
        game = night(6, draw=False, bounty_minor=1000, bounty_kind="mystery", mystery_from=4)
        assert "not final" in game.refused("bounties/envelopes")
        game.do("registration/close")
        return game

    def test_a_knockout_in_the_stage_draws_once_and_for_good(self, game):
        ann, bo, cy, di, ed, flo = game.ids
        said = game.refused("bounties/envelopes", amounts_minor=[3000, 2000, 1000])
        assert said == "There must be 4 that add up to $60, and these 3 add up to $60."
        filled = game.do("bounties/envelopes", amounts_minor=[501, 3001, 1499, 999])
        game.bust(flo, ed, eliminated_by=[ann])
        assert "not gone out in the mystery stage" in game.refused("bounties/draw", entry_id=ed)
        game.bust(di)
        assert "Say who knocked" in game.refused("bounties/draw", entry_id=di)
        game.do("busts/credit", entry_id=di, eliminated_by=[bo, ann])
        assert (won(game), game.get("bounties")["to_draw"]) == ({}, [di])

        draw = game.do("bounties/draw", entry_id=di)
        amounts, amount = [3001, 1499, 999, 501], draw["amount_minor"]
        assert f"envelope {amounts.index(amount) + 1} of 4" in draw["message"]
        assert won(game) == {bo: amount // 2 + 1, ann: amount // 2}
        assert game.get("bounties")["envelopes_minor"] == [n for n in amounts if n != amount]
        assert "stays open" in game.cannot_undo(draw)
        assert "cannot be undone" in game.cannot_undo(filled)
        assert "cannot change" in game.refused("bounties/envelopes")
        assert "has been drawn" in game.refused("bounties/draw", entry_id=di)

        game.bust(cy, bo, eliminated_by=[ann])
        assert "has not been drawn" in game.refused("cage/finalise")
        game.do("bounties/draw", entry_id=cy)
        game.do("bounties/draw", entry_id=bo)
        assert won(game) == {bo: amount // 2 + 1, ann: 6000 - amount // 2 - 1}  # and the last one

    def test_the_draw_is_one_even_pick_among_the_envelopes_left(self, game):
        ann, _bo, cy, di, ed, flo = game.ids
        game.do("bounties/envelopes", amounts_minor=[3000, 1500, 1000, 500])
        game.bust(flo, ed, di, cy, eliminated_by=[ann])
        rng = Mock(**{"randrange.side_effect": [3, 0]})
        with time_and_random.using(time_and_random.Sources(rng=rng)):
            drawn = [game.do("bounties/draw", entry_id=pk)["amount_minor"] for pk in (di, cy)]
        assert (drawn, rng.mock_calls) == ([500, 3000], [call.randrange(4), call.randrange(3)])

    def test_whoever_is_left_keeps_an_envelope_though_a_drawn_bust_is_reordered(self, game):
        ann, bo, cy, di, ed, flo = game.ids
        game.bust(flo, ed, di, eliminated_by=[ann])
        game.do("bounties/draw", entry_id=di)
        game.do("busts/reorder", entry_id=di, place=6)
        assert (game.get("bounties")["to_draw"], won(game)) == ([ed], {})
        game.do("bounties/draw", entry_id=ed)
        game.bust(cy, bo, eliminated_by=[ann])
        waiting = game.get("bounties")
        assert (waiting["to_draw"], len(waiting["envelopes_minor"])) == ([cy, bo], 3)

    def test_they_can_be_drawn_after_a_finish_inside_the_rebuy_period(self, night):
        levels = [level(100, ends_rebuys=True), level(200)]
        game = night(
            2, draw=False, bounty_minor=1000, bounty_kind="mystery", max_rebuys=1, levels=levels
        )
        ann, bo = game.ids
        game.do("registration/close")
        game.bust(bo, eliminated_by=[ann])
        game.do("bounties/draw", entry_id=bo)
        finalise(game)
        assert won(game) == {ann: 2000}

    def test_final_books_leave_nothing_to_draw_or_fill(self, game):
        ann, bo, cy, di, ed, flo = game.ids
        game.bust(flo, eliminated_by=[bo])
        game.bust(ed, di, cy, bo)
        finalise(game)
        assert "books are final" in game.refused("busts/reorder", entry_id=flo, place=4)
        assert (game.get("bounties")["to_draw"], won(game)) == ([], {ann: 6000})
        assert "books are final" in game.refused("bounties/envelopes")

    def test_an_event_that_nobody_entered_has_none_to_fill(self, night):
        game = night(bounty_minor=1000, bounty_kind="mystery")
        game.do("registration/close")
        assert "Nobody has entered" in game.refused("bounties/envelopes")


class TestAtAScoredTable:
    def test_the_bounty_goes_to_the_side_pot_and_not_to_the_best_hand(self, scored):
        game, dealer = scored(1000, 10_000, 5000, bounty_minor=2500)
        _aces, kings, queens = game.at(1)
        dealer.deal()
        dealer.play("5000 c c")
        for seat, cards in enumerate(["AsAh", "KsKh", "QsQh"], 1):
            dealer.act("show", seat=seat, cards=cards)
        for cards in ("7c8d2h", "4s", "Jc"):
            dealer.act("deal", cards=cards)
        dealer.confirm()
        assert (won(game), game.places) == ({kings: 2500}, {queens: 3})

    def test_a_rebuy_waits_for_the_dealer_so_that_the_bounty_is_paid(self, scored):
        game, dealer = scored(5000, 1000, bounty_minor=2500, max_rebuys=1)
        winner, loser = game.at(1)
        dealer.deal()
        dealer.play("1000 c")
        dealer.act("award", seats=[1])
        assert "is all in for a bounty" in game.refused("rebuys", entry_id=loser)
        game.do("rebuys", entry_id=winner)
        dealer.confirm()
        game.do("rebuys", entry_id=loser)
        assert (won(game), game.entry(loser)["bounty_minor"]) == ({winner: 2500}, 2500)

    def test_a_corrected_award_moves_the_bounty_of_a_player_who_stays_out(self, scored):
        game, dealer = scored(1000, 5000, 5000, bounty_minor=2000, bounty_kind="progressive")
        short, wronged, lucky = game.at(1)
        dealer.deal()
        dealer.play("1000 c c" + " c" * 6)
        dealer.act("award", seats=[3])
        dealer.confirm()
        assert won(game) == {lucky: 1000}
        game.do("rulings", **rule(game, do="correct", seat=3, to_seat=2, chips=3000))
        assert (won(game), game.entry(short)["eliminated_by"]) == ({wronged: 1000}, [wronged])
        assert [game.entry(pk)["bounty_minor"] for pk in (wronged, lucky)] == [3000, 2000]
