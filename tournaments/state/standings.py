"""What follows from the stored facts: head count, pool, prizes and places."""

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
from tables import available, time_and_random
from tournaments.models import Account, Deal, Entry, Flight, Sale, Tournament
from tournaments.rules import payouts, places, pool
from tournaments.rules.places import Finish
from tournaments.rules.pool import Pool
from tournaments.state import totals
from tournaments.state.days import Days, Field
from tournaments.state.delayed import Delayed


@dataclass
class Standings:
    """Of the whole tournament, unless a figure says otherwise. Each is read when first needed."""

    tournament: Tournament
    now: datetime = dataclasses.field(default_factory=time_and_random.now)
    delayed: Delayed = dataclasses.field(default_factory=Delayed)

    def for_the_public(self) -> Self:
        """Without the players, the deal or the winner that a table's delay is holding back."""
        delayed = Delayed.at(self.tournament, self.now)
        return replace(self, delayed=delayed) if delayed else self

    def as_seen_by(self, actor: Actor | None) -> Self:
        is_staff = actor and actor.may(*STAFF, scope=self.tournament.address)
        return self.live if is_staff else self.for_the_public()

    @property
    def live(self) -> Self:
        return replace(self, delayed=Delayed()) if self.delayed else self

    def in_flight(self, flight: Flight) -> Self:
        """As that flight sees it, without reading again what has been read."""
        if flight == self.tournament.flight:
            return self
        seen = copy(self)
        seen.tournament = self.tournament.in_flight(flight.pk)
        return seen

    @cached_property
    def days(self) -> Days:
        return Days(self.tournament, self.now)

    @property
    def field(self) -> Field:
        """This flight's."""
        event = self.tournament
        return self.days.field(event.flight) if event.has_flights else Field(*self._head_count)

    @property
    def is_provisional(self) -> bool:
        """Whether more entries, or the merging of flights, can still change the places."""
        flights = self.tournament.all_flights
        return self.days.more_to_come or any(f.windows_at(self.now).registration for f in flights)

    @property
    def money_line(self) -> tuple[int, int]:
        """Players left and places paid, for the bubble that this flight is playing towards."""
        flight = self.tournament.flight
        if flight.day == 1 and self.days.finalists is not None:
            return self.field.left, self.days.paid_in(flight)
        return self.players_left, self.paid_places

    @cached_property
    def _head_count(self) -> tuple[int, int]:
        return totals.head_count(self.tournament)

    @property
    def entries(self) -> int:
        return self._head_count[0]

    @property
    def players_left(self) -> int:
        return self._head_count[1]

    @cached_property
    def balances(self) -> Counter[str]:
        return totals.held(self.tournament)

    @cached_property
    def pool(self) -> Pool:
        event = self.tournament
        # Finalising empties the pool's account, so from then on only the sales tell its size.
        sales = totals.held(event, Sale.values) if event.finalised_at else self.balances
        return Pool.of(
            sales[Account.POOL],
            event.guarantee_minor,
            event.added_minor,
            event.league_minor,
            event.league_percent,
        )

    @property
    def pool_minor(self) -> int:
        return self.pool.total

    @cached_property
    def cap(self) -> int | None:
        """The most who can be in this flight at once, by its terms and by its floor plan."""
        caps = (self.tournament.max_players, available.seats(self.tournament.flight.room))
        return min((each for each in caps if each is not None), default=None)

    @property
    def free_seats(self) -> int | None:
        """In this flight. None if there is no cap."""
        return None if self.cap is None else max(0, self.cap - self.field.left)

    @property
    def chips_in_play(self) -> int:
        """In this flight."""
        return self.days.chips[self.tournament.flight.pk]

    @cached_property
    def cashes(self) -> dict[int, int]:
        """By entry id, what starting flights have paid before the ladder gets the rest."""
        return self.days.cashes(self.pool_minor) if self.tournament.has_flights else {}

    @property
    def cashed_minor(self) -> int:
        return sum(self.cashes.values())

    @property
    def ladder_minor(self) -> int:
        return self.pool_minor - self.cashed_minor

    @property
    def contenders(self) -> int:
        """The most places that the ladder can pay."""
        return self.days.finalists or self.entries

    @cached_property
    def extras(self) -> Counter[str]:
        """How many rebuys and add-ons stand."""
        kinds = {Sale.REBUY.value, Sale.ADD_ON.value} & totals.kinds_of_chips(self.tournament)
        sold = self.tournament.chip_ledger.filter(kind__in=kinds, reverses=None, reversal=None)
        sold = sold.exclude(entry__void=True)
        return Counter(dict(sold.values_list("kind").annotate(Count("id")).order_by()))

    @cached_property
    def prizes(self) -> list[int]:
        """By place, as they were before any deal."""
        frozen = self.tournament.frozen_prizes
        return self.planned_prizes if frozen is None else frozen

    @cached_property
    def planned_prizes(self) -> list[int]:
        event, most = self.tournament, self.contenders
        if event.seat_minor:
            return pool.seats(most, self.ladder_minor, event.seat_minor)
        return pool.with_refund(self._ladder, most, self.ladder_minor, self._refund)

    def _ladder(self, money: int) -> list[int]:
        event, least = self.tournament, self.days.least_prize
        plan, unit = event.payout_plan, event.payout_unit
        usual = payouts.prizes(plan, self.entries, money, event.buy_in_as_sold, unit)
        if usual and (least or len(usual) > self.contenders):
            return payouts.for_exactly(self.contenders, plan, usual, least, unit)
        return usual

    @property
    def _refund(self) -> int:
        event = self.tournament
        return (
            event.buy_in_as_sold
            if event.bubble_refund and event.payout_mode != payouts.Mode.AMOUNTS
            else 0
        )

    @property
    def seats(self) -> int:
        """That a satellite awards."""
        seat = self.tournament.seat_minor
        return min(self.contenders, self.ladder_minor // seat) if seat else 0

    @property
    def paid_places(self) -> int:
        """Not counting the bubble's refund, or a satellite's cash remainder."""
        prizes = self.prizes
        refunded = prizes[1:][-1:] == [self._refund] and prizes != self._ladder(self.ladder_minor)
        return self.seats or len(prizes) - refunded

    @cached_property
    def deals(self) -> list[Deal]:
        """Those that were made. A later one shares what an earlier one left to play for."""
        made = self.tournament.deals.filter(state=Deal.State.AGREED)
        seen = made.filter(proposed_at__lt=self.delayed.since) if self.delayed else made
        return list(seen.order_by("id").prefetch_related("shares"))

    @cached_property
    def finishes(self) -> Mapping[int, Finish]:
        """By entry id. Those who are left are among them once the tournament has finished."""
        ladder: Any = self._on_the_ladder  # a ChainMap writes only to its first
        return ChainMap(self._off_the_ladder, ladder)

    @property
    def winnings(self) -> dict[int, int]:
        """By entry id, for those who have finished with a prize."""
        paid = [*self._on_the_ladder.as_far_as(len(self.prizes)), *self._off_the_ladder]
        return {pk: prize for pk in paid if (prize := self.finishes[pk].prize_minor)}

    @cached_property
    def _on_the_ladder(self) -> places.Finishes:
        out = self.tournament.entries.out().order_by("bust_order")
        busts = cast(list[tuple[int, int]], list(out.values_list("bust_order", "id")))
        last = busts[-1][0] + 1 if busts else 1
        # A deal that ends it ranks by chips. Those who have won a seat all tie.
        busts += [
            (last + self._stacks_at_the_deal.get(entry.pk, 0), entry.pk) for entry in self.winners
        ]
        return places.Finishes(busts, self.entries, self.prizes)

    @cached_property
    def _off_the_ladder(self) -> dict[int, Finish]:
        """Those whose prize a flight's minimum cash or a deal has changed."""
        found = self._on_the_ladder
        cashed = {
            pk: replace(found[pk], prize_minor=amount + (found[pk].prize_minor or 0))
            for pk, amount in self.cashes.items()
        }
        return cashed | {
            pk: replace(
                found[pk],
                prize_minor=amount + (self.deals[-1].left_minor if found[pk].place == 1 else 0),
            )
            for pk, amount in self.deal_shares.items()
            if pk in found
        }

    @cached_property
    def deal_shares(self) -> Counter[int]:
        """What each entry has from deals, wherever it finishes."""
        shares: Counter[int] = Counter()
        for deal in self.deals:
            shares.update({share.entry_id: share.amount_minor for share in deal.shares.all()})
        return shares

    @cached_property
    def goods(self) -> dict[int, list[str]]:
        """By entry id, for those who have won any. A tie shares its places' goods, as it can."""
        offered = self.tournament.goods
        near = self._on_the_ladder.as_far_as(max((each["place"] for each in offered), default=0))
        placed = {pk: self.finishes[pk].place for pk in near}
        tied = Counter(placed.values())
        won = {
            pk: [each["name"] for each in offered if 0 <= each["place"] - place < tied[place]]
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
        if today is None or today.hand_for_hand:  # seen out first, since another bust would tie
            return False
        return self.seats_are_won and (today.clock_started or today.day > 1)

    @property
    def seats_are_won(self) -> bool:
        return self.players_left <= self.seats and not self.days.await_merging

    @cached_property
    def has_winner(self) -> bool:
        return not (self.delayed or self.is_provisional) and self.is_decided

    @cached_property
    def winners(self) -> list[Entry]:
        """Everyone who is left at the finish: more than one after a deal, or in a satellite."""
        still_in = self.tournament.entries.still_in().with_seats().order_by("id")
        found = still_in if self.has_winner else []
        return sorted(found, key=lambda entry: -self._stacks_at_the_deal.get(entry.pk, 0))

    @cached_property
    def _stacks_at_the_deal(self) -> dict[int, int]:
        return {each.entry_id: each.chips for deal in self.deals[-1:] for each in deal.shares.all()}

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
        """Counted chips beyond those issued. A shortfall means little: every bust leaves one."""
        return max(0, self.counted - self.chips_in_play)
