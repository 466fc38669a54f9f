"""Scoring a table: its dealer enters the actions of a hand that is played with real cards."""

from typing import Any

from pydantic import BaseModel, Field

from accounts.callers import Caller
from accounts.models import Role
from common.transactions import reading
from engine import history, showdown
from engine.refusal import Refused
from engine.stakes import Street
from engine.translation import gettext as _
from engine.translation import phrase
from engine.visibility import staff_view
from tables import records, seating, time_and_random
from tables.hand_snapshots import PotSnapshot
from tables.records import Row
from tables.rules import between_hands
from tournaments.log import runner
from tournaments.models import Phase, Tournament
from tournaments.play.commands import hands
from tournaments.state import rooms
from tournaments.state.audience import Viewer
from tournaments.state.live_tables.broadcast import at_table, public_state
from tournaments.state.live_tables.conditions import Hold, conditions_at, why_not_scored
from tournaments.state.live_tables.schemas import TableState
from tournaments.state.live_tables.states import table_state
from tournaments.state.live_tables.table import TournamentTable, find, read


class DealerNotes(BaseModel):
    """What the dealer has to do next."""

    cards_due: int = Field(default=0, description="For the next street of a run-out")
    to_enter: tuple[int, ...] = Field(default=(), description="Live seats whose cards are unknown")
    to_award: PotSnapshot | None = Field(default=None, description="The cards do not decide it")
    can_run_it_twice: bool = False
    can_step_back: bool = False
    can_straddle: bool = False
    busts: list[int] = Field(default=[], description="Seats to confirm, the worst place first")
    to_count: list[int] = Field(default=[], description="Seats whose stacks must be given")
    next_button: int | None = Field(default=None, description="Between hands")
    cannot_deal: str = ""
    move_due: bool = Field(default=False, description="The floor needs this table between hands")


class StaffTableState(TableState):
    dealer: DealerNotes | None = Field(default=None, description="For a scored table's staff")


def staff_state(live: TournamentTable) -> StaffTableState:
    notes = _notes(live) if live.table.scored else None
    return StaffTableState(**dict(table_state(live)), dealer=notes)


def state_for(viewer: Viewer, tournament: Tournament, number: int) -> dict[str, Any]:
    """A table's state: live for its dealer and the floor, and with any delay for everyone else."""
    if viewer.works_at_table(tournament, number):
        return staff_state(read(tournament, number)).model_dump(mode="json")
    return public_state(tournament, find(tournament, number))


def deal(
    caller: Caller, tournament: Tournament, number: int, hand_number: int, straddle: bool
) -> None:
    """Begin this hand. The last one is settled first, unless it has a bust to confirm."""
    _check_dealer(caller, tournament, number)
    flight = tournament.flight
    if flight.clock_at(time_and_random.now()).position != flight.clock_position:
        runner.catch_up_clock(tournament.address)  # the levels that are overdue may be another game
    with at_table(tournament, number) as live:
        live.check_scored()
        if live.hand and live.table.hands_dealt == hand_number:
            return
        if live.table.hands_dealt + 1 != hand_number:
            message = _("The next hand at this table is number {hand}.")
            raise Refused(message.format(hand=live.table.hands_dealt + 1))
        if live.hand:
            _settle_without_busts(live)
        if reason := _cannot_deal(live):
            raise Refused(reason)
        live.deal(conditions_at(tournament, live.now), live.occupants.keys() if straddle else ())
        if straddle and not live.state.setup.straddles:
            raise Refused(_("Nobody can straddle in this hand."))


def act(
    caller: Caller, tournament: Tournament, number: int, hand: int, action: int, row: Row
) -> None:
    """Record an action or a step back. `hand` and `action` are the numbers that the dealer saw."""
    _check_dealer(caller, tournament, number)
    by = caller.actor.ref
    with at_table(tournament, number) as live:
        live.check_scored()
        if live.is_a_repeat(hand, action, row, by):
            return
        live.check_not_held()
        if row == records.STEP_BACK:
            live.step_back(by)
        else:
            live.act(records.action_of(row), by)


def confirm(caller: Caller, tournament: Tournament, number: int, hand: int, action: int) -> None:
    """Settle a finished hand, and record whoever it has put out."""
    _check_dealer(caller, tournament, number)
    with reading():
        unlocked = read(tournament, number)
        unlocked.check_scored()
        unlocked.check_not_held()
        has_a_bust = bool(unlocked.busted)
    if has_a_bust:
        moment = (number, hand, action)
        runner.run_as_system(
            tournament.address, lambda run: hands.settle_scored_table(run, *moment), caller
        )
        return
    with at_table(tournament, number) as live:
        if hands.awaits_confirming(live, hand, action):
            _settle_without_busts(live)


def _settle_without_busts(live: TournamentTable) -> None:
    if live.busted:
        raise Refused(_("Confirm who is out first."))
    live.settle()


def _check_dealer(caller: Caller, tournament: Tournament, number: int) -> None:
    caller.actor.require(Role.FLOOR, Role.DEALER, scope=tournament.address)
    caller.actor.require_table(number)


def _cannot_deal(live: TournamentTable) -> str:
    """Why the next hand cannot begin, or "". A paused clock does not stop a real dealer."""
    if (hold := live.hold) not in (None, Hold.PAUSED):
        return f"{phrase(Hold(hold).label)}."
    if reason := why_not_scored(live.tournament, live.now):
        return reason
    if live.table.recount_due:
        return _("Finish this hand, and then count the chips.")
    bagging = live.tournament.flight.phase is Phase.BAGGING
    if bagging and live.table.occupants.filter(stint__bag__isnull=False).exists():
        return _("This table has bagged. Set its bags to 0 to play another hand.")
    if len(live.occupants) < 2:
        return _("A hand needs at least two players.")
    if seats := _to_count(live):
        names = ", ".join(live.entries[seat].label for seat in seats)
        return _("Count the chips of {names} first.").format(names=names)
    if not (live.table.button or live.table.last_deal):
        return _("Say where the button is first.")
    return ""


def _to_count(live: TournamentTable) -> list[int]:
    return [seat for seat, occupant in live.occupants.items() if not occupant.chips]


def _notes(live: TournamentTable) -> DealerNotes:
    notes, number = DealerNotes(to_count=_to_count(live)), live.table.number
    if live.hand:
        view = staff_view(live.hand)
        if view.street_due:
            notes.cards_due = 3 if view.street_due[1] is Street.FLOP else 1
        notes.to_enter, notes.can_run_it_twice = view.to_enter, view.can_run_it_twice
        notes.can_step_back = live.can_step_back
        notes.busts = live.busted
        if pot := view.to_award:
            name = history.pot_name(pot, showdown.pots_to_pay(live.hand))
            notes.to_award = PotSnapshot(name=name, chips=pot.chips, seats=pot.seats)
    if live.hand is None or live.hand.result:
        tables = seating.open_tables(live.room)
        due = rooms.proposals(live.tournament.flight, tables)
        notes.move_due = between_hands.must_wait(number, tables, due)
        notes.cannot_deal, notes.can_straddle = _cannot_deal(live), live.room.straddles
        if not (notes.cannot_deal or live.hand):
            notes.next_button = live.next_positions().button
    return notes
