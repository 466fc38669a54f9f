"""The line for seats. Everyone who is In stands in it, and the first of them have the free seats.

Having a seat is not stored, so a bust or an Out moves the next one up with no further command.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import Count, Max
from django.utils.functional import cached_property

from tournaments.models import Phase, Reply, SignUp, Use
from tournaments.state.standings import Standings


@dataclass(frozen=True, slots=True)
class Place:
    sign_up: SignUp
    position: int | None = None  # among the alternates: those at the desk, or with no seat
    has_seat: bool = False

    @property
    def called(self) -> bool:
        return self.has_seat and self.sign_up.at_desk

    @property
    def waiting(self) -> bool:
        sign_up = self.sign_up
        return sign_up.answer == Reply.IN and not (self.has_seat or sign_up.entry_id)


class _Queued(NamedTuple):
    pk: int
    at_desk: bool
    made_at: datetime


@dataclass
class WaitingList:
    standings: Standings

    def __post_init__(self) -> None:
        self.flight = self.standings.tournament.flight

    @cached_property
    def _queue(self) -> list[_Queued]:
        if not self.standings.tournament.uses(Use.SIGN_UPS):
            return []
        queued = self.flight.sign_ups.open().exclude(queued=None).order_by("queued")
        if not self.flight.windows_at(self.standings.now).registration:
            queued = queued.filter(at_desk=True)  # the others never came
        return list(map(_Queued._make, queued.values_list(*_Queued._fields)))

    @cached_property
    def counted_by_head(self) -> set[int]:
        """The replies, by id, that are taken to be the nameless players who were counted in."""
        replies = [each for each in self._queue if not each.at_desk]
        if not (replies and self.standings.tournament.head_count):
            return set()
        nameless = self.standings.tournament.field.valid().nameless().filter(bullet=1)
        heads, latest = nameless.aggregate(heads=Count("id"), latest=Max("created_at")).values()
        earlier = [each.pk for each in replies if latest and each.made_at <= latest]
        return set(earlier[:heads])

    @cached_property
    def line(self) -> dict[int, tuple[int | None, bool]]:
        """The `position` and `has_seat` of everyone in the line, by sign-up id and in order."""
        line: dict[int, tuple[int | None, bool]] = dict.fromkeys(self.counted_by_head, (None, True))
        queue = [each for each in self._queue if each.pk not in line]
        if queue and self.flight.clock_started and (cap := self.standings.cap):
            # A seat that a bust frees goes to somebody who is in the room.
            unsold = max(0, cap - self.standings.field.entries)
            queue[unsold:] = sorted(queue[unsold:], key=lambda each: not each.at_desk)
        position, is_open = 0, self.flight.phase is Phase.OPEN
        for ahead, (pk, at_desk, _made_at) in enumerate(queue):
            free = self.standings.free_seats
            has_seat = is_open and (free is None or ahead < free)
            position += (is_alternate := at_desk or not has_seat)
            line[pk] = position if is_alternate else None, has_seat
        return line

    @property
    def seats_held(self) -> int:
        return len(self.line) - len(self.counted_by_head) - self.without_seats

    @property
    def without_seats(self) -> int:
        return sum(not has_seat for _position, has_seat in self.line.values())

    @property
    def alternates(self) -> int:
        return sum(position is not None for position, _has_seat in self.line.values())

    @property
    def is_full(self) -> bool:
        """Whether somebody new would have to wait."""
        free = self.standings.free_seats
        return free is not None and free <= self.seats_held + self.without_seats

    def place_of(self, sign_up: SignUp) -> Place:
        return Place(sign_up, *self.line.get(sign_up.pk, ()))

    def coming(self) -> list[Place]:
        """The alternates in order, and then everybody else who is In."""
        places = map(self.place_of, self.flight.sign_ups.coming().order_by("id"))
        return sorted(places, key=lambda place: (not place.position, place.position))

    def replies(self) -> list[Place]:
        """Everybody: those with a seat, those who are waiting in order, Maybe, and Out."""
        listed = self.flight.sign_ups.with_entrants().select_related("entry").order_by("id")

        def rank(place: Place) -> tuple[int, bool, bool, int]:
            answer = Reply.IN if place.sign_up.entry_id else place.sign_up.answer
            is_last = place.waiting and not place.position
            return Reply.values.index(answer), place.waiting, is_last, place.position or 0

        return sorted(map(self.place_of, listed), key=rank)

    def called(self, most: int) -> list[SignUp]:
        ids = [pk for pk, (position, has_seat) in self.line.items() if position and has_seat]
        return list(self.flight.sign_ups.filter(pk__in=ids[:most]).order_by("queued"))
