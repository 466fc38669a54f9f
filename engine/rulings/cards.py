"""Mistakes in the deal, the deck and the button."""

from collections.abc import Collection, Sequence
from enum import StrEnum

from engine.positions import Positions, next_positions
from engine.refusal import Invalid
from engine.rulings.advice import WSOP, WSOP_LIVE, Advice, Outcome, Rule, Verdict, advise
from engine.rulings.disputes import Challenge, Since, dispute
from engine.rulings.turns import how_much_action, is_substantial
from engine.setup import MOST_PLAYERS
from engine.stakes import Street
from engine.state import Did
from engine.translation import gettext as _


class Deal(StrEnum):
    WRONG_SEAT = "wrong_seat"  # the deal began at the wrong seat
    DEALT_IN = "dealt_in"  # a seat got cards that should have had none
    DEALT_OUT = "dealt_out"
    WRONG_COUNT = "wrong_count"
    BUTTON_SHORT = "button_short"
    BUTTON_ACTED_SHORT = "button_acted_short"
    BUTTON_TWICE = "button_twice"  # the button got two cards in a row


class Exposed(StrEnum):
    ONE = "one"  # by the dealer, and not one of the first two
    FIRST_TWO = "first_two"
    TWO = "two"
    BOXED_ONE = "boxed_one"
    BOXED_TWO = "boxed_two"  # in the first deal
    FLASHED = "flashed"  # by its owner
    SHOWN = "shown"  # by its owner, with action to come


class Deck(StrEnum):
    DUPLICATE = "duplicate"
    FOREIGN = "foreign"  # such as a joker
    OTHER_BACK = "other_back"
    MISSING = "missing"


class Flop(StrEnum):
    FOUR_CARDS = "four_cards"
    MORE_CARDS = "more_cards"
    NO_BURN = "no_burn"


def misdeal(fault: Deal, since: Sequence[Did] = ()) -> Advice:
    """Rule on a fault in the deal. `since` lists the actions in the hand so far."""
    if fault is Deal.BUTTON_TWICE:
        return advise(_no_misdeal(), [_("The button may be dealt two cards in a row.")], "37-B")
    if fault is Deal.BUTTON_SHORT:
        card = Outcome(Verdict.STANDS, _("Give the button the missing card, and play on."))
        return advise(card, [_("That holds even after substantial action.")], "39")
    if fault is Deal.BUTTON_ACTED_SHORT:
        return advise(
            _dead_hand(), [_("A button who acts with a card missing has a dead hand.")], "39"
        )
    if is_substantial(since) and fault is Deal.WRONG_COUNT:
        working = [how_much_action(since), _("Each street still has exactly one burn card.")]
        return advise(_dead_hand(), working, "40", "37-D")
    if is_substantial(since) and fault is Deal.DEALT_IN:
        words = _("Play on, without the hand that should not have been dealt.")
        return advise(Outcome(Verdict.DEAD_HAND, words), [how_much_action(since)], "37-D")
    return _misdeal_if_in_time(since)


def exposed_card(how: Exposed, since: Sequence[Did] = ()) -> Advice:
    if how in (Exposed.FIRST_TWO, Exposed.TWO, Exposed.BOXED_TWO):
        return _misdeal_if_in_time(since)
    if how is Exposed.ONE:
        words = _("Finish the deal, and replace the card from the top of the deck.")
        working = [
            _("The exposed card is the first burn."),
            _("The player cannot choose to keep it."),
        ]
        return advise(Outcome(Verdict.REPLACE_CARD, words), working, Rule("124", WSOP_LIVE), "37-A")
    if how is Exposed.BOXED_ONE:
        words = _("Show the card to everyone, muck it, and deal the next in its place.")
        reason = _("One boxed card is no misdeal. A second in the first deal would be.")
        return advise(
            Outcome(Verdict.REPLACE_CARD, words), [reason], "37-A", Rule("glossary", WSOP)
        )
    live = Outcome(Verdict.STANDS, _("The hand is live, with the same cards."))
    if how is Exposed.FLASHED:
        return advise(live, [_("A card that its owner exposes plays.")], Rule("123", WSOP_LIVE))
    return advise(live, [_("Any penalty begins when this hand is over.")], "70").with_penalty()


def fouled_deck(fault: Deck, since: Since = Since.SAME_HAND) -> Advice:
    if fault is Deck.MISSING:
        return advise(
            _no_misdeal(), [_("A missing card voids no hand.")], Rule("121", WSOP_LIVE), "37-E"
        )
    window = dispute(Challenge.READING, since)
    if window.outcomes[0].verdict is Verdict.NO:
        stands = Outcome(Verdict.STANDS, _("The result stands. Change the deck."))
        return advise(stands, window.working, "37-E", "24")
    void = Outcome(Verdict.REDEAL, _("The hand is void, and every bet goes back."))
    working = [_("A fouled deck voids the hand, even after substantial action.")]
    if fault is Deck.OTHER_BACK:
        return advise(void, working, Rule("88-d", WSOP), "37-E")
    return advise(void, working, "37-E")


