import pytest

from tests.support.tables import Dealer


@pytest.fixture
def bubble(running):
    """Four left at two tables, hand-for-hand, with $60 for third place."""
    game = running(4, seats_per_table=3)
    game.do("payouts", mode="amounts", amounts_minor=[22_000, 12_000, 6000])
    game.do("registration/close")
    game.do("hand-for-hand/start")
    return game


def results(game, *players):
    return [(game.entry(pk)["place"], game.entry(pk)["prize_minor"]) for pk in players]


@pytest.mark.parametrize("correction", ["reinstate", "undo"])
@pytest.mark.parametrize("ended", [False, True])
def test_a_mistaken_third_bust_leaves_the_tie_as_it_was(running, correction, ended):
    game = running(6, seats_per_table=3)
    game.do("payouts", mode="amounts", amounts_minor=[20_000, 15_000, 10_000, 9000, 6000])
    game.do("registration/close")
    game.do("hand-for-hand/start")
    (one, mistaken, _stays), two = game.at(1), game.at(2)[0]
    game.bust(one, two)
    slip = game.bust(mistaken)
    if ended:
        game.do("hand-for-hand/end")
    if correction == "undo":
        game.undo(slip)
    else:
        game.do("busts/reinstate", entry_id=mistaken)
    assert results(game, one, two) == [(5, 3000), (5, 3000)]


def test_a_player_whose_disqualification_was_reversed_ties_like_anyone(bubble):
    one, two = bubble.at(1)[0], bubble.at(2)[0]
    bubble.do("penalties", entry_id=one, kind="disqualification", amount=9000, reason="Abuse")
    bubble.do("busts/reinstate", entry_id=one, overrule=True, reason="The wrong player")
    bubble.bust(one)
    bubble.bust(two)
    assert results(bubble, one, two) == [(3, 3000), (3, 3000)]
    bubble.do("busts/reinstate", entry_id=one)  # which needs no director now


def test_a_corrected_place_joins_a_tie_and_leaves_it(bubble):
    one, two = bubble.at(1)[0], bubble.at(2)[0]
    bubble.bust(one)
    bubble.do("hand-for-hand/end")
    bubble.bust(two)
    assert "Nobody else" in bubble.refused("busts/reorder", entry_id=two, place=3, tied=True)
    tie = bubble.do("busts/reorder", entry_id=two, place=4, tied=True)
    assert results(bubble, one, two) == [(3, 3000), (3, 3000)]
    apart = bubble.do("busts/reorder", entry_id=two, place=4)
    assert results(bubble, one, two) == [(3, 6000), (4, None)]
    bubble.undo(apart)
    bubble.undo(tie)
    assert results(bubble, one, two) == [(4, None), (3, 6000)]


def test_a_missed_bust_joins_the_tie_of_its_hand(running):
    game = running(9, seats_per_table=3)
    game.do("hand-for-hand/start")
    one, two, missed = (game.at(table)[0] for table in (1, 2, 3))
    game.bust(one, two)
    game.do("hand-for-hand/end")
    game.bust(missed, place=8, tied=True)
    assert game.places == {one: 7, two: 7, missed: 7}
    game.do("busts/reinstate", entry_id=one)
    assert game.places == {two: 8, missed: 8}


@pytest.mark.parametrize("opened", ["the winner", "the runner-up"])
def test_a_wrong_winner_is_corrected_in_one_step_and_one_undo(night, opened):
    game = night(3, bounty_minor=1000)
    ann, bo, cy = game.ids
    game.do("registration/close")
    game.bust(cy, eliminated_by=[ann])
    game.bust(ann, eliminated_by=[bo])
    body = {"entry_id": ann, "place": 1} if opened == "the winner" else {"entry_id": bo, "place": 2}
    corrected = game.do("busts/reorder", **body)
    assert (game.places, corrected["status"]) == ({ann: 1, bo: 2, cy: 3}, "finished")
    assert [each["bounties_won_minor"] for each in game.entries] == [3000, 0, 0]
    assert [line for line in corrected["also"] if "$" in line] == [
        "Bounties: Ada Ashby wins $10 and Bram Ashby loses $10."
    ]
    game.undo(corrected)
    assert game.places == {bo: 1, ann: 2, cy: 3}
    assert [each["bounties_won_minor"] for each in game.entries] == [1000, 2000, 0]


