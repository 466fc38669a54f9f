"""Saving a table and publishing its state, either at once or when its delay has passed."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Min, Q

from accounts.languages import for_every_reader
from common import bulk, transactions
from live.publish import Frame, publish
from tables import seating, time_and_random
from tables.models import DelayedFrame, DelayedSeat, Occupant, Table
from tournaments.models import Tournament, Use
from tournaments.rules.clock import SKEW
from tournaments.state import wakeups
from tournaments.state.live_tables.states import delay_of, table_state
from tournaments.state.live_tables.table import TournamentTable, lock, remember


def topic(table: Table) -> str:
    return f"table.{table.pk}"


def staff_topic(table: Table) -> str:
    """This topic is never delayed, so it carries only a version. Staff then fetch the state."""
    return f"table.{table.pk}.staff"


def staff_frame(tournament: Tournament, table: Table) -> Frame:
    return Frame.of({"version": table.version, "epoch": tournament.epoch})


@contextmanager
def at_table(tournament: Tournament, number: int) -> Iterator[TournamentTable]:
    """Lock one table for a transaction, then save and publish it if it changed.

    This does for a poker action what the runner does for a command, without the tournament's lock.
    """
    with transactions.refusing_when_busy(), transaction.atomic():
        live = lock(tournament, number)
        old_wake_at = live.table.wake_at
        yield live
        if live.changed or live.table.wake_at != old_wake_at:
            save_and_publish(live)
            transaction.on_commit(lambda: remember(live))


def publish_tables(tournament: Tournament, numbers: Collection[int], now: datetime) -> None:
    """Save and publish the tables whose seats or stacks a command has changed."""
    room = tournament.flight.room
    if not (room.dealt or tournament.uses(Use.WATCHED_TABLES)):
        return
    if not room.dealt and numbers:
        watched = room.tables.filter(
            Q(scored=True) | Q(delay_seconds__gt=0) | Q(delayed_until__gt=now)
        )
        numbers = set(watched.values_list("number", flat=True)).intersection(numbers)
    for table in seating.lock_tables(room, numbers).values() if numbers else ():
        live = TournamentTable(tournament, table, now)
        live.changed = True
        save_and_publish(live)


def save_and_publish(live: TournamentTable) -> None:
    """Save the table, publish or delay its new state, and schedule its next wake-up."""
    table = live.table
    live.update_hand_for_hand()
    if table.delayed_until and table.delayed_until <= live.now:
        release(live)  # first, or an older delayed count could overwrite the one published now
        table.delayed_until = None
    if live.news_for_the_floor:
        time_and_random.after_commit(lambda: wakeups.tell_the_floor(live.tournament.flight))
    table.version += live.changed
    if live.changed and table.visible_at(live.now) > live.now:
        _store_delayed_frame(live)
    elif live.changed:
        _publish_counts(live)
        live.load()
        time_and_random.after_commit(lambda: _publish(live))
    if not live.room.dealt:
        waiting = table.frames.filter(counts__isnull=False)
        table.wake_at = waiting.aggregate(at=Min("visible_at"))["at"]
        frame = staff_frame(live.tournament, table)
        time_and_random.after_commit(lambda: publish(staff_topic(table), frame, {}))
    live.save()
    time_and_random.after_commit(lambda: wakeups.schedule_table(table))


@for_every_reader()
def state_now(live: TournamentTable) -> dict[str, Any]:
    return table_state(live).model_dump(mode="json")


def public_state(tournament: Tournament, table: Table) -> dict[str, Any]:
    """Return the table's state as the public may see it now.

    This compares the times itself, so a delay starts and ends on time even if no worker is running.
    """
    now = time_and_random.now()
    is_behind = table.visible_at(now) > now
    if is_behind and (table.scored or table.frames.filter(visible_at__gt=now).exists()):
        # The oldest frame has already been shown, even if the server's time has since gone back.
        shown = table.frames.filter(visible_at__lte=now).order_by("id").last()
        return _as_shown(shown or table.frames.earliest("id"), table, now)
    return state_now(TournamentTable(tournament, table, now))


def start_the_delay(live: TournamentTable, without: Collection[int] = ()) -> None:
    """Freeze the public's view of the table as it is now, unless a delay is already running.

    `without` has the numbers of players who have just arrived and must not be seen yet.
    """
    if not live.table.frames.filter(visible_at__gt=live.now).exists():
        release(live)
        live.table.frames.all().delete()
        state = state_now(live)
        state["seats"] = [
            sitting
            for sitting in state["seats"]
            if live.entries[sitting["seat"]].number not in without
        ]
        live.table.frames.create(state=state, made_at=live.now, visible_at=live.now)
        time_and_random.after_commit(lambda: publish(topic(live.table), Frame.of(state), {}))


def release(live: TournamentTable) -> None:
    """Publish the frames, chip counts and changes of seat whose time has come."""
    table = live.table
    # If the server's time was set back, restart each frame's delay, so that none is shown early.
    ahead = table.frames.filter(made_at__gt=live.now + SKEW)
    if ahead.exists():
        ahead.filter(counts__isnull=True).update(made_at=live.now, visible_at=live.now)
        ahead.update(made_at=live.now, visible_at=table.visible_at(live.now))
        table.wake_at = None  # `save_and_publish` sets the next one
    if table.delayed_seats.filter(visible_at__lte=live.now).delete()[0]:
        # This raises the tournament's version, so that open pages refresh.
        live.news_for_the_floor = True
    due = list(table.frames.filter(visible_at__lte=live.now, counts__isnull=False).order_by("id"))
    if not due:
        return
    counts = {
        pk: (chips, delayed.made_at) for delayed in due for pk, chips in delayed.counts.items()
    }
    for pk, (chips, at) in counts.items():
        not_counted_since = Q(counted_at=None) | Q(counted_at__lte=at)
        stale = Occupant.objects.filter(not_counted_since, pk=pk).exclude(stack=chips)
        stale.update(stack=chips, counted_at=at)
        DelayedSeat.objects.filter(occupant=pk, made_at__gt=at).update(stack=chips)
    newest = due[-1]
    table.frames.filter(pk__lt=newest.pk).delete()
    table.frames.filter(pk=newest.pk).update(counts=None)
    table.wake_at = None  # `save_and_publish` sets the next one
    frame = Frame.of(_as_shown(newest, table, live.now))
    time_and_random.after_commit(lambda: publish(topic(table), frame, {}))


def _as_shown(frame: DelayedFrame, table: Table, now: datetime) -> dict[str, Any]:
    """Return a delayed frame's state with the table's current delay, which is no secret."""
    return {**frame.state, **delay_of(table, now)}


@for_every_reader()
def _publish(live: TournamentTable) -> None:
    """Runs after the lock is released, since an all-in's equity can take a third of a second."""
    live.published = state = table_state(live)
    publish(topic(live.table), Frame(state.version, state.model_dump_json()), {})


def _store_delayed_frame(live: TournamentTable) -> None:
    # Store every count: one may be back at its public value while an earlier change still waits.
    counts = {
        occupant.pk: occupant.chips
        for occupant in live.occupants.values()
        if occupant.chips is not None
    }
    DelayedFrame.objects.create(
        table=live.table,
        state=state_now(live),
        counts=counts,
        made_at=live.now,
        visible_at=live.table.visible_at(live.now),
    )


def _publish_counts(live: TournamentTable) -> None:
    changed = [
        occupant
        for occupant in live.occupants.values()
        if occupant.chips not in (None, occupant.stack)
    ]
    for occupant in changed:
        occupant.stack, occupant.counted_at = occupant.chips, live.now
    bulk.update(Occupant, changed, ["stack", "counted_at"])
