"""All that one phone's owner has here, across events. Use inside `transactions.reading()`."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Q
from django.http import HttpRequest
from django.utils.functional import cached_property

from leagues.history import History
from leagues.permissions import PUBLIC
from schedule import listings as calendar
from tournaments.models import Flight, Pass, SignUp, Tournament
from tournaments.state import audience, listings, player_balances, statements
from tournaments.state.delayed import finishes_still_hidden
from tournaments.state.standings import Standings
from tournaments.state.waiting import Place, WaitingList

LOOKS_AHEAD, MOST_COMING = timedelta(weeks=4), 6
STAYS_FOR = timedelta(hours=18)  # after its last command, as tonight's event
SETTLED_AFTER = timedelta(days=14)  # hosts seldom record that they have paid a prize
FOR_A_BALANCE = (
    *("slug", "name", "currency", "locale", "seat_minor", "archived", "starts_at", "finished_at"),
    *("head_count", "room_code", "on_tab"),
)
EVENT_COOKIE = re.compile(r"shuffleup_(?:player|watch|sign_up\w*)_([0-9]{1,9})")


class Seat(NamedTuple):
    tournament: Tournament
    line: listings.Line


class Coming(NamedTuple):
    item: calendar.Item
    place: Place | None  # of their reply


class Balance(NamedTuple):
    tournament: Tournament
    minor: int  # negative if they owe


@dataclass
class Overview:
    """Without a proven pass, it has only what the phone's own cookies and the public pages show."""

    request: HttpRequest
    held: Pass | None
    now: datetime

    def __post_init__(self) -> None:
        self.player = self.held.player if self.held and self.held.proven else None

    @cached_property
    def _events(self) -> list[Tournament]:
        """The events, not long over, that this phone has a part in or was invited to."""
        ids = [match[1] for match in map(EVENT_COOKIE.fullmatch, self.request.COOKIES) if match]
        candidates = Q(pk__in=ids)
        if self.held:
            candidates |= Q(pk__in=self.held.player.entries.valid().values("tournament"))
            candidates |= Q(
                pk__in=SignUp.objects.open().filter(player=self.held.player).values("tournament")
            )
        current = Tournament.objects.filter(candidates, archived=False).exclude(
            finished_at__lt=self.now - STAYS_FOR
        )
        return [event for event in current.order_by("id") if self._may_watch(event)]

    def _may_watch(self, tournament: Tournament) -> bool:
        """The API sends a pass with no cookie, so a proven one is tried directly."""
        has_a_part = self.player and (
            tournament.entries.valid().filter(player=self.player).exists()
            or tournament.sign_ups.filter(player=self.player, removed=False).exists()
        )
        return bool(has_a_part) or audience.may_watch(self.request, tournament)

    @cached_property
    def seats(self) -> list[Seat]:
        seats = []
        for tournament in self._events:
            own, entries = audience.own_entry(self.request, tournament), tournament.entries.valid()
            theirs = Q(player=self.held.player) if self.held else Q(pk=None)
            entry = entries.filter(Q(pk=own.id) if own else theirs).first()
            standings = Standings(tournament, self.now)
            standings = standings if own or self.player else standings.for_the_public()
            for line in listings.of_players(standings, [entry.number]) if entry else ():
                there = tournament.in_flight(line.entry.flight_id)
                if self._is_current(there):
                    seats.append(Seat(there, line))
        return sorted(seats, key=lambda seat: seat.line.finish is not None)

    def _is_current(self, tournament: Tournament) -> bool:
        """An event that was never finished must not stay here for ever."""
        starts = (flight.scheduled_at for flight in tournament.all_flights)
        last = max(
            tournament.events.latest("sequence").at,
            *(start or self.now - STAYS_FOR for start in starts),
        )
        return last > self.now - STAYS_FOR or not tournament.flight.clock_started

    @cached_property
    def coming(self) -> list[Coming]:
        own = (calendar.item_of(flight) for event in self._events for flight in event.per_flight())
        to_come = [
            item
            for item in own
            if item and item.awaits_start and item.starts_at > self.now - STAYS_FOR
        ]
        items = {
            item.uid: item
            for item in (*calendar.upcoming(self.now, LOOKS_AHEAD)[:MOST_COMING], *to_come)
        }
        entered = {seat.tournament.address for seat in self.seats}
        return [
            Coming(item, self._place_in(item.terms) if item.path else None)
            for item in sorted(items.values(), key=lambda item: item.starts_at)
            if not (item.path and item.terms.address in entered) and item.terms.flight.is_for_sale
        ]

    def _place_in(self, tournament: Tournament) -> Place | None:
        flight: Flight = tournament.flight
        secret = audience.pass_for(self.request, audience.sign_up_kind(flight), tournament)
        sign_up = flight.sign_ups.open().filter(secret=secret).first() if secret else None
        if self.player and not sign_up:
            sign_up = flight.sign_ups.open().filter(player=self.player).last()
        return WaitingList(Standings(tournament, self.now)).place_of(sign_up) if sign_up else None

    def _is_long_over(self, tournament: Tournament) -> bool:
        last = tournament.finished_at or tournament.events.latest("sequence").at
        return max(last, tournament.starts_at or last) < self.now - SETTLED_AFTER

    @cached_property
    def history(self) -> History | None:
        return History(self.player, PUBLIC, is_own=True) if self.player else None

    @cached_property
    def balances(self) -> list[Balance]:
        """What each event's books say that the player owes or is owed."""
        if self.player is None:
            return []
        owed, balances = player_balances.unsettled(self.player), []
        # A prize would tell of a finish that a table's delay still hides.
        seen = owed.keys() - finishes_still_hidden()
        for tournament in (
            Tournament.objects.filter(pk__in=seen).only(*FOR_A_BALANCE).order_by("-id")
        ):
            if tournament.is_off or (tournament.is_informal and self._is_long_over(tournament)):
                continue
            cash = abs(balance := owed[tournament.pk])
            if tournament.seat_minor:  # a seat that they have won is not cash
                entry = self.player.entries.filter(tournament=tournament).latest("id")
                cash = statements.statement_of(Standings(tournament, self.now), entry).cash_minor
            if cash:
                balances.append(Balance(tournament, cash if balance > 0 else -cash))
        return balances
