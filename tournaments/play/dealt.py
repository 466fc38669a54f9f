"""Running a dealt table. `advance` does whatever is due, so any wake-up may be lost or repeated."""

from datetime import datetime, timedelta

from django.db.models import Max

from tables import seating, time_and_random
from tables.models import Occupant
from tables.rules import autopilot, between_hands
from tournaments.log import runner
from tournaments.models import Tournament
from tournaments.play import disconnections
from tournaments.play.commands import hands
from tournaments.rules.clock import MILLISECOND, went_back
from tournaments.state import rooms
from tournaments.state.live_tables.broadcast import at_table
from tournaments.state.live_tables.conditions import Hold, any_move_due, conditions_at
from tournaments.state.live_tables.states import seated_players, waits_for_a_person
from tournaments.state.live_tables.table import TournamentTable, read
from tournaments.state.lookups import find

# A wake-up later than this means that the server was down. It is twice the sweep's period.
OUTAGE = timedelta(seconds=10)
LOOK_AGAIN = timedelta(seconds=2)  # how often a waiting all-in checks the other tables


def advance(tournament: Tournament, number: int, after_an_outage: bool = False) -> Tournament:
    """Do whatever is due at a table. Returns the tournament, read again if this changed it."""
    with at_table(tournament, number) as live:
        late = after_an_outage or _follows_an_outage(live)
        if (late and waits_for_a_person(live)) or went_back(live.table.waiting_since, live.now):
            live.restart_timer()
        done = _advance_table(live)
        hand = live.table.hands_dealt
    if done:
        return tournament
    runner.run_as_system(
        tournament.address, lambda run: hands.settle_dealt_table(run, number, hand)
    )
    return advance(find(tournament.address), number)


def play_on(live: TournamentTable, timing_out: bool = False) -> bool:
    """Take every automatic step that is due in the hand, and set the time of the next wake-up.

    A person's turn runs out only with `timing_out`. Returns whether the hand is over and has been
    shown for long enough to be settled.
    """
    table, now, sources = live.table, live.now, time_and_random.current()
    if table.held:
        table.wake_at = None
        return False
    seated = seated_players(live)
    while True:
        assert table.waiting_since is not None
        hand = live.state
        if _all_in_waits(live):
            table.wake_at = now + LOOK_AGAIN
            return False
        persons_turn = autopilot.waits_for_a_person(hand, seated)
        may_time_out = (
            persons_turn
            and (timing_out or table.unheard)
            and disconnections.check_connections(live)
        )
        table.wake_at = table.waiting_since + autopilot.wait(hand, seated, sources.pace)
        if persons_turn and table.unheard:
            table.wake_at = None  # the sweep wakes the table when they reconnect
            return False
        if table.wake_at > now or (persons_turn and not timing_out):
            return False
        if persons_turn and not may_time_out:
            table.wake_at = now + disconnections.CHECK_AGAIN
            return False
        if hand.result:
            return True
        seat = autopilot.awaited(hand)
        action = autopilot.next_action(hand, seated, sources.rng)
        if persons_turn and hand.turn:
            charge_time_bank(live, live.occupants[hand.turn], sitting_out=True)
            seated = seated_players(live)
        live.act(action, by="bot" if seat and seated[seat].bot else "app")


def charge_time_bank(live: TournamentTable, occupant: Occupant, sitting_out: bool = False) -> None:
    """Take whatever the turn ran over from the player's time bank. An outage costs nothing."""
    assert live.table.waiting_since is not None
    room, taken = live.room, (live.now - live.table.waiting_since) // MILLISECOND
    if (_follows_an_outage(live) or live.table.unheard) and not sitting_out:
        return
    if (over := taken - room.turn_seconds * 1000) > 0 or sitting_out:
        occupant.bank_used_ms = min(
            occupant.bank_used_ms + max(0, over), room.time_bank_seconds * 1000
        )
        occupant.sitting_out = sitting_out
        occupant.save(update_fields=["bank_used_ms", "sitting_out"])


def _advance_table(live: TournamentTable) -> bool:
    """Do all that needs only the table's lock.

    Returns False if it stopped at something that needs the tournament's: a bust, a move or
    unsealing.
    """
    if live.hand:
        if live.deck_is_lost:
            live.call_off(by="app")
        if not play_on(live, timing_out=True):
            return True
        if live.busted or live.tournament.finished_at:
            return False
        live.settle()
    live.table.wake_at = None
    if not live.table.size:
        return True
    if until := _rebuy_awaited(live):
        live.changed |= live.table.hold != Hold.REBUY
        live.table.hold, live.table.wake_at = Hold.REBUY, until
        return True
    waits = False
    if any_move_due(live.tournament):
        # This table has not been saved yet, so the database still shows it in a hand.
        tables = between_hands.with_hand_over(seating.open_tables(live.room), live.table.number)
        due = rooms.proposals(live.tournament.flight, tables)
        if between_hands.move_to_make(live.table.number, tables, due):
            return False
        waits = between_hands.must_wait(live.table.number, tables, due)
    if hold := _reason_to_hold(live, waits):
        live.changed |= hold != live.table.hold
        live.table.hold = hold
        return True
    willing = [
        seat
        for seat, occupant in live.occupants.items()
        if occupant.straddles and not occupant.sitting_out
    ]
    live.deal(conditions_at(live.tournament, live.now), willing)
    play_on(live)
    return True


def _all_in_waits(live: TournamentTable) -> bool:
    """Whether an all-in must wait for the betting at other tables, in hand-for-hand (RP-8).

    Otherwise the players who are still betting would know who is out.
    """
    running_out = not live.state.result and autopilot.awaited(live.state) is None
    waits = bool(running_out and live.tournament.flight.synced_hand and _others_are_betting(live))
    live.changed |= waits != bool(live.table.hold)
    live.table.hold = Hold.HAND_FOR_HAND if waits else ""
    return waits


def _others_are_betting(live: TournamentTable) -> bool:
    for table in live.room.tables.exclude(hand=None).exclude(pk=live.table.pk):
        other = read(live.tournament, table.number)
        if other.hand and not other.deck_is_lost and other.hand.turn:
            return True
    return False


def _follows_an_outage(live: TournamentTable) -> bool:
    return bool(live.table.wake_at and live.now - live.table.wake_at > OUTAGE)


def _rebuy_awaited(live: TournamentTable) -> datetime | None:
    """When the last offer of a rebuy to a player from this table runs out, if there is one."""
    if live.tournament.max_rebuys == 0 or not live.tournament.flight.windows_at(live.now).rebuys:
        return None
    offered = live.tournament.field.out().filter(offered_until__gt=live.now)
    from_here = offered.filter(stint__occupant__moved_from_table=live.table.number)
    until: datetime | None = from_here.aggregate(at=Max("offered_until"))["at"]
    return until


def _reason_to_hold(live: TournamentTable, for_moves: bool) -> Hold | None:
    if hold := live.hold:
        return hold
    if for_moves:
        return Hold.MOVES
    if len(live.occupants) < 2:
        return Hold.PLAYERS
    # A table where everyone sits out is still blinded off, unless the whole room is sitting out.
    playing = live.room.occupants.filter(table__isnull=False, sitting_out=False)
    if all(occupant.sitting_out for occupant in live.occupants.values()) and not playing.exists():
        return Hold.EVERYONE_AWAY
    return None
