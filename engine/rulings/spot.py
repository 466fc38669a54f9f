"""`Spot`: the betting that one player faces, made from a few facts or from a hand."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

from engine import betting
from engine.refusal import Invalid
from engine.rulings.advice import Outcome, Verdict
from engine.stakes import MAX_CHIPS, TDA, Betting, Stakes, Street
from engine.state import Hand, Round
from engine.translation import gettext as _


@dataclass(frozen=True, slots=True)
class Spot:
    stakes: Stakes
    round: Round
    in_front: int = 0  # the player's own bet on this street
    has_acted: bool = False  # on this street; posting a blind is not acting
    pot: int | None = None  # in the middle and in front of players
    all_in: int | None = None  # the player's total for the street with every chip in, if known
    bet_cap: int | None = TDA.bet_cap  # in fixed-limit

    def __post_init__(self) -> None:
        if self.in_front > self.price:
            message = _("The player cannot have {own:,} in front when the bet is {price:,}.")
            raise Invalid(message.format(own=self.in_front, price=self.price))

    @classmethod
    def after(cls, stakes: Stakes, street: Street, bets: Iterable[int] = (), **more: Any) -> Self:
        """The spot after `bets`, which are the totals bet on this street, in order.

        A total that is short of a full raise is taken to be an all-in.
        """
        blind = stakes.big_blind if street is Street.PREFLOP else 0
        current = Round(street, 0, blind, stakes.bet_size(street), bool(blind), blind)
        spot = cls(stakes, _raised(current, stakes, [to for to in bets if to != blind]), **more)
        return spot.with_in_front(spot.in_front)

    @classmethod
    def facing(cls, to_match: int, increment: int, **more: Any) -> Self:
        """A no-limit spot with a bet of `to_match`.

        `increment` is the largest full bet or raise so far, or else the minimum bet.
        """
        opening = Round(Street.FLOP, 0, 0, increment)
        earlier = opening._replace(price=to_match - increment, before=opening)
        current = opening._replace(price=to_match, before=earlier if earlier.price > 0 else opening)
        return cls(Stakes(0, increment), current, **more)

    @classmethod
    def of(cls, hand: Hand, seat: int) -> Self:
        """The spot of a seat in a hand. In pot-limit, `pot` is counted by the pot-limit rules."""
        setup, current, in_front = hand.setup, hand.round, hand.bet(seat)
        pot = hand.pot
        if setup.stakes.betting is Betting.POT_LIMIT:
            pot = betting.pot_sized(hand, seat) - 2 * current.price + in_front
        cap = None if setup.last_two else setup.rules.bet_cap
        return cls(
            setup.stakes,
            current,
            in_front,
            hand.has_acted(seat),
            pot,
            in_front + hand.behind(seat),
            cap,
        )

    def with_in_front(self, chips: int) -> Self:
        """The spot with this bet in front of the player. More than a blind means they acted."""
        blind = self.stakes.big_blind if self.round.street is Street.PREFLOP else 0
        return replace(self, in_front=chips, has_acted=self.has_acted or chips > blind)

    def then(self, bets: Iterable[int]) -> Self:
        """The spot after further bets or raises by other players."""
        return replace(self, round=_raised(self.round, self.stakes, bets))

    @property
    def price(self) -> int:
        return self.round.price

    @property
    def totals(self) -> list[int]:
        """Every price that there has been on this street, the big blind's too."""
        prices, current = [], self.round
        while current.before:
            prices.append(current.price)
            current = current.before
        return sorted(filter(None, (*prices, current.price)))

    @property
    def least(self) -> int:
        return betting.least_raise_to(self.round, self.stakes)

    @property
    def most(self) -> int:
        if self.stakes.betting is Betting.NO_LIMIT:
            return MAX_CHIPS
        if self.stakes.betting is Betting.FIXED_LIMIT:
            return self.least
        return max(self.least, self.price + self.known_pot + self.price - self.in_front)

    @property
    def known_pot(self) -> int:
        if self.pot is None:
            raise Invalid(_("Give the size of the pot, with the bets in front of players."))
        return self.pot

    @property
    def is_capped(self) -> bool:
        limit = self.stakes.betting is Betting.FIXED_LIMIT
        return limit and self.bet_cap is not None and self.round.bets >= self.bet_cap

    @property
    def why_closed(self) -> str:
        """The reason why the player may not bet or raise, or "" if they may."""
        growth = self.price - self.in_front
        if self.all_in is not None and self.all_in <= self.price:
            return _("The player has too few chips for a raise.")
        if self.is_capped:
            return _("The betting is capped at {bets} bets.").format(bets=self.bet_cap)
        if self.has_acted and growth and not betting.reopens(self.round, self.stakes, growth):
            message = _("The bet has grown by only {growth:,} since the player acted.")
            return message.format(growth=growth)
        return ""

    def options(self) -> Outcome:
        """What the player may do. `to` is the minimum raise, or the bet if they may not raise."""
        call, least = self.price - self.in_front, min(self.least, self.all_in or self.least)
        if self.why_closed:
            message = _("No raise: the player may call {call:,} more or fold.")
            return Outcome(Verdict.MAY_NOT_RAISE, message.format(call=call), self.price)
        if not self.price:
            message = _("The player may check, or bet at least {to:,}.")
        elif not call:
            message = _("The player may check, or raise to at least {to:,}.")
        else:
            message = _("The player may fold, call {call:,} more, or raise to at least {to:,}.")
        return Outcome(Verdict.MAY_RAISE, message.format(call=call, to=least), least)

    def call(self) -> Outcome:
        if self.all_in is not None and self.all_in < self.price:
            return self.all_in_for(self.all_in)
        if self.price == self.in_front:
            return Outcome(Verdict.CHECK, _("It is a check."), self.price)
        return Outcome(Verdict.CALL, _("It is a call of {to:,}.").format(to=self.price), self.price)

    def raise_to(self, total: int) -> Outcome:
        """The legal action that is nearest to a raise to `total`."""
        if self.why_closed:
            return self.call()
        to = min(max(total, self.least), self.most)
        if self.all_in is not None and to >= self.all_in:
            return self.all_in_for(self.all_in)
        if self.price:
            return Outcome(Verdict.RAISE, _("It is a raise to {to:,}.").format(to=to), to)
        return Outcome(Verdict.BET, _("It is a bet of {to:,}.").format(to=to), to)

    def all_in_for(self, total: int) -> Outcome:
        return Outcome(
            Verdict.ALL_IN, _("The player is all-in for {to:,}.").format(to=total), total
        )

    def why_adjusted(self, total: int) -> str:
        """The reason why `raise_to` changes this total, or "" if it does not."""
        if closed := self.why_closed:
            return _("{reason} So the player cannot raise.").format(reason=closed)
        if total < self.least and total != self.all_in:
            message = (
                _("The least raise is to {to:,}.") if self.price else _("The least bet is {to:,}.")
            )
            return message.format(to=self.least)
        if total > self.most:
            return _("The limit is {to:,}, and the rest goes back.").format(to=self.most)
        return ""


def _raised(current: Round, stakes: Stakes, bets: Iterable[int]) -> Round:
    for to in bets:
        if to <= current.price:
            message = _("Each bet must be more than the one before, and {to:,} follows {price:,}.")
            raise Invalid(message.format(to=to, price=current.price))
        current, _did = betting.after_raise(current, stakes, 0, to)
    return current
