import pytest

from tests.support.api import Api, level
from tests.tournaments.busts.test_bounties import finalise, heads, won
from tests.tournaments.floor.helpers import rule


@pytest.fixture
def progressive(night):
    return night(5, draw=False, bounty_minor=10_000, bounty_kind="progressive", max_rebuys=None)


@pytest.mark.parametrize("rebuys", [False, True])
@pytest.mark.parametrize("how", ["named", "inserted", "reordered"])
def test_a_knockout_given_after_its_winner_is_out_reaches_the_next_winner(progressive, how, rebuys):
    game, (a, b, c, d, _e) = progressive, progressive.ids
    if how == "named":
        game.bust(a)
    game.bust(b, d, eliminated_by=[c])
    if rebuys:
        game.do("rebuys", entry_id=b)
    if how == "inserted":
        game.bust(a, eliminated_by=[b], place=5)
    else:
        if how == "reordered":
            game.bust(a)
            game.do("busts/reorder", entry_id=a, place=5)
        game.do("busts/credit", entry_id=a, eliminated_by=[b])
    assert (won(game), game.entry(c)["bounty_minor"]) == ({b: 5000, c: 12_500}, 22_500)
    assert game.entry(b)["bounty_minor"] == 10_000 * rebuys


def test_a_missed_knockout_can_be_put_after_its_winner_s_rebuy(progressive):
    game, (a, b, c, d, _e) = progressive, progressive.ids
    game.bust(b, eliminated_by=[c])
    game.do("rebuys", entry_id=b)
    game.bust(d, eliminated_by=[c])
    late = {"entry_ids": [a], "eliminated_by": [b], "place": 5}
    assert "that many times" in game.refused("busts", winner_rebuys=2, **late)
    assert "Say how many times" in game.refused("busts", **late)
    game.do("busts", winner_rebuys=1, **late)
    assert (won(game), game.entry(b)["bounty_minor"]) == ({b: 5000, c: 10_000}, 15_000)


@pytest.mark.parametrize(("rebuys", "won_by_c"), [(0, 12_500), (1, 10_000)])
def test_a_moved_knockout_is_not_put_beside_its_winner_s_rebuy_by_a_guess(
    progressive, rebuys, won_by_c
):
    game, (a, b, c, d, _e) = progressive, progressive.ids
    game.bust(b, eliminated_by=[c])
    game.do("rebuys", entry_id=b)
    game.bust(d, eliminated_by=[c])
    game.bust(a, eliminated_by=[b])
    assert "Say how many times" in game.refused("busts/reorder", entry_id=a, place=5)
    game.do("busts/reorder", entry_id=a, place=5, winner_rebuys=rebuys)
    assert won(game) == {b: 5000, c: won_by_c}


def test_a_knockout_goes_to_the_entry_that_its_winner_was_playing(night):
    game = night(4, draw=False, bounty_minor=10_000, bounty_kind="progressive", max_reentries=1)
    a, b, c, _d = game.ids
    game.bust(a)
    again = game.do("entries/re-enter", entry_id=b, eliminated_by=[c])["id"]
    game.do("busts/credit", entry_id=a, eliminated_by=[again])
    assert (won(game), game.entry(again)["bounty_minor"]) == ({again: 5000, c: 7500}, 10_000)


def test_a_knockout_named_later_is_paid_on_the_terms_of_its_time(progressive):
    game, (a, b, *_rest) = progressive, progressive.ids
    game.bust(a)
    game.do("settings", bounty_paid_percent=80)
    game.do("busts/credit", entry_id=a, eliminated_by=[b])
    assert won(game) == {b: 5000}


@pytest.mark.parametrize("terms", [{}, {"bounty_minor": 2500}])
def test_no_knockout_is_credited_to_a_player_who_was_out_already(night, terms):
    game = night(4, draw=False, **terms)
    a, b, c, _d = game.ids
    game.bust(a, b)
    assert "be out already" in game.refused("busts/credit", entry_id=b, eliminated_by=[a])
    assert "be out already" in game.refused("busts", entry_ids=[c], eliminated_by=[a], place=3)


def test_no_correction_puts_a_bounty_s_winner_out_before_they_won_it(progressive):
    game, (a, b, c, d, _e) = progressive, progressive.ids
    game.bust(a, eliminated_by=[b])
    game.bust(b, eliminated_by=[c])
    assert "be out already" in game.refused("busts/reorder", entry_id=b, place=5)
    rebuy = game.do("rebuys", entry_id=b)
    game.bust(d, eliminated_by=[b])
    assert "be out already" in game.cannot_undo(rebuy)


