"""Running a dealt table. `advance` does whatever is due, so any wake-up may be lost or repeated."""

from datetime import datetime, timedelta

from django.db.models import Max

from tables import seating, time_and_random
from tables.models import Occupant
from tables.rules import autopilot, between_hands
from tournaments.log import runner
from tournaments.models import Tournament
from tournaments.play import hearing
from tournaments.play.commands import hands
from tournaments.rules.clock import MILLISECOND, went_back
from tournaments.state import rooms
from tournaments.state.live_tables.broadcast import at_table
from tournaments.state.live_tables.conditions import Hold, any_move_due, conditions_at
from tournaments.state.live_tables.states import seated_players, waits_for_a_person
from tournaments.state.live_tables.table import TournamentTable, read
from tournaments.state.lookups import find

# Twice the sweep's period. A wake-up later than this means that the server was away.
OUTAGE = timedelta(seconds=10)
LOOK_AGAIN = timedelta(seconds=2)  # at other tables, for an all-in that waits


def advance(tournament: Tournament, number: int, after_an_outage: bool = False) -> Tournament:
    """Returns the tournament, read afresh if this has changed it."""
    with at_table(tournament, number) as live:
        late = after_an_outage or _was_away(live)
        if (late and waits_for_a_person(live)) or went_back(live.table.waiting_since, live.now):
            live.restart_the_wait()
        done = _carry_on(live)
        hand = live.table.hands_dealt
    if done:
        return tournament
    runner.run_as_system(
        tournament.address, lambda run: hands.settle_dealt_table(run, number, hand)
    )
    return advance(find(tournament.address), number)


def play_on(live: TournamentTable, timing_out: bool = False) -> bool:
    """Make the hand's overdue moves. Says whether it is over, and has been on show long enough."""
    table, now, real = live.table, live.now, time_and_random.current()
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
        on_a_person = autopilot.waits_for_a_person(hand, seated)
        heard = on_a_person and (timing_out or table.unheard) and hearing.listen(live)
        table.wake_at = table.waiting_since + autopilot.wait(hand, seated, real.pace)
        if on_a_person and table.unheard:
            table.wake_at = None  # the sweep listens for them
            return False
        if table.wake_at > now or (on_a_person and not timing_out):
            return False
        if on_a_person and not heard:
            table.wake_at = now + hearing.LISTEN_AGAIN
            return False
        if hand.result:
            return True
        seat = autopilot.awaited(hand)
        action = autopilot.next_action(hand, seated, real.rng)
        if on_a_person and hand.turn:
            charge_time_bank(live, live.occupants[hand.turn], sitting_out=True)
            seated = seated_players(live)
        live.act(action, by="bot" if seat and seated[seat].bot else "app")


def _all_in_waits(live: TournamentTable) -> bool:
    """In hand-for-hand, or those who are still betting elsewhere would know who is out (RP-8)."""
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


def charge_time_bank(live: TournamentTable, who: Occupant, sitting_out: bool = False) -> None:
    assert live.table.waiting_since is not None
    room, taken = live.room, (live.now - live.table.waiting_since) // MILLISECOND
    if (_was_away(live) or live.table.unheard) and not sitting_out:
        return
    if (over := taken - room.turn_seconds * 1000) > 0 or sitting_out:
        who.bank_used_ms = min(who.bank_used_ms + max(0, over), room.time_bank_seconds * 1000)
        who.sitting_out = sitting_out
        who.save(update_fields=["bank_used_ms", "sitting_out"])


def _was_away(live: TournamentTable) -> bool:
    return bool(live.table.wake_at and live.now - live.table.wake_at > OUTAGE)


def _carry_on(live: TournamentTable) -> bool:
    """False if it has stopped for what needs the tournament's lock: a bust, a move or unsealing."""
    if live.hand:
        if live.deck_is_lost:
            live.call_off(by="app")
        if not play_on(live, timing_out=True):
            return True
        if live.busted or live.tournament.finished_at:
            return False
        live.pay()
    live.table.wake_at = None
    if not live.table.size:
        return True
    if until := _rebuy_awaited(live):
        live.changed |= live.table.hold != Hold.REBUY
        live.table.hold, live.table.wake_at = Hold.REBUY, until
        return True
    waits = False
    if any_move_due(live.tournament):
        # The database has yet to hear that this table's hand is settled.
        tables = between_hands.with_hand_over(seating.open_tables(live.room), live.table.number)
        due = rooms.proposals(live.tournament.flight, tables)
        if between_hands.move_to_make(live.table.number, tables, due):
            return False
        waits = between_hands.must_wait(live.table.number, tables, due)
    if hold := _hold(live, waits):
        live.changed |= hold != live.table.hold
        live.table.hold = hold
        return True
    willing = [
        seat for seat, who in live.occupants.items() if who.straddles and not who.sitting_out
    ]
    live.deal(conditions_at(live.tournament, live.now), willing)
    play_on(live)
    return True


def _rebuy_awaited(live: TournamentTable) -> datetime | None:
    if live.tournament.max_rebuys == 0 or not live.tournament.flight.windows_at(live.now).rebuys:
        return None
    offered = live.tournament.field.out().filter(offered_until__gt=live.now)
    from_here = offered.filter(stint__occupant__moved_from_table=live.table.number)
    until: datetime | None = from_here.aggregate(at=Max("offered_until"))["at"]
    return until


def _hold(live: TournamentTable, for_moves: bool) -> Hold | None:
    if hold := live.hold:
        return hold
    if for_moves:
        return Hold.MOVES
    if len(live.occupants) < 2:
        return Hold.PLAYERS
    # A table of absentees is blinded off like any other, for as long as anybody is playing.
    playing = live.room.occupants.filter(table__isnull=False, sitting_out=False)
    if all(who.sitting_out for who in live.occupants.values()) and not playing.exists():
        return Hold.EVERYONE_AWAY
    return None
