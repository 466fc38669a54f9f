"""What the player to act may do.

The options offered and the refusals come from the same functions, so they always agree.
"""

from dataclasses import dataclass

from engine.refusal import Refused
from engine.stakes import Betting, Stakes, Street
from engine.state import Did, Hand, Round
from engine.translation import gettext as _

# Looking up an enum's member is slow, and these two are needed on every action.
_NO_LIMIT, _FIXED_LIMIT = Betting.NO_LIMIT, Betting.FIXED_LIMIT


@dataclass(frozen=True, slots=True)
class Options:
    """The amounts open to the player to act, who may always fold, and always check or call."""

    call: int  # chips to add: 0 for a check, and no more than the stack
    # the least and most as totals for the street; None if the player may not raise
    raise_to: tuple[int, int] | None


def options(hand: Hand) -> Options | None:
    """The options of the player to act, or None if no betting decision is pending."""
    if (seat := hand.turn) is None:
        return None
    return Options(
        to_call(hand, seat), None if _why_closed(hand, seat) else _raise_bounds(hand, seat)
    )


def to_call(hand: Hand, seat: int) -> int:
    current = hand.round
    due, cover = current.base + current.price, hand.cover[seat]
    return (due if due < cover else cover) - hand.staked[seat]


def check_raise_to(hand: Hand, seat: int, to: int) -> None:
    """Refuse a bet or raise that `options` does not offer, and say why."""
    if reason := _why_closed(hand, seat):
        call = to_call(hand, seat)
        allowed = _("Seat {seat} may call {call} or fold.") if call else _("Seat {seat} may check.")
        raise Refused(f"{reason} {allowed.format(seat=seat, call=call)}")
    least, most = _raise_bounds(hand, seat)
    if least <= to <= most:
        return
    opening, all_in = not hand.round.price, hand.cover[seat] - hand.round.base
    if to > all_in:
        reason = _("Seat {seat} has only {all_in} to bet.")
    elif least == all_in:
        reason = _("Seat {seat} has too few chips for anything but all-in, to {all_in}.")
    elif hand.setup.stakes.betting is _FIXED_LIMIT:
        reason = _("The bet must be {least}.") if opening else _("The raise must be to {least}.")
    elif to < least and opening:
        reason = _("The minimum bet is {least}.")
    elif to < least:
        reason = _("The minimum raise is to {least}.")
    elif opening:
        reason = _("The pot limits the bet to a maximum of {most}.")
    else:
        reason = _("The pot limits the raise to a maximum of {most}.")
    raise Refused(reason.format(seat=seat, least=least, most=most, all_in=all_in))


def raised(hand: Hand, seat: int, to: int) -> tuple[Round, Did]:
    """The round after a legal bet or raise, and whether it was a bet, a raise or a completion."""
    return after_raise(hand.round, hand.setup.stakes, seat, to)


def after_raise(before: Round, stakes: Stakes, seat: int, to: int) -> tuple[Round, Did]:
    """The same as `raised`, for a ruling, which has a round but no hand."""
    did = Did.RAISE if before.price else Did.BET
    bets, full_bet = before.bets, before.full_bet
    if stakes.betting is _FIXED_LIMIT:
        size = stakes.bet_size(before.street)
        if before.price > full_bet and to == full_bet + size:
            did = Did.COMPLETE
        if 2 * (to - full_bet) >= size:  # half a bet counts as a whole one (rule 49-B)
            bets, full_bet = bets + 1, to
    # A short all-in does not change the size of the minimum raise (rule 45-A).
    increment = max(before.increment, to - before.price)
    return Round(before.street, before.base, to, increment, bets, full_bet, seat, before), did


def least_raise_to(current: Round, stakes: Stakes) -> int:
    """The minimum raise, whatever the player's stack. In fixed-limit it is also the maximum."""
    if stakes.betting is _FIXED_LIMIT:
        return current.full_bet + stakes.bet_size(current.street)
    return current.price + current.increment


def reopens(current: Round, stakes: Stakes, growth: int) -> bool:
    """Whether the bet has grown enough since a player acted for them to raise (rule 49)."""
    if stakes.betting is _FIXED_LIMIT:
        return 2 * growth >= stakes.bet_size(current.street)
    return growth >= current.increment


def pot_sized(hand: Hand, seat: int) -> int:
    """The total after raising by the pot as it would be after calling (TDA 2026 rule 56)."""
    stakes, price, pot = hand.setup.stakes, hand.round.price, hand.pot
    if hand.round.street is Street.PREFLOP:
        blinds = (Did.SMALL_BLIND, Did.BIG_BLIND)
        posted = sum([step.chips for step in hand.log if step.did in blinds])
        pot += stakes.small_blind + stakes.big_blind - posted  # a dead or short blind counts whole
        if not hand.setup.rules.antes_in_pot_limit:
            pot -= sum([step.chips for step in hand.log if step.did is Did.ANTE])
    return price + pot + (price - hand.bet(seat))


def _raise_bounds(hand: Hand, seat: int) -> tuple[int, int]:
    """The least and the most that this player may bet or raise to."""
    stakes, current = hand.setup.stakes, hand.round
    all_in = hand.cover[seat] - current.base
    least = min(least_raise_to(current, stakes), all_in)
    if stakes.betting is _NO_LIMIT:
        return least, all_in
    if stakes.betting is Betting.POT_LIMIT:
        return least, max(least, min(pot_sized(hand, seat), all_in))
    return least, least


def _why_closed(hand: Hand, seat: int) -> str:
    """The reason why this player may not bet or raise, or "" if they may."""
    setup, current = hand.setup, hand.round
    if hand.cover[seat] <= current.base + current.price:
        return _("There are too few chips for a raise.")
    if (
        current.bets >= setup.rules.bet_cap
        and setup.stakes.betting is _FIXED_LIMIT
        and not setup.last_two
    ):
        return _("The betting is capped.")  # rule 50
    # A player who has acted and still has chips matched the price at the time. So the difference
    # is how far the price has grown since then, and short all-ins add up (TDA 2026 rule 49).
    growth = current.base + current.price - hand.staked[seat]
    if not growth or reopens(current, setup.stakes, growth) or not hand.has_acted(seat):
        return ""
    return _("A short all-in does not reopen the betting.")
