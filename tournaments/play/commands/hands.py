"""Settling a hand under the tournament's lock: recording its busts and making the moves due.

Undoing or correcting one of those busts is here too.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any

from django.db.models import Q

from engine.refusal import Refused
from engine.state import Bust
from engine.translation import gettext as _
from tables import decks, seating, time_and_random
from tables.models import Hand
from tables.rules import between_hands
from tables.rules.balance import Proposal
from tournaments import models
from tournaments.busts.commands import bust_records, envelopes, recording
from tournaments.busts.commands.recording import Busts
from tournaments.desk.commands import phone_rebuys
from tournaments.log import stacks
from tournaments.log.body import OneEntry
from tournaments.log.facts import Fact
from tournaments.log.run import Run
from tournaments.log.words import Words
from tournaments.models import Entry, Event
from tournaments.models.busts import BustQuerySet
from tournaments.seating.commands import proposals
from tournaments.seating.commands.proposals import Apply
from tournaments.state import mystery, rooms, wakeups
from tournaments.state.live_tables.table import TournamentTable, lock
from tournaments.state.standings import Standings


class HandReopened(Fact):
    kind = "hand_reopened"
    undoable = False
    table: int
    hand: int

    def sentence(self, words: Words) -> str:
        message = _("Hand {hand} at table {table} is open again, for its dealer to step back in.")
        return message.format(hand=self.hand, table=self.table)


def settle_dealt_table(run: Run, number: int, hand: int) -> None:
    """Settle a dealt hand and make the moves that follow. Calling it twice does no harm."""
    live = lock(run.tournament, number)
    if live.hand and live.record.number == hand:
        out = [live.entries[seat].pk for seat in live.busted]
        _settle(run, live)
        if run.tournament.finished_at:  # a bust at another table may have finished it
            decks.unseal(live.table.hands.all())
        if phone_rebuys.offer_rebuys(run, out):
            return  # no seat is filled while its player may come back
        for entry in mystery.to_draw(Standings(run.tournament, run.now)):
            with suppress(Refused):  # its pool may not be final yet
                envelopes.draw_envelope.as_step(run, OneEntry(entry_id=entry.pk))
    elif live.hand:
        return
    while due := _move_to_make(run, number):
        if due.redraw:  # lock all tables and look again, since one may just have dealt
            seating.lock_tables(run.room, [table.number for table in seating.open_tables(run.room)])
            if _move_to_make(run, number) != due:
                return
        proposals.apply_proposal.as_step(run, Apply(proposal_id=due.id))


def settle_scored_table(run: Run, number: int, hand: int, action: int) -> None:
    live = lock(run.tournament, number)
    if awaits_confirming(live, hand, action):
        _settle(run, live)


def awaits_confirming(live: TournamentTable, hand: int, action: int) -> bool:
    """Whether the hand has yet to be settled. Refuses if it has changed since the dealer saw it."""
    if hand <= live.table.hands_dealt - bool(live.hand):
        return False
    live.check_moment(hand, action)
    return True


def record_busts(
    run: Run,
    out: Sequence[Bust],
    entries: Mapping[int, Entry],
    hand: int,
    late: bool = False,
    **record: Any,
) -> None:
    """Record a hand's busts, tying those who began it with equal stacks. `entries` is by seat."""
    for _stack, group in groupby(out, key=lambda bust: bust.stack):
        tied = list(group)
        fact = recording.bust_players.work(
            run,
            Busts(entry_ids=[entries[bust.seat].pk for bust in tied], tied=True),
            by_pot={entries[b.seat].pk: [entries[seat].pk for seat in b.by] for b in tied},
            hand_number=hand,
            **record,
        )
        assert isinstance(fact, recording.PlayersBusted)
        run.record(fact.model_copy(update={"hand": hand, "dealt": run.room.dealt, "late": late}))


def busts_of(run: Run, record: Hand) -> BustQuerySet:
    """The Bust rows of a hand, including any that were corrected.

    They are found by player, because a bust that was put into a tie may have another table's
    number.
    """
    dealt_in = Q(entry__stints__occupant__in=record.players.values("occupant"))
    return run.flight.busts.filter(dealt_in, hand_number=record.number, at__gte=record.dealt_at)


def first_bust_timing(run: Run, record: Hand) -> dict[str, Any] | None:
    """The order and time of the first bust that was ever recorded for this hand, if any was."""
    values = busts_of(run, record).order_by("id").values("order", "synced_hand", "all_tie", "at")
    return next((dict(row) for row in values[:1]), None)


def backdate_busts(
    run: Run,
    record: Hand,
    out: Sequence[Bust],
    entries: Mapping[int, Entry],
    timing: dict[str, Any],
) -> None:
    """Rank a corrected hand's busts by stack, and put them where the hand was in the bust order."""
    gone = {bust.entry_id: bust for bust in busts_of(run, record).valid()}
    ranked = groupby((b for b in out if entries[b.seat].pk in gone), key=lambda bust: bust.stack)
    groups = [[gone[entries[bust.seat].pk] for bust in tied] for _stack, tied in ranked]
    bust_records.rearrange(run, groups, **timing)


def busts_undone_with(run: Run, event: Event) -> list[models.Bust]:
    """The Bust rows to undo with a scored hand's bust.

    If no hand has been dealt since, the hand can be reopened, so its other busts are included.
    """
    busts = list(run.flight.busts.filter(made_in=event.sequence, recorded_in=event.sequence))
    if not (busts and busts[0].hand_number and busts[0].table):
        return []
    table = lock(run.tournament, busts[0].table).table
    if table.hands_dealt != busts[0].hand_number:
        return busts
    same_hand = run.flight.busts.valid().filter(table=table.number, hand_number=table.hands_dealt)
    return busts + list(same_hand.exclude(recorded_in=event.sequence))


def take_back_pots(run: Run, undone: Sequence[models.Bust], cause: Event) -> None:
    """Reopen the hand for its dealer. If play has gone on, ask for its winners to be recounted."""
    live = lock(run.tournament, undone[0].table or 0)
    record = live.table.hands.get(number=undone[0].hand_number or 0)
    if not live.can_reopen(record):
        stacks.have_winners_recounted(run, undone)
        return
    live.reopen(record)
    live.save()
    run.tables.add(live.table.number)
    run.record(HandReopened(table=live.table.number, hand=record.number), caused_by=cause)


def _move_to_make(run: Run, number: int) -> Proposal | None:
    tables = seating.open_tables(run.room)
    return between_hands.move_to_make(number, tables, rooms.proposals(run.flight, tables))


def _settle(run: Run, live: TournamentTable) -> None:
    result, record, busted = live.state.result, live.record, live.busted
    synced = _synced_hand_of(run, live)
    live.settle()
    live.save()
    run.tables.add(live.table.number)
    if live.news_for_the_floor:
        time_and_random.after_commit(lambda: wakeups.tell_the_floor(run.flight))
    out = [bust for bust in result.busts if bust.seat in busted] if result else []
    timing = first_bust_timing(run, record) if out and not run.room.dealt else None
    record_busts(run, out, live.entries, record.number, **synced)
    if timing:  # the hand was reopened, and others may have gone out since
        backdate_busts(run, record, out, live.entries, timing)


def _synced_hand_of(run: Run, live: TournamentTable) -> dict[str, Any]:
    """A hand that began during hand-for-hand is part of it, even if the floor has ended that."""
    table = live.table
    still_playing = table.synced_hand and not table.synced_over and not run.flight.hand_for_hand
    return {"synced_hand": table.synced_hand} if still_playing else {}