@pytest.mark.parametrize("kind", ["fixed", "progressive", "mystery"])
def test_a_player_who_has_won_a_knockout_is_not_refunded(night, kind):
    game = night(2, draw=False, bounty_minor=2500, bounty_kind=kind)
    entered = game.enter("Una Voss")
    game.bust(game.ids[0], eliminated_by=[entered["id"]])
    assert "has played" in game.refused("entries/unregister", entry_id=entered["id"])
    assert "has played" in game.cannot_undo(entered)


def test_a_player_whose_bounty_was_won_is_not_refunded_after_a_rebuy(progressive):
    game, (a, b, *_rest) = progressive, progressive.ids
    game.bust(a, eliminated_by=[b])
    game.do("rebuys", entry_id=a)
    assert "has played" in game.refused("entries/unregister", entry_id=a)


class TestARebuyWithNobodyNamed:
    @pytest.fixture
    def game(self, night):
        return night(3, draw=False, bounty_minor=2500, max_rebuys=None, rebuy_bounty_minor=1000)

    def test_the_first_bounty_waits_for_its_own_winner(self, game):
        a, b, c = game.ids
        game.bust(a)
        game.do("rebuys", entry_id=a)
        assert heads(game) == [1000, 2500, 2500]
        game.bust(a, eliminated_by=[c])
        waiting = game.get("bounties")["to_credit_before_rebuys"]
        assert (won(game), waiting) == ({c: 1000}, [{"entry_id": a, "before_rebuy": 1}])
        game.do("busts/credit", eliminated_by=[b], **waiting[0])
        assert (won(game), game.entry(a)["eliminated_by"]) == ({b: 2500, c: 1000}, [c])

    def test_a_bust_that_was_never_recorded_is_named_afterwards(self, game):
        a, b, _c = game.ids
        rebuy = game.do("rebuys", entry_id=a)
        assert "that many" in game.refused(
            "busts/credit", entry_id=a, eliminated_by=[b], before_rebuy=2
        )
        named = game.do("busts/credit", entry_id=a, eliminated_by=[b])
        assert (won(game), heads(game)) == ({b: 2500}, [1000, 2500, 2500])
        assert "later step" in game.cannot_undo(rebuy)
        game.undo(named)
        assert (won(game), heads(game)) == ({}, [3500, 2500, 2500])

    def test_the_rebuy_itself_can_name_the_winner(self, game):
        a, b, _c = game.ids
        rebuy = game.do("rebuys", entry_id=a, eliminated_by=[b])
        assert (won(game), heads(game)) == ({b: 2500}, [1000, 2500, 2500])
        game.undo(rebuy)
        assert (won(game), heads(game), game.places) == ({}, [2500] * 3, {})


class TestMystery:
    @pytest.fixture
    def game(self, night):
        game = night(5, draw=False, bounty_minor=1000, bounty_kind="mystery", mystery_from=4)
        game.do("registration/close")
        game.do("bounties/envelopes", amounts_minor=[2600, 1200, 800, 400])
        return game

    def test_a_tie_across_the_start_of_the_stage_shares_its_envelope(self, game):
        a, b, c, d, _e = game.ids
        game.bust(a, eliminated_by=[c])
        game.bust(b, eliminated_by=[d])
        game.do("busts/reorder", entry_id=a, place=4, tied=True)
        (due,) = game.get("bounties")["to_draw"]
        amount = game.do("bounties/draw", entry_id=due)["amount_minor"]
        assert (won(game), game.get("bounties")["to_draw"]) == ({c: amount / 2, d: amount / 2}, [])
        assert "has been drawn" in game.refused("bounties/draw", entry_id=a + b - due)

    def test_an_envelope_follows_a_corrected_knockout_and_is_not_drawn_again(self, game):
        a, b, c, d, e = game.ids
        game.bust(a, b, eliminated_by=[d])
        amount = game.do("bounties/draw", entry_id=b)["amount_minor"]
        game.do("busts/credit", entry_id=b, eliminated_by=[e])
        assert won(game) == {e: amount}
        game.do("busts/reinstate", entry_id=b)
        assert won(game) == {}
        game.bust(c, eliminated_by=[e])
        assert game.do("bounties/draw", entry_id=c)["amount_minor"] == amount
        assert (won(game), len(game.get("bounties")["envelopes_minor"])) == ({e: amount}, 3)

    def test_only_those_who_can_draw_are_listed_and_nothing_is_sealed_at_the_end(self, game):
        a, b, c, d, e = game.ids
        game.bust(a, b)
        assert [game.get("bounties")[each] for each in ("to_draw", "to_credit")] == [[], [b]]
        game.bust(c, d, eliminated_by=[e])
        for entry in game.get("bounties")["to_draw"]:
            game.do("bounties/draw", entry_id=entry)
        finalise(game)
        left = game.get("bounties")
        assert (left["envelopes_minor"], left["pool_minor"], left["to_credit"]) == ([], 0, [])

    def test_nobody_is_listed_to_draw_while_rebuys_can_still_grow_the_pool(self, night):
        levels = [level(100, ends_rebuys=True), level(200)]
        terms = {"bounty_kind": "mystery", "mystery_from": 3, "max_rebuys": 1, "levels": levels}
        game = night(3, draw=False, bounty_minor=1000, **terms)
        game.do("registration/close")
        game.bust(game.ids[0], eliminated_by=[game.ids[1]])
        assert game.get("bounties")["to_draw"] == []


