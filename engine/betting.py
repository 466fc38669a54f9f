"""What the player to act may do. Offers and refusals both come from here, so they always agree."""

from dataclasses import dataclass

from engine.refusal import Refused
from engine.stakes import Betting, Stakes, Street
from engine.state import Did, Hand, Round
from engine.words import gettext as _

_NO_LIMIT, _FIXED_LIMIT = Betting.NO_LIMIT, Betting.FIXED_LIMIT  # slow to look up each time


@dataclass(frozen=True, slots=True)
class Options:
    """A player may always fold, and always check or call."""

    call: int  # chips to add: 0 for a check, and no more than the stack
    raise_to: tuple[int, int] | None  # the least and the most, as totals for the street


def options(hand: Hand) -> Options | None:
    """None unless a betting decision is pending."""
    if (seat := hand.turn) is None:
        return None
    return Options(to_call(hand, seat), None if _why_closed(hand, seat) else _bounds(hand, seat))


def to_call(hand: Hand, seat: int) -> int:
    now = hand.round
    due, cover = now.base + now.price, hand.cover[seat]
    return (due if due < cover else cover) - hand.staked[seat]


def check_raise_to(hand: Hand, seat: int, to: int) -> None:
    """Refuse a bet or raise that `options` does not offer, and say why."""
    if reason := _why_closed(hand, seat):
        call = to_call(hand, seat)
        words = _("Seat {seat} may call {call} or fold.") if call else _("Seat {seat} may check.")
        raise Refused(f"{reason} {words.format(seat=seat, call=call)}")
    least, most = _bounds(hand, seat)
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
    """The round after a legal bet or raise, and the word for it."""
    return after_raise(hand.round, hand.setup.stakes, seat, to)


def after_raise(was: Round, stakes: Stakes, seat: int, to: int) -> tuple[Round, Did]:
    did = Did.RAISE if was.price else Did.BET
    bets, full_bet = was.bets, was.full_bet
    if stakes.betting is _FIXED_LIMIT:
        size = stakes.bet_size(was.street)
        if was.price > full_bet and to == full_bet + size:
            did = Did.COMPLETE
        if 2 * (to - full_bet) >= size:  # half a bet counts as a whole one (rule 49-B)
            bets, full_bet = bets + 1, to
    increment = max(was.increment, to - was.price)  # a short all-in leaves it alone (rule 45-A)
    return Round(was.street, was.base, to, increment, bets, full_bet, seat, was), did


def least_raise_to(now: Round, stakes: Stakes) -> int:
    """For a player with chips enough. In fixed-limit it is also the most."""
    if stakes.betting is _FIXED_LIMIT:
        return now.full_bet + stakes.bet_size(now.street)
    return now.price + now.increment


def reopens(now: Round, stakes: Stakes, growth: int) -> bool:
    """Whether the bet has grown enough since a player acted for them to raise (rule 49)."""
    if stakes.betting is _FIXED_LIMIT:
        return 2 * growth >= stakes.bet_size(now.street)
    return growth >= now.increment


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


def _bounds(hand: Hand, seat: int) -> tuple[int, int]:
    stakes, now = hand.setup.stakes, hand.round
    all_in = hand.cover[seat] - now.base
    least = min(least_raise_to(now, stakes), all_in)
    if stakes.betting is _NO_LIMIT:
        return least, all_in
    if stakes.betting is Betting.POT_LIMIT:
        return least, max(least, min(pot_sized(hand, seat), all_in))
    return least, least


def _why_closed(hand: Hand, seat: int) -> str:
    """Empty if this player may bet or raise."""
    setup, now = hand.setup, hand.round
    if hand.cover[seat] <= now.base + now.price:
        return _("There are too few chips for a raise.")
    if (
        now.bets >= setup.rules.bet_cap
        and setup.stakes.betting is _FIXED_LIMIT
        and not setup.last_two
    ):
        return _("The betting is capped.")  # rule 50
    # Whoever has acted and still has chips matched the price then. So this is its growth since
    # their own last action, and short all-ins add up (TDA 2026 rule 49).
    growth = now.base + now.price - hand.staked[seat]
    if not growth or reopens(now, setup.stakes, growth) or not hand.has_acted(seat):
        return ""
    return _("A short all-in does not reopen the betting.")
