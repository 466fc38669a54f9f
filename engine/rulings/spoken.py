"""What a player said, and what counts when words and chips disagree."""

from collections.abc import Sequence
from enum import StrEnum

from engine.refusal import Invalid
from engine.rulings.advice import Advice, Outcome, Verdict, advise
from engine.rulings.chips import by_half_a_raise, silent_chips
from engine.rulings.sizes import undercall
from engine.rulings.spot import Spot
from engine.stakes import MAX_CHIPS, Betting
from engine.translation import gettext as _


class Said(StrEnum):
    NUMBER = "number"  # and nothing else
    RAISE = "raise"  # or "bet"
    CALL = "call"
    CHECK = "check"
    FOLD = "fold"
    ALL_IN = "all_in"
    POT = "pot"
    IF = "if"  # "if you bet, I raise"


class First(StrEnum):
    WORDS = "words"
    CHIPS = "chips"
    TOGETHER = "together"


def spoken_bet(spot: Spot, said: Said, amount: int | None = None, heads_up: bool = False) -> Advice:
    """Rule on what a player said in turn."""
    facing = spot.price > spot.in_front
    match said:
        case Said.NUMBER:
            return _bare_number(spot, amount, heads_up)
        case Said.RAISE if amount:
            working = [
                _("The number is the total, and not an amount on top."),
                spot.why_adjusted(amount),
            ]
            return advise(spot.raise_to(amount), working, "45-B")
        case Said.RAISE:
            working = [_("The player must put in at least this, in one movement."), spot.why_closed]
            return advise(spot.raise_to(spot.least), working, "45-A" if spot.price else "57", "44")
        case Said.CALL if facing:
            reason = _("“Call” is for the whole bet, whatever the player thought it was.")
            return advise(spot.call(), [reason], "53-A")
        case Said.CHECK if facing:
            words = _("The player may call {call:,} more or fold, and cannot raise.")
            words = words.format(call=spot.price - spot.in_front)
            reason = _("There is a bet, so the player cannot check.")
            return advise(Outcome(Verdict.MAY_NOT_RAISE, words, spot.price), [reason], "57")
        case Said.CALL | Said.CHECK:
            return advise(spot.call(), [_("There is no bet to call.")], "57")
        case Said.FOLD:
            fold = Outcome(Verdict.FOLD, _("The player has folded."), spot.in_front)
            if facing:
                return advise(fold, [_("What is said in turn is binding.")], "52")
            return advise(fold, [_("A fold stands even with no bet to face.")], "60").with_penalty()
        case Said.ALL_IN:
            return _all_in(spot)
        case Said.POT:
            return _pot(spot)
        case Said.IF:
            enforced = Outcome(Verdict.STANDS, _("The player is held to what they said."))
            reason = _("The floor may enforce a statement that depends on what others do.")
            return advise([enforced, spot.options()], [reason], "61").with_penalty()


def words_and_chips(
    spot: Spot,
    said: Said,
    amount: int | None,
    chips: Sequence[int],
    first: First,
    clear: bool = True,
    heads_up: bool = False,
) -> Advice:
    """Rule on a player who both spoke and put out chips.

    `clear` is whether the words were plain, and heard by the dealer and the table.
    """
    by_chips = silent_chips(spot, chips, heads_up=heads_up)
    if first is First.CHIPS:
        return by_chips.because(_("The chips came first, so the words do not count."), "42")
    if said is Said.RAISE and not amount:
        by_words = silent_chips(spot, chips, said_raise=True)
    else:
        by_words = spoken_bet(spot, said, amount, heads_up)
    if clear:
        reason = _("Clear words that come before the chips, or with them, set the action.")
        return by_words.because(reason, "42")
    if first is First.TOGETHER:
        return by_chips.because(_("The words were not clear, so the chips count."), "42")
    reason = _("The words came first, but not everyone had them. The floor decides what is fair.")
    return advise([*by_words.outcomes, *by_chips.outcomes], [reason], "42", "1")


def unclear_number(spot: Spot, number: int) -> Advice:
    """Rule on a number such as “five”, which could mean 500 or 5,000."""
    if number < 1:
        raise Invalid(_("Give the number that was said, such as 5."))
    most = min(spot.most, spot.all_in or MAX_CHIPS)
    sizes = (number * 10**power for power in range(13))
    readings = [to for to in sizes if to == spot.price or spot.least <= to <= most]
    if not readings:
        reason = _("No reading of “{number}” is a legal size.").format(number=number)
        return advise(spot.raise_to(spot.least), [reason, spot.why_closed], "59")
    if fitting := [to for to in readings if to <= spot.known_pot]:
        reason = _("{to:,} is the largest legal reading that is not above the pot of {pot:,}.")
    else:
        reason = _("Every legal reading is above the pot of {pot:,}, and {to:,} is the least.")
    to = max(fitting, default=readings[0])
    outcome = spot.call() if to == spot.price else spot.raise_to(to)
    return advise(outcome, [reason.format(to=to, pot=spot.pot), spot.why_closed], "59")


def string_bet(
    spot: Spot, chips: Sequence[int], said_raise: bool = False, named: int | None = None
) -> Advice:
    """Rule on a player who put out `chips` and went back for more.

    `named` is an amount that the player said beforehand.
    """
    if named:
        reason = _("The amount was named first, so it may go in by any number of movements.")
        return spoken_bet(spot, Said.RAISE, named).because(reason, "44")
    reason = _("No amount was named, so only the first movement of chips counts.")
    return silent_chips(spot, chips, said_raise=said_raise).because(reason, "44", "58")


def _bare_number(spot: Spot, amount: int | None, heads_up: bool) -> Advice:
    if not amount:
        raise Invalid(_("Give the number that was said."))
    if not spot.price:
        advice = advise(spot.raise_to(amount), [spot.why_adjusted(amount)])
    elif amount <= spot.in_front and amount < spot.price:
        message = _("The player has {own:,} in front already. Give the total that they meant.")
        raise Invalid(message.format(own=spot.in_front))
    elif amount < spot.price:
        advice = undercall(spot, [amount - spot.in_front], heads_up)
    else:
        advice = by_half_a_raise(spot, amount)
    return advice.because(_("A bare number is read as that many chips put out in silence."), "42-C")


def _all_in(spot: Spot) -> Advice:
    reason = _("What is said in turn is binding.")
    if spot.all_in is None and spot.most == MAX_CHIPS and not spot.why_closed:
        return advise(Outcome(Verdict.ALL_IN, _("The player is all-in.")), [reason], "52")
    total = spot.all_in or MAX_CHIPS
    return advise(spot.raise_to(total), [reason, spot.why_adjusted(total)], "52")


def _pot(spot: Spot) -> Advice:
    if spot.stakes.betting is Betting.POT_LIMIT:
        reason = _("“Pot” is the largest bet or raise allowed.")
        return advise(spot.raise_to(spot.most), [reason, spot.why_closed], "56")
    reason = _("“Pot” is a size only in pot-limit. The player must put in at least this.")
    return advise(spot.raise_to(spot.least), [reason, spot.why_closed], "56-D").with_penalty()
