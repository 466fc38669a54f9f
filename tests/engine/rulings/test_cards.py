import pytest

from engine.cards import parse
from engine.refusal import Invalid
from engine.rulings import cards, showdown
from engine.rulings.cards import Deal, Deck, Exposed, Flop
from engine.rulings.disputes import Challenge, Since, dispute
from engine.stakes import Street
from tests.engine.rulings import did, ruled

ACTION = did("fold call")


def verdict(advice):
    return ruled(advice)[::2]


@pytest.mark.parametrize(
    ("fault", "before", "after"),
    [
        (Deal.WRONG_SEAT, ("redeal", "37-A"), ("stands", "37-D")),
        (Deal.DEALT_OUT, ("redeal", "37-A"), ("stands", "37-D")),
        (Deal.DEALT_IN, ("redeal", "37-A"), ("dead_hand", "37-D")),
        (Deal.WRONG_COUNT, ("redeal", "37-A"), ("dead_hand", "40")),  # TDA illustration of rule 40
        (Deal.BUTTON_SHORT, ("stands", "39"), ("stands", "39")),
        (Deal.BUTTON_ACTED_SHORT, ("dead_hand", "39"), ("dead_hand", "39")),
        (Deal.BUTTON_TWICE, ("stands", "37-B"), ("stands", "37-B")),
    ],
)
def test_a_fault_in_the_deal_before_and_after_substantial_action(fault, before, after):
    assert verdict(cards.misdeal(fault, did("fold fold"))) == before
    assert verdict(cards.misdeal(fault, ACTION)) == after


def test_exposed_and_boxed_cards():
    assert {how: verdict(cards.exposed_card(how)) for how in Exposed} == {
        "one": ("replace_card", "124"),
        "first_two": ("redeal", "37-A"),
        "two": ("redeal", "37-A"),
        "boxed_one": ("replace_card", "37-A"),
        "boxed_two": ("redeal", "37-A"),
        "flashed": ("stands", "123"),
        "shown": ("stands", "70"),
    }
    assert cards.exposed_card(Exposed.SHOWN).may_penalise
    assert str(cards.exposed_card(Exposed.ONE).rules[0]) == "WSOP 2026 live-action rule 124"
    assert verdict(cards.exposed_card(Exposed.TWO, ACTION)) == ("stands", "37-D")


def test_a_fouled_deck_voids_the_hand_until_the_next_begins():
    assert verdict(cards.fouled_deck(Deck.DUPLICATE)) == ("redeal", "37-E")
    assert verdict(cards.fouled_deck(Deck.OTHER_BACK)) == ("redeal", "88-d")
    assert verdict(cards.fouled_deck(Deck.FOREIGN, Since.NEXT_HAND)) == ("stands", "37-E")
    assert verdict(cards.fouled_deck(Deck.MISSING)) == ("stands", "121")


def test_mistakes_on_the_board():
    assert verdict(cards.wrong_flop(Flop.FOUR_CARDS, ACTION)) == ("replace_card", "41-A")
    assert verdict(cards.wrong_flop(Flop.MORE_CARDS)) == ("replace_card", "167")
    assert verdict(cards.wrong_flop(Flop.NO_BURN)) == ("replace_card", "41-B")
    assert verdict(cards.wrong_flop(Flop.NO_BURN, did("check"))) == ("stands", "41-B")
    early = cards.premature_card(Street.TURN)
    assert (str(early.rules[0]), early.working[-1]) == (
        "TDA 2026 RP-5",
        "Deal the street with no new burn.",
    )
    assert "by itself" in cards.dropped_stub(in_order=False).outcome.words
    assert "with the muck" in cards.dropped_stub(False, mixed_with_muck=True).outcome.words


def test_a_button_that_was_moved_twice_stays_after_substantial_action():  # TDA rule 36-A
    advice = cards.misplaced_button(ACTION)
    assert (verdict(advice), "not moved back" in advice.outcome.words) == (("stands", "36-A"), True)


def test_before_it_the_button_goes_where_the_last_blinds_put_it():  # TDA rule 36-B
    advice = cards.misplaced_button([], [4, 5, 6, 7, 8, 9], 1, 4, table_size=9)
    assert (advice.outcome.verdict, advice.outcome.seats) == ("redeal", (3,))
    assert "seat 5, and seat 4 has the small blind" in advice.working[1]


def test_the_dispute_window():
    in_time = {(c, s) for c in Challenge for s in Since if dispute(c, s).outcome.verdict == "yes"}
    assert in_time == {("reading", "same_hand"), ("count", "same_hand"), ("count", "next_hand")}


def test_the_order_of_showing():
    assert showdown.order_of_showing([2, 5, 8], button=6).outcome.seats == (8, 2, 5)
    advice = showdown.order_of_showing([2, 5, 8], button=6, river_bettor=5)
    assert advice.outcome.words == "Seat 5 shows first, and then seats 8 and 2."


def test_all_in_hands_are_turned_up_only_once_the_betting_is_over():  # TDA illustration of rule 17
    assert verdict(showdown.order_of_showing([1, 2], 2, all_in=True)) == ("show", "17")
    waiting = showdown.order_of_showing([1, 2, 3], 3, all_in=True, betting_is_over=False)
    assert verdict(waiting) == ("no", "17")


def test_the_right_to_see_a_hand():  # TDA illustration of rule 19
    def answers(*facts):
        return [each.verdict for each in showdown.right_to_see(*facts).outcomes]

    assert answers(True, False, False) == answers(True, True, False) == ["yes", "no"]
    assert answers(False, False, False) == answers(False, True, True) == ["no"]
    assert answers(True, True, True) == ["yes"]


def test_who_wins():
    def words(board, **holes):
        return showdown.who_wins(parse(board), {int(k[1]): parse(v) for k, v in holes.items()})

    kicker = words("Ah9c7d4s2h", s3="AsKd", s7="AdQc")
    assert kicker.outcome.words == "Seat 3 wins, with a pair of aces."
    assert kicker.working[-1] == "The other cards of the five decide it."
    assert words("AhAc9d9sKh", s1="2s2d", s2="QdJc", s5="3c4c").outcome.seats == (1, 2, 5)
    with pytest.raises(Invalid, match="As appears twice"):
        words("As9c7d4s2h", s3="AsKd", s7="AdQc")
    with pytest.raises(Invalid, match="both of seat 7"):
        words("Ah9c7d4s2h", s3="AsKd", s7="Ad")


def test_side_pots_from_stacks():  # TDA illustration of rule 17, example 3
    advice = showdown.side_pots({1: 700, 2: 1700, 3: 5000, 4: 100}, folded=[4], dead_money=200)
    assert [(pot.chips, pot.seats) for pot in advice.outcome.pots] == [
        (2000, (2, 3)),
        (2400, (1, 2, 3)),
    ]
    assert advice.outcome.words == "The main pot is 2,400; the side pot is 2,000."
    assert advice.working[0] == "Seat 3 takes back 3,300, which nobody matched."


def test_odd_chips_go_clockwise_from_the_button():  # TDA rule 21
    outcome = showdown.odd_chips(1000, [2, 5, 8], button=3, smallest_chip=100).outcome
    assert (outcome.seats, outcome.shares) == ((5, 8, 2), (400, 300, 300))
    with pytest.raises(Invalid, match="cannot be made of 100 chips"):
        showdown.odd_chips(1050, [2, 5], 3, 100)
