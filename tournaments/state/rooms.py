"""Seating questions that `tables` cannot answer alone, because they depend on the flight."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from typing import Any

from accounts.actors import Actor
from engine.refusal import Refused
from engine.translation import gettext as _
from engine.translation import ngettext
from tables import seating, time_and_random
from tables.availability import TableTaken
from tables.models import Room
from tables.rules import balance
from tables.rules.balance import Kind, Policy, Proposal
from tables.rules.layout import as_ranges
from tables.rules.move_claims import MoveClaim
from tables.rules.room import TableView
from tournaments.models import Flight


def policy(flight: Flight, now: datetime) -> Policy:
    """Return the room's balancing policy, with move claims and any seats kept for late entries."""
    room = flight.room
    usual = replace(
        room.policy,
        claimed=tuple(move_claim.proposal for move_claim in move_claims(room, now).values()),
    )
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
    """Count the seats still reserved for late entries.

    A re-entry does not use one up, because its player gave a seat back.
    """
    room = flight.room
    if not (room.late_seats and room.drawn):
        return room.late_seats
    stints = flight.stints.filter(entry__void=False)
    drawn = stints.filter(occupant__lte=room.drawn_up_to).values("number")
    late = stints.exclude(number__in=drawn).values("number").distinct()
    return max(0, room.late_seats - late.count())


def deferred_breaks(flight: Flight, tables: list[TableView], policy: Policy) -> list[Proposal]:
    """Return the table breaks that would be proposed if registration were closed."""
    is_balanced = flight.room.drawn and not flight.room.has_rounds
    return balance.deferred_breaks(tables, policy) if is_balanced else []


def why_deferred(breaks: list[Proposal], policy: Policy) -> str:
    """Explain to staff why these table breaks are not proposed."""
    if not breaks:
        return ""
    if breaks[0].kind is Kind.FINAL_TABLE:
        what = _("Everyone would fit at one table")
    else:
        message = ngettext("Table {tables} could break", "Tables {tables} could break", len(breaks))
        what = message.format(tables=as_ranges(sorted(proposal.table for proposal in breaks)))
    if policy.no_breaks:
        return _("{what}, but breaks are held until registration closes.").format(what=what)
    message = ngettext(
        "{what}, but one seat is reserved for a late entry until registration closes.",
        "{what}, but {count:,} seats are reserved for late entries until registration closes.",
        policy.spare_seats,
    )
    return message.format(what=what, count=policy.spare_seats)


def move_claims(room: Room, now: datetime) -> dict[str, MoveClaim]:
    """Return the move claims that have not expired, by proposal id."""
    all_claims = {key: MoveClaim.model_validate(stored) for key, stored in room.claims.items()}
    return {key: all_claims[key] for key in sorted(all_claims) if all_claims[key].until > now}


def put_off_and_claims_still_due(flight: Flight, now: datetime) -> tuple[list[str], dict[str, Any]]:
    """Return the room's `put_off` and `claims`, without the proposals that are no longer due."""
    room, due = flight.room, {proposal.id: proposal for proposal in proposals(flight, now=now)}
    put_off = [key for key in room.put_off if key in due and due[key].put_off]
    return put_off, {key: room.claims[key] for key in move_claims(room, now) if key in due}


def is_over(flight: Flight) -> bool:
    """Whether other tournaments may use the flight's tables, even if players still show there."""
    tournament = flight.tournament
    return bool(tournament.finished_at or tournament.archived or flight.void)


def flights_in(room_ids: Collection[int]) -> dict[int, Flight]:
    flights = Flight.objects.filter(room__in=set(room_ids)).select_related("tournament")
    return {flight.room_id: flight for flight in flights}


def title_for(actor: Actor, flight: Flight) -> str:
    """Return the flight's title, unless it is unlisted and this actor does not work at it."""
    tournament = flight.tournament
    if tournament.public or actor.works_at(flight.address):
        return tournament.in_flight(flight.pk).title
    return _("another event")


@contextmanager
def explaining_taken_tables(actor: Actor) -> Iterator[None]:
    """Turn `TableTaken` into a refusal that names the tournament which has reserved the table."""
    try:
        yield
    except TableTaken as taken:
        title = title_for(actor, flights_in([taken.room_id])[taken.room_id])
        message = _("Table {table} is in use by {event}.")
        raise Refused(message.format(table=taken.table, event=title)) from None
