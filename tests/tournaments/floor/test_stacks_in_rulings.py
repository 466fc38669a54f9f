"""What a player has left, and who is in which pot, as the floor types them."""

import pytest

from engine.refusal import Invalid
from tests.support.tables import Dealer
from tournaments.floor.advice import consult

BET = {"big_blind": 200, "bets": [1000]}
TWO_CHIPS = BET | {"chips": [1000, 1000]}
BLIND = BET | {"street": 0, "earlier": [100], "chips": [1000, 500]}


def advice(question, facts):
    return consult(question, facts)[1]


@pytest.mark.parametrize(
    ("question", "facts", "words"),
    [
        ("chips", TWO_CHIPS | {"behind": 300}, "It is a raise to 2,000."),
        ("chips", TWO_CHIPS | {"behind": 0}, "all-in for 2,000."),
        ("chips", TWO_CHIPS | {"stack": 2300}, "It is a raise to 2,000."),
        ("chips", TWO_CHIPS | {"stack": 2000}, "all-in for 2,000."),
        ("chips", TWO_CHIPS | {"stack": 2000, "behind": 300}, "It is a raise to 2,000."),
        ("chips", BET | {"chips": [1000, 500, 100], "behind": 300}, "all-in for 1,900."),
        ("chips", BLIND | {"behind": 100}, "all-in for 1,700."),
        ("chips", BLIND | {"stack": 1600}, "all-in for 1,700."),
        ("spoken", TWO_CHIPS | {"said": "all_in", "behind": 300}, "all-in for 2,300."),
        ("spoken", BET | {"said": "all_in", "behind": 300}, "all-in for 300."),
        ("string-bet", TWO_CHIPS | {"behind": 300}, "It is a raise to 2,000."),
        ("undercall", BET | {"chips": [500], "behind": 300}, "all-in for 800."),
        ("undercall", BET | {"chips": [500], "behind": 600}, "It is a call of 1,000."),
        ("underbet", BET | {"to": 1500, "behind": 0}, "The 1,500 stands."),
        ("underbet", BET | {"to": 1500, "behind": 300}, "The bet becomes 1,800,"),
        ("underbet", BET | {"to": 1500, "behind": 900}, "The bet becomes 2,000,"),
        ("out-of-turn", BET | {"early": "raise", "to": 3000, "behind": 300}, "a raise to 3,000."),
    ],
)
def test_behind_is_what_is_left_after_the_chips_put_out(question, facts, words):
    assert words in advice(question, facts).outcome.words


@pytest.mark.parametrize(
    ("facts", "cause"),
    [
        ({"behind": 300, "last_chips": True}, "last chips with 300 left behind"),
        ({"stack": 300}, "2,000 is more than the 300 that the player had"),
    ],
)
def test_chips_that_the_player_cannot_have_had_are_refused(facts, cause):
    with pytest.raises(Invalid, match=cause):
        advice("chips", TWO_CHIPS | facts)


def test_a_tracked_stack_is_not_counted_twice(running):
    game = running(3)
    dealer = Dealer(game).start(10_000, 10_000, 600)
    dealer.deal()
    facts = game.get("tables/1/facts?question=chips")["facts"]
    assert advice("chips", facts | {"chips": [500, 100]}).outcome.words.endswith("all-in for 600.")


def pots(**facts):
    return [(pot.chips, pot.seats) for pot in advice("side-pots", facts).outcome.pots]


def test_a_seat_that_was_all_in_earlier_plays_for_what_is_in_the_middle():
    assert pots(put_in={1: 0, 2: 500, 3: 500}, dead_money=900) == [(1000, (2, 3)), (900, (1, 2, 3))]
    assert pots(put_in={1: 0, 2: 500, 3: 200}, dead_money=900, folded=[3]) == [
        (400, (2,)),
        (900, (1, 2)),
    ]
    assert pots(put_in={1: 0, 2: 500, 3: 500}, dead_money=900, folded=[1]) == [(1900, (2, 3))]


def test_all_in_players_win_no_more_of_folded_stakes_than_they_matched():
    facts = {"put_in": {1: 200, 2: 200, 3: 700, 4: 700}, "folded": [3, 4]}
    assert pots(**facts) == [(800, (1, 2))]
    assert "matched 1,000 of the stakes of seats 3 and 4" in advice("side-pots", facts).working[0]


def test_the_page_reads_a_typed_nought(running, director):
    page = f"/t/{running(3).slug}/rule"
    typed = "fact-put_in-1=0&fact-put_in-2=500&fact-put_in-3=500&fact-dead_money=900"
    said = director.get(f"{page}/side-pots/advice?{typed}").text
    assert "The main pot is 900; the side pot is 1,000." in said
    typed = "fact-street=1&fact-big_blind=200&fact-bets=1000&fact-chips=1000+1000&fact-behind="
    assert "raise to 2,000" in director.get(f"{page}/chips/advice?{typed}300").text
    assert "all-in for 2,000" in director.get(f"{page}/chips/advice?{typed}0").text
