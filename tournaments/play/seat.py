"""A player's own seat at a dealt table: their cards, their actions and their preferences."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from django.core.exceptions import PermissionDenied
from pydantic import BaseModel, Field

from engine.actions import Show
from engine.cards import Cards
from engine.refusal import Refused
from engine.translation import gettext as _
from engine.visibility import seat_view
from tables import records
from tables.models import DealtIn, Occupant
from tables.play import moved_on
from tables.records import Row
from tables.rules import autopilot
from tournaments.links.commands.player_links import may_claim_seat
from tournaments.models import Tournament
from tournaments.play import dealt
from tournaments.state.audience import OwnEntry
from tournaments.state.live_tables.broadcast import at_table
from tournaments.state.live_tables.schemas import TableState
from tournaments.state.live_tables.states import table_state
from tournaments.state.live_tables.table import TournamentTable, read
from tournaments.state.snapshots import milliseconds

BY_PLAYER = "player"


_IN_A_HAND = DealtIn.objects.filter(net=None).values_list(
    *("hand__table__number", "hand__number", "hand__setup", "hand__deck"),
    *("seat", "occupant__devices"),
)


class Preferences(BaseModel):
    sitting_out: bool
    straddles: bool = Field(description="Under the gun, where the house allows it")
    runs_it_twice: bool = Field(description="If the house and everyone in the pot agree")


class SeatState(Preferences):
    entry_id: int
    claim: Literal["open", "yours", "elsewhere"] = Field(description="Which device has the seat")
    claimed_at_ms: int | None
    may_claim: bool
    was_yours: bool = Field(description="Another device has taken it from this one")
    seat: int | None
    hole: Cards = Field(description="In the table's hand. Only for the device it was dealt to")
    checks_or_folds_on: int | None = Field(description="The street for which it was chosen")
    table: TableState | None


class OwnCards(BaseModel):
    table: int | None = None
    hand_number: int | None = None
    hole: Cards = ()


def own_cards(entry: OwnEntry, device: str) -> OwnCards:
    """The player's hole cards, if they were dealt to this device and it still has the seat."""
    for table, number, setup, sealed, seat, devices in _IN_A_HAND.filter(
        occupant=entry.occupant, device=device
    ):
        if [device] == devices[-1:]:
            hand = next(records.states(setup, records.deck_in(sealed), ()))
            return OwnCards(table=table, hand_number=number, hole=seat_view(hand, seat).hole)
    return OwnCards()


def seat_state(tournament: Tournament, entry: OwnEntry, device: str) -> SeatState:
    """Call this inside `transactions.reading`."""
    _check_dealt(tournament)
    occupant = Occupant.objects.select_related("table").get(pk=entry.occupant)
    live = read(tournament, occupant.table.number) if occupant.table else None
    return _state(tournament, entry, occupant, live, device)


def act(
    tournament: Tournament, entry: OwnEntry, device: str, hand: int, number: int, row: Row
) -> SeatState:
    """Play an action. `hand` and `number` are the hand and action numbers that the player saw."""
    with _in_own_seat(tournament, entry, device) as (live, seat, occupant):
        _act(live, seat, device, hand, number, {**row, "seat": seat})
    return _state(tournament, entry, occupant, live, device)


def set_preferences(
    tournament: Tournament, entry: OwnEntry, device: str, changes: dict[str, bool]
) -> None:
    if entry.table is None:
        _check_dealt(tournament)
        unseated = Occupant.objects.filter(pk=entry.occupant)
        _check_device(unseated.get(), device)
        unseated.update(**changes)
        return
    with _in_own_seat(tournament, entry, device) as (live, _seat, occupant):
        for name, value in changes.items():
            setattr(occupant, name, value)
        occupant.save(update_fields=changes)
        _act_on_change(live)


