"""The steps that every command shares: role, lock, idempotency, log, version and publishing."""

from collections.abc import Callable
from functools import partial, update_wrapper
from typing import Any, Concatenate, Generic, ParamSpec

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.actors import SYSTEM
from accounts.callers import Caller
from accounts.models import Role
from engine.refusal import Refused
from live.publish import Frame, publish
from tables import world
from tournaments import database, rooms, snapshots, standings, wakeups
from tournaments.commands import (
    books,
    call_moves,
    expected,
    holdings,
    knockouts,
    phases,
    prizes,
    stacks,
    ticket_checks,
    timekeeping,
)
from tournaments.commands.facts import Fact, fact_of
from tournaments.commands.run import Run
from tournaments.commands.words import describe
from tournaments.delayed import Delayed
from tournaments.home import reporting
from tournaments.live_tables import broadcast, delays
from tournaments.models import Event, Stint

LISTED_BY = ("setting:", "flight:", "phase")  # the lobby
COUNTERS = ("last_sequence", "last_receipt", "money_moved", "chips_moved")  # `record` keeps them

Arguments = ParamSpec("Arguments")
Answer = dict[str, Any]
# Work returns what it did, or the event if it had to record that itself.
Work = Callable[Concatenate[Run, Arguments], Fact | Event]


