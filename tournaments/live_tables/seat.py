"""A player's own seat at a dealt table: their cards, their actions and their standing wishes."""

from typing import Literal

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _
from pydantic import BaseModel, Field

from engine.actions import Show
from engine.cards import Cards
from engine.refusal import Refused
from engine.visibility import seat_view
from tables import records
from tables.models import Occupant
from tables.records import Row
from tables.rules import autopilot
from tournaments.commands.claims import may_claim
from tournaments.live_tables import dealt
from tournaments.live_tables.broadcast import at_table
from tournaments.live_tables.states import TableState, table_state
from tournaments.live_tables.table import TournamentTable, read
from tournaments.models import Entry, Tournament
from tournaments.snapshots import milliseconds

BY = "player"


class Wishes(BaseModel):
    sitting_out: bool
    straddles: bool = Field(description="Under the gun, where the house allows it")
    runs_it_twice: bool = Field(description="If the house and everyone in the pot agree")


class SeatState(Wishes):
    entry_id: int
    claim: Literal["open", "yours", "elsewhere"] = Field(description="Which device has the seat")
    claimed_at_ms: int | None
    may_claim: bool
    was_yours: bool = Field(description="Another device has taken it from this one")
    seat: int | None
    hole: Cards = Field(description="In the table's hand. Only for the device it was dealt to")
    table: TableState | None


def seat_state(tournament: Tournament, entry: Entry, device: str) -> SeatState:
    """Call it inside `database.reading`."""
    live = read(tournament, entry.seat.table) if entry.seat else None
    who = live.occupants.get(entry.occupant.seat or 0) if live else None
    if who != entry.occupant:  # it has no seat, or has just left that one
        who = tournament.entries.with_seats().get(pk=entry.pk).occupant
        live = read(tournament, who.table.number) if who.table else None
    assert who is not None
    return _state(tournament, entry, who, live, device)


def act(
    tournament: Tournament, entry: Entry, device: str, hand: int, number: int, row: Row
) -> SeatState:
    """`hand` and `number` are those that the player was looking at."""
    address = entry.seat
    if not tournament.flight.room.dealt or address is None:
        raise Refused(_("You have no seat at a dealt table."))
    with at_table(tournament, address.table) as live:
        who = live.occupants.get(address.seat)
        if who is None or who != entry.occupant:
            raise Refused(_("You have been moved, so that was not done."))
        _check_holder(who, device)
        live.load()
        _act(live, address.seat, device, hand, number, {**row, "seat": address.seat})
    return _state(tournament, entry, who, live, device)


def _act(live: TournamentTable, seat: int, device: str, hand: int, number: int, row: Row) -> None:
    action = records.action_of(row)
    if isinstance(action, Show) and live.hand and live.hand.result:
        if seat in live.hand.shown:
            return
        number = len(live.rows)  # showing takes no turn once the hand is over
    if live.is_a_repeat(hand, number, row, BY):
        return
    if not _was_dealt_to(live, seat, device):
        raise Refused(_("You will be dealt in from the next hand."))
    if not live.state.result and autopilot.awaited(live.state) != seat:
        raise Refused(_("It is not your turn."))
    if live.state.turn:
        dealt.charge_time_bank(live, live.occupants[seat])
    live.act(action, BY)
    dealt.play_on(live)


def wish(tournament: Tournament, entry: Entry, device: str, wishes: dict[str, bool]) -> None:
    _check_holder(entry.occupant, device)
    own = Occupant.objects.filter(pk=entry.occupant.pk)
    if entry.seat is None:
        own.update(**wishes)
        return
    with at_table(tournament, entry.seat.table) as live:
        own.update(**wishes)
        live.changed = True
        if live.hand and not live.deck_is_lost:
            dealt.play_on(live)
        elif live.table.hold:
            live.table.wake_at = live.now  # it may have been waiting for somebody to come back


def _state(
    tournament: Tournament, entry: Entry, who: Occupant, live: TournamentTable | None, device: str
) -> SeatState:
    holds = live and who.seat and _was_dealt_to(live, who.seat, device)
    return SeatState(
        entry_id=entry.pk,
        claim="open" if not who.devices else "yours" if who.device == device else "elsewhere",
        claimed_at_ms=milliseconds(who.claimed_at) if who.claimed_at else None,
        may_claim=may_claim(who, device, tournament.flight.clock_started),
        was_yours=device in who.devices[:-1],
        seat=who.seat,
        hole=seat_view(live.state, who.seat).hole if live and who.seat and holds else (),
        table=table_state(live) if live else None,
        **{wish: getattr(who, wish) for wish in Wishes.model_fields},
    )


def _check_holder(who: Occupant, device: str) -> None:
    if not who.devices:
        raise PermissionDenied(_("Take your seat first."))
    if who.device != device:
        raise PermissionDenied(_("Another device has this seat."))


def _was_dealt_to(live: TournamentTable, seat: int, device: str) -> bool:
    player = live.dealt_in.get(seat)
    return bool(device and player and player.device == device == live.occupants[seat].device)
