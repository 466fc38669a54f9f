"""What the player to act may do. Offers and refusals both come from here, so they always agree."""

from dataclasses import dataclass
from gettext import gettext as _

from engine.refusal import Refused
from engine.stakes import Betting, Street
from engine.state import Did, Hand, Player, Round


@dataclass(frozen=True, slots=True)
class Options:
    """A player may always fold, and always check or call."""

    call: int  # chips to add: 0 for a check, and no more than the stack
    raise_to: tuple[int, int] | None  # the least and the most, as totals for the street


def options(hand: Hand) -> Options | None:
    """None unless a betting decision is pending."""
    if hand.turn is None:
        return None
    player = hand.player(hand.turn)
    is_open = _has_chips_to_raise(hand, player) and not _capped(hand) and _is_open_to(hand, player)
    return Options(to_call(hand, player), _bounds(hand, player) if is_open else None)


def to_call(hand: Hand, player: Player) -> int:
    return min(hand.round.price - player.bet, player.stack)


def check_raise_to(hand: Hand, player: Player, to: int) -> None:
    """Refuse a bet or raise that `options` does not offer, and say why."""
    least, most = _bounds(hand, player)
    opening, all_in = not hand.round.price, player.bet + player.stack
    if not _has_chips_to_raise(hand, player):
        reason = _("Seat {seat} has too few chips to raise, and may call {call} or fold.")
    elif _capped(hand):
        reason = _("The betting is capped, so seat {seat} may call {call} or fold.")
    elif not _is_open_to(hand, player):
        reason = _(
            "A short all-in does not reopen the betting, so seat {seat} may call {call} or fold."
        )
    elif least <= to <= most:
        return
    elif to > all_in:
        reason = _("Seat {seat} has only {all_in} to bet.")
    elif least == all_in:
        reason = _("Seat {seat} has too few chips for anything but all-in, to {all_in}.")
    elif hand.setup.stakes.betting is Betting.FIXED_LIMIT:
        reason = _("The bet must be {least}.") if opening else _("The raise must be to {least}.")
    elif to < least and opening:
        reason = _("The minimum bet is {least}.")
    elif to < least:
        reason = _("The minimum raise is to {least}.")
    elif opening:
        reason = _("The pot limits the bet to a maximum of {most}.")
    else:
        reason = _("The pot limits the raise to a maximum of {most}.")
    call = to_call(hand, player)
    raise Refused(reason.format(seat=player.seat, call=call, least=least, most=most, all_in=all_in))


def raised(hand: Hand, seat: int, to: int) -> tuple[Round, Did]:
    """The round after a legal bet or raise, and the word for it."""
    was = hand.round
    did = Did.RAISE if was.price else Did.BET
    bets, full_bet = was.bets, was.full_bet
    if hand.setup.stakes.betting is Betting.FIXED_LIMIT:
        size = hand.setup.stakes.bet_size(was.street)
        if was.price > full_bet and to == full_bet + size:
            did = Did.COMPLETE
        if 2 * (to - full_bet) >= size:  # half a bet counts as a whole one (rule 49-B)
            bets, full_bet = bets + 1, to
    increment = max(was.increment, to - was.price)  # a short all-in leaves it alone (rule 45-A)
    return Round(was.street, to, increment, bets, full_bet, seat, was), did


def pot_sized(hand: Hand, player: Player) -> int:
    """The total after raising by the pot as it would be after calling (TDA 2026 rule 56)."""
    stakes, price, pot = hand.setup.stakes, hand.round.price, hand.pot
    if hand.round.street is Street.PREFLOP:
        blinds = (Did.SMALL_BLIND, Did.BIG_BLIND)
        posted = sum([step.chips for step in hand.log if step.did in blinds])
        pot += stakes.small_blind + stakes.big_blind - posted  # a dead or short blind counts whole
        if not hand.setup.rules.antes_in_pot_limit:
            pot -= sum([step.chips for step in hand.log if step.did is Did.ANTE])
    return price + pot + (price - player.bet)


def _bounds(hand: Hand, player: Player) -> tuple[int, int]:
    stakes, betting = hand.setup.stakes, hand.round
    all_in = player.bet + player.stack
    if stakes.betting is Betting.FIXED_LIMIT:
        only = min(betting.full_bet + stakes.bet_size(betting.street), all_in)
        return only, only
    least = min(betting.price + betting.increment, all_in)
    if stakes.betting is Betting.POT_LIMIT:
        return least, max(least, min(pot_sized(hand, player), all_in))
    return least, all_in


def _has_chips_to_raise(hand: Hand, player: Player) -> bool:
    return player.bet + player.stack > hand.round.price


def _capped(hand: Hand) -> bool:
    """TDA 2026 rule 50. Only fixed-limit counts its bets."""
    setup = hand.setup
    return (
        setup.stakes.betting is Betting.FIXED_LIMIT
        and hand.round.bets >= setup.rules.bet_cap
        and not setup.last_two
    )


def _is_open_to(hand: Hand, player: Player) -> bool:
    """TDA 2026 rule 49: measured for each player from their own last action, so all-ins add up."""
    if player.acted_at is None:
        return True
    growth = hand.round.price - player.acted_at
    if hand.setup.stakes.betting is Betting.FIXED_LIMIT:
        return 2 * growth >= hand.setup.stakes.bet_size(hand.round.street)
    return growth >= hand.round.increment