class Command(Generic[Arguments]):
    """Called with a caller and a tournament's slug in place of the work's `run`."""

    def __init__(self, work: Work[Arguments], roles: tuple[Role, ...], after_finish: bool) -> None:
        self.work, self.roles, self.after_finish = work, roles, after_finish
        update_wrapper(self, work)

    def __call__(
        self, caller: Caller, slug: str, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        def perform() -> Answer:
            run = self._begin(caller, slug)
            try:
                event = self.within(run, *args, **kwargs)
                expected.check(run, caller.expected_minor)
                return conclude(run, event)
            finally:
                run.progress.end()

        caller.actor.require(*self.roles, scope=slug)
        with database.refusing_when_busy():
            return caller.once(perform)

    def rehearse(
        self, caller: Caller, slug: str, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        """The answer that the command would give, with nothing kept and nothing published."""
        with database.refusing_when_busy(), transaction.atomic():
            answer = self(Caller(caller.actor), slug, *args, **kwargs)
            transaction.set_rollback(True)
        return answer

    def within(self, run: Run, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Event:
        """As one step of another command."""
        done = self.work(run, *args, **kwargs)
        return run.record(done) if isinstance(done, Fact) else done

    def _begin(self, caller: Caller, slug: str) -> Run:
        run = Run(database.lock(slug), caller)
        timekeeping.catch_up(run)  # so that registration closes on time with no worker running
        if run.tournament.finished_at and not self.after_finish:
            raise Refused(_("This tournament has finished. Undo what ended it to play on."))
        return run


def command(
    *roles: Role, after_finish: bool = False
) -> Callable[[Work[Arguments]], Command[Arguments]]:
    return lambda work: Command(work, roles, after_finish)


def conclude(run: Run, event: Event) -> Answer:
    _follow_through(run, event)
    state = _commit(run)
    # Level changes that were merely overdue are not this command's doing.
    own = [each for each in run.events if each.role or each.caused_by_id]
    said = dict(zip(own, describe(run.tournament, own), strict=True))
    message = said.pop(event, "")
    extras = {"event_id": event.pk, "message": message, "also": list(said.values())}
    return state | extras | fact_of(event).answer(run)


def keep_time(slug: str) -> bool:
    """The worker's frame: log whatever is overdue. Says whether anything changed."""
    return unasked(slug, lambda run: None)


def unasked(slug: str, work: Callable[[Run], None], caller: Caller | None = None) -> bool:
    """The frame for what play itself brings about. The work records its own events, if any."""
    with database.refusing_when_busy(), transaction.atomic():
        run = Run(database.lock(slug), caller or Caller(SYSTEM))
        timekeeping.catch_up(run)
        overdue = len(run.events)
        work(run)
        if run.events[overdue:]:
            _follow_through(run, run.events[-1])
        if changed := bool(run.events or run.tables or run.touched or run.clock_changed):
            _commit(run)
    return changed


def _follow_through(run: Run, event: Event) -> None:
    phases.check(run)
    _check_field(run)
    stacks.follow_the_ledger(run)
    knockouts.check_none_escapes(run)
    knockouts.follow_corrections(run, event)
    prizes.keep_true(run, event)
    timekeeping.settle(run, event)
    ticket_checks.keep_true(run, event)
    books.check(run)
    reporting.clear_answered(run)
    _forget_lapsed_proposals(run)


def _check_field(run: Run) -> None:
    """Limits that entries, reinstatements and undos could each break in their own way."""
    own = standings.Standings(run.tournament, run.now).field
    if own.entries and not own.left:
        raise Refused(_("That would leave nobody in the tournament."))
    if run.room.seats_per_table == 2 and own.left > 2:
        raise Refused(_("Two seats a table is for one heads-up match, so only two can be in."))


def _forget_lapsed_proposals(run: Run) -> None:
    if run.room.put_off or run.room.claims:
        put_off, claims = rooms.still_standing(run.flight, run.now)
        run.save_room(put_off=put_off, claims=claims)


def _commit(run: Run) -> dict[str, Any]:
    holdings.settle(run)  # here, since the clock alone can finish a tournament
    call_moves.follow_seats(run)
    tournament = run.tournament
    delays.pass_on(tournament, run.now)
    counters = {name: getattr(tournament, name) for name in COUNTERS}
    run.save_tournament(version=tournament.version + 1, **counters)
    run.progress.step(_("Telling the screens"))
    state = _publish(run)
    if tournament.version == 1 or any(thing.startswith(LISTED_BY) for thing in run.touched):
        world.after_commit(_tell_the_lobby)  # its cards follow the rest themselves
    if run.clock_changed:
        world.after_commit(lambda: wakeups.schedule(run.flight))
    broadcast.announce(tournament, run.tables, run.now)
    if run.room.dealt:
        world.after_commit(lambda: wakeups.wake_idle_tables(run.flight))
    return state


def _publish(run: Run) -> dict[str, Any]:
    """To every flight, since they share a pool and their players. Gives this flight's state."""
    now, notes, states = standings.Standings(run.tournament, run.now), _notes(run), {}
    for flight in sorted(run.tournament.all_flights, key=lambda each: each != run.flight):
        seen = now.in_flight(flight)
        states[flight] = snapshots.snapshot(seen)
        # A phone that follows another flight must ask which of its player's entries to show.
        own = notes if flight == run.flight else {n: {"refetch": True} for n in notes}
        frame = Frame.of(states[flight])
        world.after_commit(partial(publish, snapshots.topic(seen.tournament), frame, own))
    return states[run.flight]


def _tell_the_lobby() -> None:
    publish(snapshots.LOBBY_TOPIC, snapshots.lobby_frame(), {})


def _notes(run: Run) -> dict[str, Any]:
    """For each player's phone, by player number: the new seat, and whether more has changed."""
    ids: dict[str, set[int]] = {kind: set() for kind in ("entry", "chips", "count", "occupant")}
    for thing in run.touched:
        kind, _colon, number = thing.partition(":")
        if kind in ids:
            ids[kind].add(int(number))
    changed, moved = ids["entry"] | ids["chips"] | ids["count"], ids["occupant"]
    if not (changed or moved):
        return {}
    entries = run.tournament.entries.current_last()
    if len(changed) + len(moved) < 1000:
        # Asked apart: with a subquery and an OR, PostgreSQL reads the whole field.
        sitting = Stint.objects.filter(occupant__in=moved).values_list("entry", flat=True)
        entries = entries.filter(pk__in=changed.union(sitting))
    rows = entries.values_list("pk", "number", "stint__occupant", *snapshots.SEAT_COLUMNS)
    notes = {
        str(number): snapshots.note_of(run.room, *seat) | {"refetch": pk in changed}
        for pk, number, occupant, *seat in rows
        if pk in changed or occupant in moved
    }
    delayed = snapshots.delayed_notes(Delayed.at(run.tournament, run.now))
    return notes | delayed if notes.keys() & delayed.keys() else notes