def choose_in_advance(
    tournament: Tournament, entry: OwnEntry, device: str, hand: int, street: int, chosen: bool
) -> None:
    """Have the server check or fold for the player for the rest of this street, or cancel that."""
    with _in_own_seat(tournament, entry, device) as (live, seat, _who):
        playing = _was_dealt_to(live, seat, device) and live.state.turn
        if not playing or (hand, street) != (live.record.number, live.state.round.street):
            raise moved_on()
        live.dealt_in[seat].checks_or_folds_on = street if chosen else None
        live.dealt_in[seat].save(update_fields=["checks_or_folds_on"])
        _act_on_change(live)


@contextmanager
def _in_own_seat(
    tournament: Tournament, entry: OwnEntry, device: str
) -> Iterator[tuple[TournamentTable, int, Occupant]]:
    """Lock the player's table, and check that they are still there and this device has the seat."""
    _check_dealt(tournament)
    if not (entry.table and entry.seat):
        raise Refused(_("You have no seat."))
    with at_table(tournament, entry.table) as live:
        occupant = live.occupants.get(entry.seat)
        if occupant is None or occupant.pk != entry.occupant:
            raise Refused(_("You have been moved, so that was not done."))
        _check_device(occupant, device)
        live.load()
        yield live, entry.seat, occupant


def _act(live: TournamentTable, seat: int, device: str, hand: int, number: int, row: Row) -> None:
    action = records.action_of(row)
    if isinstance(action, Show) and live.hand and live.hand.result:
        if seat in live.hand.shown:
            return
        number = len(live.rows)  # showing takes no turn once the hand is over
    if live.is_a_repeat(hand, number, row, BY_PLAYER):
        return
    live.check_not_held()
    if not _was_dealt_to(live, seat, device):
        raise Refused(_("You will be dealt in from the next hand."))
    if not live.state.result and autopilot.awaited(live.state) != seat:
        raise Refused(_("It is not your turn."))
    if live.state.turn:
        dealt.charge_time_bank(live, live.occupants[seat])
    live.act(action, BY_PLAYER)
    dealt.play_on(live)


def _act_on_change(live: TournamentTable) -> None:
    """Publish a player's new choice, and play on if the table was waiting for it."""
    live.changed = True
    if live.hand and not live.deck_is_lost:
        dealt.play_on(live)
    elif live.table.hold:
        live.table.wake_at = live.now  # it may have been waiting for somebody to come back


def _state(
    tournament: Tournament,
    entry: OwnEntry,
    occupant: Occupant,
    live: TournamentTable | None,
    device: str,
) -> SeatState:
    seat = (
        occupant.seat
        if live and occupant.seat and _was_dealt_to(live, occupant.seat, device)
        else None
    )
    return SeatState(
        entry_id=entry.id,
        claim="open"
        if not occupant.devices
        else "yours"
        if occupant.device == device
        else "elsewhere",
        claimed_at_ms=milliseconds(occupant.claimed_at) if occupant.claimed_at else None,
        may_claim=may_claim_seat(occupant, device, tournament.flight.clock_started, entry.picked),
        was_yours=device in occupant.devices[:-1],
        seat=occupant.seat,
        hole=seat_view(live.state, seat).hole if live and seat else (),
        checks_or_folds_on=live.dealt_in[seat].checks_or_folds_on if live and seat else None,
        table=(live.published or table_state(live)) if live else None,
        **{name: getattr(occupant, name) for name in Preferences.model_fields},
    )


def _check_dealt(tournament: Tournament) -> None:
    if not tournament.flight.room.dealt:  # and a scored table may be delayed
        raise Refused(_("This tournament is played with real cards."))


def _check_device(occupant: Occupant, device: str) -> None:
    if not occupant.devices:
        raise PermissionDenied(_("Take your seat first."))
    if occupant.device != device:
        raise PermissionDenied(_("Another device has this seat."))


def _was_dealt_to(live: TournamentTable, seat: int, device: str) -> bool:
    player = live.dealt_in.get(seat)
    return bool(device and player and player.device == device == live.occupants[seat].device)
