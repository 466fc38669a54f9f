"""What a flight knows about its room that `tables` cannot: who may still come, and who is where."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.actors import Actor
from engine.refusal import Refused
from tables import seating, time_and_random
from tables.available import TableTaken
from tables.models import Room
from tables.rules import balance
from tables.rules.balance import Kind, Policy, Proposal
from tables.rules.claims import Claim
from tables.rules.layout import as_ranges
from tables.rules.room import TableView
from tournaments.models import Flight


def policy(flight: Flight, now: datetime) -> Policy:
    room = flight.room
    usual = replace(room.policy, claimed=tuple(c.proposal for c in claims(room, now).values()))
    if not ((room.late_seats or room.hold_breaks) and flight.windows_at(now).registration):
        return usual
    anyone_out = flight.stints.filter(entry__void=False, live=False)
    return replace(
        usual,
        spare_seats=late_seats_left(flight),
        no_breaks=room.hold_breaks,
        in_play=flight.clock_started or anyone_out.exists(),
    )


def proposals(
    flight: Flight, tables: list[TableView] | None = None, now: datetime | None = None
) -> list[Proposal]:
    return seating.proposals(flight.room, tables, policy(flight, now or time_and_random.now()))


def late_seats_left(flight: Flight) -> int:
    """A re-entry uses none up, since its player has given a seat back."""
    room = flight.room
    if not (room.late_seats and room.drawn):
        return room.late_seats
    standing = flight.stints.filter(entry__void=False)
    drawn = standing.filter(occupant__lte=room.drawn_up_to).values("number")
    late = standing.exclude(number__in=drawn).values("number").distinct()
    return max(0, room.late_seats - late.count())


def held_back(flight: Flight, tables: list[TableView], policy: Policy) -> list[Proposal]:
    return balance.held_back(tables, policy) if flight.room.drawn else []


def why_held(held: list[Proposal], policy: Policy) -> str:
    """For staff who wonder why these breaks are not proposed."""
    if not held:
        return ""
    if held[0].kind is Kind.FINAL_TABLE:
        what = _("Everyone would fit at one table")
    else:
        said = ngettext("Table {tables} could break", "Tables {tables} could break", len(held))
        what = said.format(tables=as_ranges(sorted(each.table for each in held)))
    if policy.no_breaks:
        return _("{what}, but breaks are held until registration closes.").format(what=what)
    said = ngettext(
        "{what}, but one seat is reserved for a late entry until registration closes.",
        "{what}, but {count:,} seats are reserved for late entries until registration closes.",
        policy.spare_seats,
    )
    return said.format(what=what, count=policy.spare_seats)


def claims(room: Room, now: datetime) -> dict[str, Claim]:
    """By proposal id. Those that have run out are left out."""
    every = {key: Claim.model_validate(stored) for key, stored in room.claims.items()}
    return {key: every[key] for key in sorted(every) if every[key].until > now}


def still_standing(flight: Flight, now: datetime) -> tuple[list[str], dict[str, Any]]:
    """The room's `put_off` and `claims`, less whatever is no longer due."""
    room, due = flight.room, {each.id: each for each in proposals(flight, now=now)}
    put_off = [key for key in room.put_off if key in due and due[key].put_off]
    return put_off, {key: room.claims[key] for key in claims(room, now) if key in due}


def is_over(flight: Flight) -> bool:
    """Then its tables are free for others, whoever is still shown sitting at them."""
    event = flight.tournament
    return bool(event.finished_at or event.archived or flight.void)


def flights_in(room_ids: Collection[int]) -> dict[int, Flight]:
    found = Flight.objects.filter(room__in=set(room_ids)).select_related("tournament")
    return {flight.room_id: flight for flight in found}


def title_for(actor: Actor, flight: Flight) -> str:
    """An unlisted event is not named to staff who work at another."""
    event = flight.tournament
    if event.public or actor.works_at(flight.address):
        return event.in_flight(flight.pk).title
    return _("another event")


@contextmanager
def naming_the_holder(actor: Actor) -> Iterator[None]:
    try:
        yield
    except TableTaken as taken:
        holder = title_for(actor, flights_in([taken.room_id])[taken.room_id])
        said = _("Table {table} is in use by {event}.")
        raise Refused(said.format(table=taken.table, event=holder)) from None