def wrong_flop(fault: Flop, since: Sequence[Did] = ()) -> Advice:
    """Rule on a fault in the flop. `since` lists the actions on this flop so far."""
    if fault is Flop.FOUR_CARDS:
        words = _(
            "Mix the four face down, and draw one to be the next burn. The rest are the flop."
        )
        reason = _("It makes no difference whether they were seen.")
        return advise(Outcome(Verdict.REPLACE_CARD, words), [reason], "41-A")
    if fault is Flop.MORE_CARDS:
        words = _("Shuffle them back into the stub, and deal a new flop.")
        reason = _("With more than four cards exposed, none of them is kept.")
        return advise(Outcome(Verdict.REPLACE_CARD, words), [reason], Rule("167", WSOP_LIVE))
    if since:
        stands = Outcome(Verdict.STANDS, _("The flop stands, and the turn has one burn."))
        return advise(stands, [_("Any action settles it, even one check.")], "41-B")
    words = _("Mix the three face down, and draw one to be the burn. The next card joins the flop.")
    return advise(Outcome(Verdict.REPLACE_CARD, words), [_("Nobody has acted on it.")], "41-B")


def premature_card(street: Street) -> Advice:
    if street is Street.PREFLOP:
        raise Invalid(_("Only the flop, the turn or the river can come early."))
    cards = (_("the flop"), _("the turn"), _("the river"))[street - 1]
    words = _("Take {cards} back, finish the betting, and deal it again.").format(cards=cards)
    working = [
        _("The burn card stays where it is."),
        _("After the betting, shuffle what came early into the stub, face down."),
        _("Deal the street with no new burn."),
    ]
    return advise(Outcome(Verdict.GO_BACK, words), working, "RP-5", "41-D")


def dropped_stub(in_order: bool, mixed_with_muck: bool = False) -> Advice:
    """Rule on a dropped stub. `in_order` is whether its order can be restored."""
    if in_order:
        words, reason = _("Put the stub back in order, and play on."), _("Its order is known.")
    elif mixed_with_muck:
        words = _("Shuffle the stub together with the muck and burns, and play on.")
        reason = _("They cannot be told apart.")
    else:
        words, reason = _("Shuffle the stub by itself, and play on."), _("Its order is lost.")
    return advise(Outcome(Verdict.STANDS, words), [reason], "RP-4")


def misplaced_button(
    since: Sequence[Did] = (),
    seats: Collection[int] = (),
    last_small_blind: int | None = None,
    last_big_blind: int | None = None,
    table_size: int = MOST_PLAYERS,
) -> Advice:
    """Rule on a button in the wrong seat.

    If `seats` and the last hand's blinds are given, the advice says where the button belongs.
    """
    if is_substantial(since):
        stands = Outcome(
            Verdict.STANDS, _("Play on. The button is not moved back for the next hand.")
        )
        return advise(stands, [how_much_action(since)], "36-A", "38")
    words, working = _("Put the button right, and deal again."), [how_much_action(since)]
    if not (seats and last_big_blind):
        return advise(Outcome(Verdict.REDEAL, words), working, "36-A", "38")
    due = next_positions(Positions(0, last_small_blind, last_big_blind), seats, table_size)
    if due.small_blind:
        reason = _("The big blind moves on to seat {big}, and seat {small} has the small blind.")
    else:
        reason = _("The big blind moves on to seat {big}, and nobody posts a small blind.")
    working.append(reason.format(big=due.big_blind, small=due.small_blind))
    words = _("Put the button in seat {seat}, and deal again.").format(seat=due.button)
    return advise(Outcome(Verdict.REDEAL, words, seats=(due.button,)), working, "36-A", "34", "38")


def _misdeal_if_in_time(since: Sequence[Did]) -> Advice:
    if is_substantial(since):
        reason = _("There can be no misdeal after substantial action.")
        return advise(_no_misdeal(), [how_much_action(since), reason], "37-D", "38")
    reason = _("The button, the stakes and the players stay the same.")
    redeal = Outcome(Verdict.REDEAL, _("It is a misdeal. Deal again."))
    return advise(redeal, [how_much_action(since), reason], "37-A", "37-C")


def _no_misdeal() -> Outcome:
    return Outcome(Verdict.STANDS, _("It is no misdeal. Play on."))


def _dead_hand() -> Outcome:
    return Outcome(Verdict.DEAD_HAND, _("That hand is dead, and the others play on."))