def test_a_second_tap_on_a_corrected_winner_changes_nothing(night):
    game = night(2)
    ann, bo = game.ids
    game.do("registration/close")
    game.bust(ann)
    game.do("busts/reorder", entry_id=ann, place=1)
    assert "in that place already" in game.refused("busts/reorder", entry_id=ann, place=1)
    assert game.places == {ann: 1, bo: 2}


def test_ending_hand_for_hand_asks_about_tables_that_are_still_playing(bubble):
    bubble.do("hand-for-hand/report", table=1, hand=1)
    asking = {"hand": 1, "all_finished": False}
    assert bubble.refused("hand-for-hand/end", **asking) == "Still playing: table 2."
    assert "moved on" in bubble.refused("hand-for-hand/end", hand=2)
    bubble.do("hand-for-hand/report", table=2, hand=1)
    assert not bubble.do("hand-for-hand/end", **asking)["hand_for_hand"]


def test_a_scored_hand_that_outlasts_hand_for_hand_still_ties_and_the_next_does_not(running):
    game = running(6, seats_per_table=3)
    dealer = Dealer(game).start(1000, 3000, 9000)
    (short, middle, _deep), other = game.at(1), game.at(2)[0]
    game.do("hand-for-hand/start")
    dealer.deal()
    game.bust(other)
    game.do("hand-for-hand/end")
    dealer.play("1000 c f")
    dealer.act("award", seats=[3])
    dealer.confirm()
    dealer.deal()
    dealer.play("2900 c")
    dealer.act("award", seats=[3])
    dealer.confirm()
    assert game.places == {short: 5, other: 5, middle: 4}


@pytest.mark.parametrize("hand_for_hand", [False, True])
def test_a_reopened_hand_keeps_its_place_among_the_busts(running, hand_for_hand):
    game = running(6, seats_per_table=3)
    dealer = Dealer(game).start(1000, 3000, 9000)
    (_short, middle, _deep), other = game.at(1), game.at(2)[0]
    if hand_for_hand:
        game.do("hand-for-hand/start")
    dealer.deal()
    dealer.play("3000 c c")
    for _pot in range(2):
        dealer.act("award", seats=[3])
    dealer.confirm()
    game.bust(other)
    if hand_for_hand:
        game.do("hand-for-hand/release", hand=1, all_finished=True)
    game.undo({"event_id": game.logged("players_busted")[0]["id"]})
    dealer.act("back")
    dealer.act("award", seats=[1])
    dealer.confirm()
    assert game.places == {middle: 5 if hand_for_hand else 6, other: 5}


def test_a_winner_who_was_disqualified_by_mistake_gets_their_chips_back(night):
    game = night(2)
    ann, bo = game.ids
    game.do("registration/close")
    game.do("penalties", entry_id=ann, kind="disqualification", amount=9000, reason="Abuse")
    corrected = game.do("busts/reorder", entry_id=ann, place=1, overrule=True, reason="Not so")
    assert (game.places, corrected["chips_in_play"]) == ({ann: 1, bo: 2}, 20_000)
    assert corrected["message"] == "Ada Ashby was moved to place 1."


def test_naming_a_knockout_from_before_a_rebuy_leaves_that_player_s_later_tie(running):
    game = running(6, seats_per_table=3, max_rebuys=1)
    (one, winner, _stays), two = game.at(1), game.at(2)[0]
    game.do("rebuys", entry_id=one)
    game.do("hand-for-hand/start")
    game.bust(one, two)
    game.do("busts/credit", entry_id=one, eliminated_by=[winner], before_rebuy=1)
    assert game.places == {one: 5, two: 5}
