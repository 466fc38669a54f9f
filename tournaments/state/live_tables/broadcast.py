"""Saving a table and telling those who watch it: at once, or when its delay has run."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import Min, Q

from common import bulk, transactions
from live.publish import Frame, publish
from tables import seating, time_and_random
from tables.models import DelayedFrame, DelayedSeat, Occupant, Table
from tournaments.models import Tournament
from tournaments.rules.clock import SKEW
from tournaments.state import wakeups
from tournaments.state.live_tables.states import delay_of, table_state
from tournaments.state.live_tables.table import TournamentTable, lock, remember


def topic(table: Table) -> str:
    return f"table.{table.pk}"


def staff_topic(table: Table) -> str:
    """Never delayed, and so it carries only a version. Staff then ask for the rest."""
    return f"table.{table.pk}.staff"


def staff_frame(tournament: Tournament, table: Table) -> Frame:
    return Frame.of({"version": table.version, "epoch": tournament.epoch})


@contextmanager
def at_table(tournament: Tournament, number: int) -> Iterator[TournamentTable]:
    """What a command is to a tournament: one transaction, holding this table alone."""
    with transactions.refusing_when_busy(), transaction.atomic():
        live = lock(tournament, number)
        was_to_wake = live.table.wake_at
        yield live
        if live.changed or live.table.wake_at != was_to_wake:
            conclude(live)
            transaction.on_commit(lambda: remember(live))


def announce(tournament: Tournament, numbers: Collection[int], now: datetime) -> None:
    """For tables whose seats or stacks a command has changed."""
    room = tournament.flight.room
    if not room.dealt and numbers:
        watched = room.tables.filter(
            Q(scored=True) | Q(delay_seconds__gt=0) | Q(delayed_until__gt=now)
        )
        numbers = set(watched.values_list("number", flat=True)).intersection(numbers)
    for table in seating.lock_tables(room, numbers).values() if numbers else ():
        live = TournamentTable(tournament, table, now)
        live.changed = True
        conclude(live)


def conclude(live: TournamentTable) -> None:
    table = live.table
    live.keep_in_step()
    if table.delayed_until and table.delayed_until <= live.now:
        release(live)  # or an older count could follow one that is published now
        table.delayed_until = None
    if live.news_for_the_floor:
        time_and_random.after_commit(lambda: wakeups.tell_the_floor(live.tournament.flight))
    table.version += live.changed
    if live.changed and table.visible_at(live.now) > live.now:
        _hold_back(live)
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


def state_now(live: TournamentTable) -> dict[str, Any]:
    return table_state(live).model_dump(mode="json")


def public_state(tournament: Tournament, table: Table) -> dict[str, Any]:
    """Compares times itself, so that the delay holds and ends whether or not a worker runs."""
    now = time_and_random.now()
    is_behind = table.visible_at(now) > now
    if is_behind and (table.scored or table.frames.filter(visible_at__gt=now).exists()):
        # The oldest has always been shown, even if the server's time has since gone back.
        shown = table.frames.filter(visible_at__lte=now).order_by("id").last()
        return _as_shown(shown or table.frames.earliest("id"), table, now)
    return state_now(TournamentTable(tournament, table, now))


def _as_shown(frame: DelayedFrame, table: Table, now: datetime) -> dict[str, Any]:
    """The delay itself is no secret, so it is told as it is now."""
    return {**frame.state, **delay_of(table, now)}


def start_the_delay(live: TournamentTable, without: Collection[int] = ()) -> None:
    """Leave the public looking at the table as it is, unless they are still catching up.

    `without` are the numbers of players who have just come, and are not to be seen yet.
    """
    if not live.table.frames.filter(visible_at__gt=live.now).exists():
        release(live)
        live.table.frames.all().delete()
        state = state_now(live)
        state["seats"] = [
            s for s in state["seats"] if live.entries[s["seat"]].number not in without
        ]
        live.table.frames.create(state=state, made_at=live.now, visible_at=live.now)
        time_and_random.after_commit(lambda: publish(topic(live.table), Frame.of(state), {}))


def release(live: TournamentTable) -> None:
    """Publish the frames, chip counts and changes of seat whose time has come."""
    table = live.table
    # After the server's time has gone back, each waits its whole delay again: none is early.
    ahead = table.frames.filter(made_at__gt=live.now + SKEW)
    if ahead.exists():
        ahead.filter(counts__isnull=True).update(made_at=live.now, visible_at=live.now)
        ahead.update(made_at=live.now, visible_at=table.visible_at(live.now))
        table.wake_at = None  # concluding finds the next
    if table.delayed_seats.filter(visible_at__lte=live.now).delete()[0]:
        live.news_for_the_floor = True  # which raises the version, so that open pages follow
    due = list(table.frames.filter(visible_at__lte=live.now, counts__isnull=False).order_by("id"))
    if not due:
        return
    counts = {pk: (chips, each.made_at) for each in due for pk, chips in each.counts.items()}
    for pk, (chips, at) in counts.items():
        not_counted_since = Q(counted_at=None) | Q(counted_at__lte=at)
        stale = Occupant.objects.filter(not_counted_since, pk=pk).exclude(stack=chips)
        stale.update(stack=chips, counted_at=at)
        DelayedSeat.objects.filter(occupant=pk, made_at__gt=at).update(stack=chips)
    newest = due[-1]
    table.frames.filter(pk__lt=newest.pk).delete()
    table.frames.filter(pk=newest.pk).update(counts=None)
    table.wake_at = None  # concluding finds the next
    frame = Frame.of(_as_shown(newest, table, live.now))
    time_and_random.after_commit(lambda: publish(topic(table), frame, {}))


def _publish(live: TournamentTable) -> None:
    """Outside the lock, since an all-in's equity can take a third of a second."""
    live.published = state = table_state(live)
    publish(topic(live.table), Frame(state.version, state.model_dump_json()), {})


def _hold_back(live: TournamentTable) -> None:
    # A count can go back to its public value while an earlier change is still waiting, so all go.
    counts = {who.pk: who.chips for who in live.occupants.values() if who.chips is not None}
    DelayedFrame.objects.create(
        table=live.table,
        state=state_now(live),
        counts=counts,
        made_at=live.now,
        visible_at=live.table.visible_at(live.now),
    )


def _publish_counts(live: TournamentTable) -> None:
    changed = [who for who in live.occupants.values() if who.chips not in (None, who.stack)]
    for who in changed:
        who.stack, who.counted_at = who.chips, live.now
    bulk.update(Occupant, changed, ["stack", "counted_at"])
