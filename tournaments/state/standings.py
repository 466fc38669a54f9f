"""A tournament's figures, worked out from stored rows: head count, pool, prizes and places."""

import dataclasses
from collections import ChainMap, Counter
from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Self, cast

from django.db.models import Count, Sum
from django.utils.functional import cached_property

from accounts.actors import Actor
from accounts.models import STAFF
from tables import availability, time_and_random
from tournaments.models import Account, Deal, Entry, Flight, Sale, Tournament, Use
from tournaments.rules import payouts, places, pool, rounds
from tournaments.rules.places import Finish
from tournaments.rules.pool import Pool
from tournaments.state import totals
from tournaments.state.days import Days, Field
from tournaments.state.delayed import Delayed
from tournaments.state.rounds import Rounds


@dataclass
class Standings:
    """A tournament's figures at one moment. Each is read when first needed, and then cached.

    A figure covers all flights, unless its docstring says otherwise.
    """

    tournament: Tournament
    now: datetime = dataclasses.field(default_factory=time_and_random.now)
    delayed: Delayed = dataclasses.field(default_factory=Delayed)
    out_since: int = 0  # `finishes` may leave out the entries with a lower `bust_order`

    def for_the_public(self) -> Self:
        """Return the standings without any bust, deal or winner that a delay still hides."""
        delayed = Delayed.at(self.tournament, self.now)
        return replace(self, delayed=delayed) if delayed else self

    def as_seen_by(self, actor: Actor | None) -> Self:
        is_staff = actor and actor.may(*STAFF, scope=self.tournament.address)
        return self.live if is_staff else self.for_the_public()

    @property
    def live(self) -> Self:
        """These standings with no delay applied."""
        return replace(self, delayed=Delayed()) if self.delayed else self

    def in_flight(self, flight: Flight) -> Self:
        """Return a copy that is about this flight, and keeps the figures already read."""
        if flight == self.tournament.flight:
            return self
        clone = copy(self)
        clone.tournament = self.tournament.in_flight(flight.pk)
        return clone

    @cached_property
    def days(self) -> Days:
        return Days(self.tournament, self.now)

    @cached_property
    def rounds(self) -> Rounds:
        return Rounds(self.tournament.flight, self.entries)

    @property
    def field(self) -> Field:
        """This flight's head count."""
        tournament = self.tournament
        return (
            self.days.field(tournament.flight)
            if tournament.has_flights
            else Field(*self._head_count)
        )

    @property
    def is_provisional(self) -> bool:
        """Whether more entries, or the merging of flights, can still change the places."""
        flights = self.tournament.all_flights
        return self.days.more_to_come or any(
            flight.windows_at(self.now).registration for flight in flights
        )

    @property
    def money_line(self) -> tuple[int, int]:
        """Players left and places paid, for the bubble that this flight is playing towards."""
        flight = self.tournament.flight
        if flight.day == 1 and self.days.finalists is not None:
            return self.field.left, self.days.paid_in(flight)
        return self.players_left, max(0, self.paid_places - len(self.qualifiers))

    @cached_property
    def _head_count(self) -> tuple[int, int]:
        return self.tournament.entry_count, self.tournament.players_left

    @property
    def entries(self) -> int:
        return self._head_count[0]

    @property
    def players_left(self) -> int:
        return self._head_count[1]

    @cached_property
    def balances(self) -> Counter[str]:
        return totals.account_balances(self.tournament)

    @cached_property
    def _shared_pool(self) -> Pool:
        """The pool that the payout plan shares out, before any prize is made up."""
        tournament = self.tournament
        # Finalising empties the pool's account, so after that its size comes from the sales.
        sales = (
            totals.account_balances(tournament, Sale.values)
            if tournament.finalised_at
            else self.balances
        )
        return Pool.of(
            sales[Account.POOL],
            tournament.guarantee_minor,
            tournament.added_minor,
            tournament.league_minor,
            tournament.league_percent,
        )

    @cached_property
    def pool(self) -> Pool:
        shared, tournament = self._shared_pool, self.tournament
        if not tournament.guaranteed_prizes_minor:
            return shared
        prizes = self.prizes if tournament.finalised_at else self.planned_prizes
        return replace(shared, overlay=shared.overlay + max(0, sum(prizes) - self.planned_minor))

    @property
    def pool_minor(self) -> int:
        return self.pool.total

    @cached_property
    def cap(self) -> int | None:
        """The most players that this flight can seat, by its terms and by its floor plan."""
        caps = (self.tournament.max_players, availability.total_seats(self.tournament.flight.room))
        return min((cap for cap in caps if cap is not None), default=None)

    @property
    def free_seats(self) -> int | None:
        """The free seats in this flight, or None if there is no cap."""
        return None if self.cap is None else max(0, self.cap - self.field.left)

    @property
    def chips_in_play(self) -> int:
        """The chips in play in this flight."""
        return self.days.chips[self.tournament.flight.pk]

    @cached_property
    def cashes(self) -> dict[int, int]:
        """What starting flights have paid, by entry id. It comes off the pool before the ladder."""
        return self.days.cashes(self._shared_pool.total) if self.tournament.has_flights else {}

    @property
    def cashed_minor(self) -> int:
        return sum(self.cashes.values())

    @property
    def ladder_minor(self) -> int:
        """The part of the pool that is paid out by finishing place."""
        return self.pool_minor - self.cashed_minor

    @property
    def planned_minor(self) -> int:
        """That part, without what the house adds to guaranteed prizes."""
        return self._shared_pool.total - self.cashed_minor

    @property
    def contenders(self) -> int:
        """The most places that the ladder can pay."""
        return self.days.finalists or self.entries

    @cached_property
    def extras(self) -> Counter[str]:
        """How many rebuys and add-ons have been sold and not taken back."""
        kinds = {Sale.REBUY.value, Sale.ADD_ON.value} & totals.kinds_of_chips(self.tournament)
        if not kinds:
            return Counter()
        sold = self.tournament.chip_ledger.filter(kind__in=kinds, reverses=None, reversal=None)
        sold = sold.exclude(entry__void=True)
        return Counter(dict(sold.values_list("kind").annotate(Count("id")).order_by()))

    @cached_property
    def prizes(self) -> list[int]:
        """The prize for each place, before any deal."""
        frozen = self.tournament.frozen_prizes
        return self.planned_prizes if frozen is None else frozen

    @cached_property
    def planned_prizes(self) -> list[int]:
        tournament, most = self.tournament, self.contenders
        if tournament.seat_minor:
            return self._adjusted(pool.seats(most, self.planned_minor, tournament.seat_minor))
        return self._adjusted(
            pool.with_refund(self._ladder, most, self.planned_minor, self._refund)
        )

    def _adjusted(self, prizes: list[int]) -> list[int]:
        """The plan's prizes, made equal within each round and raised to their guarantees."""
        least = self.tournament.guaranteed_prizes_minor[: self.contenders]
        if fields := self.rounds.fields:
            prizes = rounds.shared_by_round(prizes, self.entries, fields)
            least = rounds.raised_by_round(least, self.entries, fields)
        return pool.topped_up(prizes, least) if least else prizes

    def _ladder(self, money: int) -> list[int]:
        tournament, least = self.tournament, self.days.least_prize
        plan, unit = tournament.payout_plan, tournament.payout_unit
        usual = payouts.prizes(plan, self.entries, money, tournament.buy_in_as_sold, unit)
        if plan.mode is payouts.Mode.AUTOMATIC and self.rounds.fields:
            paid = rounds.places_to_pay(len(usual), self.rounds.fields)
            least = min([*usual, payouts.min_cash(money, self.entries)])
            return usual and payouts.spread_over_places(paid, plan, usual, least, unit)
        if usual and (least or len(usual) > self.contenders):
            return payouts.spread_over_places(self.contenders, plan, usual, least, unit)
        return usual

    @property
    def _refund(self) -> int:
        tournament = self.tournament
        has_a_bubble = tournament.payout_mode != payouts.Mode.AMOUNTS and not self.rounds.fields
        return tournament.buy_in_as_sold if tournament.bubble_refund and has_a_bubble else 0

    @property
    def seats(self) -> int:
        """How many seats a satellite awards."""
        seat = self.tournament.seat_minor
        if seat and self.rounds.fields:  # a round's losers share in cash what they cannot all have
            return sum(prize >= seat for prize in self.planned_prizes)
        return min(self.contenders, self.ladder_minor // seat) if seat else 0

    @cached_property
    def qualifiers(self) -> list[Entry]:
        """The entries that have won a seat by reaching the milestone, the earliest first."""
        if not self.tournament.target_chips:
            return []
        qualified = self.tournament.entries.out().filter(qualified=True)
        return list(qualified.with_seats().order_by("bust_order"))

    @property
    def paid_places(self) -> int:
        """The places paid, not counting a bubble refund or a satellite's cash remainder."""
        prizes = self.prizes
        refunded = prizes[1:][-1:] == [self._refund] and prizes != self._adjusted(
            self._ladder(self.planned_minor)
        )
        return self.seats or len(prizes) - refunded

    @cached_property
    def deals(self) -> list[Deal]:
        """The agreed deals, in order. A later deal shares what an earlier one left to play for."""
        if not self.tournament.uses(Use.DEALS):
            return []
        made = self.tournament.deals.filter(state=Deal.State.AGREED)
        seen = made.filter(proposed_at__lt=self.delayed.since) if self.delayed else made
        return list(seen.order_by("id").prefetch_related("shares"))

    @cached_property
    def finishes(self) -> Mapping[int, Finish]:
        """Each place and prize, by entry id. Players still in are included after the finish."""
        ladder: Any = self._on_the_ladder  # a ChainMap writes only to its first mapping
        return ChainMap(self._off_the_ladder, ladder)

    @property
    def winnings(self) -> dict[int, int]:
        """The prize of each entry that has finished with one, by entry id."""
        paid = [*self._on_the_ladder.finished_within(len(self.prizes)), *self._off_the_ladder]
        return {pk: prize for pk in paid if (prize := self.finishes[pk].prize_minor)}

    @cached_property
    def _on_the_ladder(self) -> places.Finishes:
        out = self.tournament.entries.busted().filter(bust_order__gte=self.out_since)
        rows = out.order_by("bust_order").values_list("bust_order", "id")
        busts = cast(list[tuple[int, int]], list(rows))
        last_place = self.players_left + len(self.qualifiers) + len(busts)
        last = busts[-1][0] + 1 if busts else 1
        # A deal that ends the tournament ranks its players by chips. A satellite's winners all tie.
        busts += [
            (last + self._stacks_at_the_deal.get(entry.pk, 0), entry.pk) for entry in self.survivors
        ]
        return places.Finishes(busts, last_place, self.prizes, self._ties_by_round)

    @property
    def _ties_by_round(self) -> list[range]:
        """Players who end it with a deal have lost no round, so they tie with no loser."""
        dealt = len(self.survivors) if self.deals else 0
        return list(rounds.ties(self.entries, self.rounds.fields, dealt))

    @cached_property
    def _off_the_ladder(self) -> dict[int, Finish]:
        """A milestone's seats, and finishes whose prize a minimum cash or a deal has changed."""
        ladder = self._on_the_ladder
        cashed = {
            pk: replace(ladder[pk], prize_minor=amount + (ladder[pk].prize_minor or 0))
            for pk, amount in self.cashes.items()
            if pk in ladder
        }
        seats = {
            entry.pk: Finish(place, pool.prize_for(place, self.prizes))
            for place, entry in enumerate(self.qualifiers, 1)
        }
        return (
            seats
            | cashed
            | {
                pk: replace(
                    ladder[pk],
                    prize_minor=amount
                    + (self.deals[-1].left_minor if ladder[pk].place == 1 else 0),
                )
                for pk, amount in self.deal_shares.items()
                if pk in ladder
            }
        )

    @cached_property
    def deal_shares(self) -> Counter[int]:
        """What each entry has from deals, wherever it finishes."""
        shares: Counter[int] = Counter()
        for deal in self.deals:
            shares.update({share.entry_id: share.amount_minor for share in deal.shares.all()})
        return shares

    @cached_property
    def goods(self) -> dict[int, list[str]]:
        """The goods that each entry has won, by entry id.

        Tied players share their places' goods.
        """
        offered = self.tournament.goods
        near = self._on_the_ladder.finished_within(
            max((prize["place"] for prize in offered), default=0)
        )
        near += [entry.pk for entry in self.qualifiers]
        placed = {pk: self.finishes[pk].place for pk in near}
        tied = Counter(placed.values())
        tied |= {tie.start: len(tie) for tie in self._ties_by_round}
        won = {
            pk: [prize["name"] for prize in offered if 0 <= prize["place"] - place < tied[place]]
            for pk, place in placed.items()
        }
        return {pk: names for pk, names in won.items() if names}

    @cached_property
    def is_decided(self) -> bool:
        """Whether there is nothing more to play for, if nobody else can enter."""
        left = self.players_left
        if left <= 1:
            return left == 1
        if self.deals:
            return not self.deals[-1].left_minor
        today = self.tournament.today
        # Hand-for-hand must finish first, because another bust on that hand would tie.
        if today is None or today.hand_for_hand:
            return False
        return self.seats_are_won and bool(today.clock_started or today.day > 1 or self.qualifiers)

    @property
    def seats_are_won(self) -> bool:
        to_win = self.seats - len(self.qualifiers)
        all_won = self.players_left <= to_win or bool(self.qualifiers and not to_win)
        return all_won and not self.days.await_merging

    @cached_property
    def has_winner(self) -> bool:
        return not (self.delayed or self.is_provisional) and self.is_decided

    @cached_property
    def survivors(self) -> list[Entry]:
        """Everyone who is left at the finish: more than one after a deal, or in a satellite."""
        still_in = self.tournament.entries.still_in().with_seats().order_by("id")
        survivors = still_in if self.has_winner else []
        return sorted(survivors, key=lambda entry: -self._stacks_at_the_deal.get(entry.pk, 0))

    @cached_property
    def winners(self) -> list[Entry]:
        """The survivors. In a milestone satellite, whoever has won a seat."""
        if not (self.has_winner and self.qualifiers):
            return self.survivors
        return self.qualifiers + self.survivors * (len(self.qualifiers) < self.seats)

    @cached_property
    def _stacks_at_the_deal(self) -> dict[int, int]:
        return {
            share.entry_id: share.chips for deal in self.deals[-1:] for share in deal.shares.all()
        }

    @property
    def winner(self) -> Entry | None:
        return self.winners[0] if self.winners else None

    @cached_property
    def counted(self) -> int:
        """What the latest chip counts of this flight's players add up to."""
        stacks = self.tournament.flight.room.occupants.filter(stack__gt=0, stint__live=True)
        return stacks.aggregate(chips=Sum("stack"))["chips"] or 0

    @property
    def surplus(self) -> int:
        """Chips counted beyond those issued.

        A shortfall is ignored, since every bust causes one.
        """
        return max(0, self.counted - self.chips_in_play)