@pytest.mark.parametrize("to_seat", [1, 2])
def test_a_corrected_scored_hand_moves_the_bounty_of_a_loser_who_has_rebought(scored, to_seat):
    game, dealer = scored(1000, 5000, 5000, bounty_minor=2000, max_rebuys=1)
    loser, wronged, lucky = game.at(1)
    dealer.deal()
    dealer.play("1000 c c" + " c" * 6)
    dealer.act("award", seats=[3])
    dealer.confirm()
    rebuy = game.do("rebuys", entry_id=loser)
    assert won(game) == {lucky: 2000}
    game.do("rulings", **rule(game, do="correct", seat=3, to_seat=to_seat, chips=3000))
    if to_seat == 2:
        assert (won(game), game.entry(loser)["bounty_minor"]) == ({wronged: 2000}, 2000)
    else:
        game.undo(rebuy)
        assert (won(game), game.places) == ({}, {})
        assert (game.entry(loser)["bounty_minor"], game.entry(loser)["chips"]) == (2000, 3000)


def test_a_winner_with_no_name_is_named_with_their_knockout_and_unnamed_by_its_undo(night):
    game = night(bounty_minor=500)
    game.do("head-count/entries", count=4)
    (out,) = [each["id"] for each in game.do("head-count/bust")["finishes"]]
    named = game.do("head-count/credit", entry_id=out, winner_names=["Una Voss"])
    assert [(a["name"], a["bounties_minor"]) for a in game.items("cage/accounts")] == [
        ("Una Voss", 500)
    ]
    game.undo(named)
    assert (won(game), [each for each in game.entries if each["player_id"]]) == ({}, [])


@pytest.mark.parametrize("sale", ["rebuys", "entries/re-enter"])
def test_a_bust_and_sale_in_the_wrong_name_are_taken_back_after_that_player_wins(night, sale):
    terms = {"bounty_kind": "progressive", "max_rebuys": 1, "max_reentries": 1}
    game = night(4, bounty_minor=10_000, **terms)
    _a, b, c, d = game.ids
    game.bust(b, eliminated_by=[c])
    sold = game.do(sale, entry_id=b)
    knockout = game.bust(d, eliminated_by=[sold.get("id", b)])
    if sale == "rebuys":
        game.do("busts/reinstate", entry_id=b, before_rebuy=1)
        assert "No bust" in game.refused("busts/reinstate", entry_id=b, before_rebuy=1)
        game.undo(sold)
    else:
        floor = game.by(Api.by_link("floor"))
        floor.refused("busts/reinstate", 403, entry_id=b, refund_re_entry=True)
        game.undo(game.do("busts/reinstate", entry_id=b, refund_re_entry=True))
        game.do("busts/reinstate", entry_id=b, refund_re_entry=True)
        assert "later step" in game.cannot_undo(knockout)
    assert (won(game), heads(game)) == ({b: 5000}, [10_000, 15_000, 10_000])
    assert (game.get("cage")["till_minor"], game.entry(d)["eliminated_by"]) == (80_000, [b])


def test_a_rebuy_that_needs_an_empty_stack_leaves_its_bounty_waiting(night):
    game = night(3, bounty_minor=2500, max_rebuys=1, rebuy_at_or_below=0)
    game.do("rebuys", entry_id=game.ids[0])
    assert (heads(game), len(game.get("bounties")["to_credit_before_rebuys"])) == ([2500] * 3, 1)


def test_a_counted_rebuy_with_a_mystery_bounty_is_refunded_to_nobody(night):
    game = night(bounty_minor=1000, bounty_kind="mystery", max_rebuys=None)
    game.do("head-count/entries", count=2)
    for _rebuy in range(2):
        game.do("head-count/rebuy")
    assert game.do("entries/unregister", entry_id=game.ids[0])["refund_minor"] == 11_000


def test_two_entries_that_become_one_player_s_share_their_knockouts_in_order(night):
    game = night(bounty_minor=1000, bounty_kind="progressive", max_reentries=1)
    game.do("head-count/entries", count=4)
    first, other, victim, again = game.ids
    game.bust(first, eliminated_by=[other])
    game.bust(victim, eliminated_by=[again])
    game.do("busts/reorder", entry_id=victim, place=4)
    game.do("entries/names", names={first: "Una Voss", again: "Una Voss"})
    assert won(game) == {other: 750, again: 500}
