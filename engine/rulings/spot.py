"""The betting as one player finds it, from a few facts or from a hand."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

from engine import betting
from engine.refusal import Invalid
from engine.rulings.advice import Outcome, Verdict
from engine.stakes import MAX_CHIPS, TDA, Betting, Stakes, Street
from engine.state import Hand, Round
from engine.words import gettext as _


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
            said = _("The player cannot have {own:,} in front when the bet is {price:,}.")
            raise Invalid(said.format(own=self.in_front, price=self.price))

    @classmethod
    def after(cls, stakes: Stakes, street: Street, bets: Iterable[int] = (), **more: Any) -> Self:
        """`bets` are each new total on this street, in order. A short one was an all-in."""
        blind = stakes.big_blind if street is Street.PREFLOP else 0
        now = Round(street, 0, blind, stakes.bet_size(street), bool(blind), blind)
        spot = cls(stakes, _raised(now, stakes, [to for to in bets if to != blind]), **more)
        return spot.with_in_front(spot.in_front)

    @classmethod
    def facing(cls, to_match: int, increment: int, **more: Any) -> Self:
        """In no-limit. `increment` is the largest full bet or raise, or else the least bet."""
        opening = Round(Street.FLOP, 0, 0, increment)
        earlier = opening._replace(price=to_match - increment, before=opening)
        now = opening._replace(price=to_match, before=earlier if earlier.price > 0 else opening)
        return cls(Stakes(0, increment), now, **more)

    @classmethod
    def of(cls, hand: Hand, seat: int) -> Self:
        """In pot-limit the pot is as that limit counts it."""
        setup, now, own = hand.setup, hand.round, hand.bet(seat)
        pot = hand.pot
        if setup.stakes.betting is Betting.POT_LIMIT:
            pot = betting.pot_sized(hand, seat) - 2 * now.price + own
        cap = None if setup.last_two else setup.rules.bet_cap
        return cls(setup.stakes, now, own, hand.has_acted(seat), pot, own + hand.behind(seat), cap)

    def with_in_front(self, chips: int) -> Self:
        """More than a blind can only have been put there by acting."""
        blind = self.stakes.big_blind if self.round.street is Street.PREFLOP else 0
        return replace(self, in_front=chips, has_acted=self.has_acted or chips > blind)

    def then(self, bets: Iterable[int]) -> Self:
        return replace(self, round=_raised(self.round, self.stakes, bets))

    @property
    def price(self) -> int:
        return self.round.price

    @property
    def totals(self) -> list[int]:
        """Every price that there has been on this street, the big blind's too."""
        found, now = [], self.round
        while now.before:
            found.append(now.price)
            now = now.before
        return sorted(filter(None, (*found, now.price)))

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
        """Empty if the player may bet or raise."""
        growth = self.price - self.in_front
        if self.all_in is not None and self.all_in <= self.price:
            return _("The player has too few chips for a raise.")
        if self.is_capped:
            return _("The betting is capped at {bets} bets.").format(bets=self.bet_cap)
        if self.has_acted and growth and not betting.reopens(self.round, self.stakes, growth):
            said = _("The bet has grown by only {growth:,} since the player acted.")
            return said.format(growth=growth)
        return ""

    def options(self) -> Outcome:
        """What is open to the player. `to` is the least raise, or the bet if there can be none."""
        call, least = self.price - self.in_front, min(self.least, self.all_in or self.least)
        if self.why_closed:
            said = _("No raise: the player may call {call:,} more or fold.")
            return Outcome(Verdict.MAY_NOT_RAISE, said.format(call=call), self.price)
        if not self.price:
            said = _("The player may check, or bet at least {to:,}.")
        elif not call:
            said = _("The player may check, or raise to at least {to:,}.")
        else:
            said = _("The player may fold, call {call:,} more, or raise to at least {to:,}.")
        return Outcome(Verdict.MAY_RAISE, said.format(call=call, to=least), least)

    def call(self) -> Outcome:
        if self.all_in is not None and self.all_in < self.price:
            return self.shove(self.all_in)
        if self.price == self.in_front:
            return Outcome(Verdict.CHECK, _("It is a check."), self.price)
        return Outcome(Verdict.CALL, _("It is a call of {to:,}.").format(to=self.price), self.price)

    def raise_to(self, total: int) -> Outcome:
        """The nearest thing to this total that the player is allowed."""
        if self.why_closed:
            return self.call()
        to = min(max(total, self.least), self.most)
        if self.all_in is not None and to >= self.all_in:
            return self.shove(self.all_in)
        if self.price:
            return Outcome(Verdict.RAISE, _("It is a raise to {to:,}.").format(to=to), to)
        return Outcome(Verdict.BET, _("It is a bet of {to:,}.").format(to=to), to)

    def shove(self, total: int) -> Outcome:
        return Outcome(
            Verdict.ALL_IN, _("The player is all-in for {to:,}.").format(to=total), total
        )

    def why_not(self, total: int) -> str:
        """Why `raise_to` gives something other than this total, if it does."""
        if closed := self.why_closed:
            return _("{reason} So the player cannot raise.").format(reason=closed)
        if total < self.least and total != self.all_in:
            said = (
                _("The least raise is to {to:,}.") if self.price else _("The least bet is {to:,}.")
            )
            return said.format(to=self.least)
        if total > self.most:
            return _("The limit is {to:,}, and the rest goes back.").format(to=self.most)
        return ""


def _raised(now: Round, stakes: Stakes, bets: Iterable[int]) -> Round:
    for to in bets:
        if to <= now.price:
            said = _("Each bet must be more than the one before, and {to:,} follows {price:,}.")
            raise Invalid(said.format(to=to, price=now.price))
        now, _did = betting.after_raise(now, stakes, 0, to)
    return now
