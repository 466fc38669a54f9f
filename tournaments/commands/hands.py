"""The part of settling a hand that needs the tournament: its busts, and the moves that follow."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import groupby

from engine.refusal import Refused
from engine.state import Bust
from tables import seating, world
from tables.rules import between_hands
from tables.rules.balance import Proposal
from tournaments import rooms, wakeups
from tournaments.cage import mystery
from tournaments.commands import bounties, busts, offers, proposals
from tournaments.commands.run import Run
from tournaments.live_tables.table import TournamentTable, lock
from tournaments.models import Entry
from tournaments.standings import Standings


def settle_dealt_table(run: Run, number: int, hand: int) -> None:
    """Does nothing that has been done already."""
    live = lock(run.tournament, number)
    if live.hand and live.record.number == hand:
        out = [live.entries[seat].pk for seat in live.busted]
        _settle(run, live)
        if offers.make(run, out):
            return  # no seat is filled while its player may come back
        for entry in mystery.to_draw(Standings(run.tournament, run.now)):
            with suppress(Refused):  # its pool may not be final yet
                bounties.draw_envelope.within(run, entry.pk)
    elif live.hand:
        return
    while due := _move_to_make(run, number):
        if due.redraw:  # no table may deal from now on, and one may just have done so
            seating.lock_tables(run.room, [table.number for table in seating.open_tables(run.room)])
            if _move_to_make(run, number) != due:
                return
        proposals.apply_proposal.within(run, due.id)


def _move_to_make(run: Run, number: int) -> Proposal | None:
    tables = seating.open_tables(run.room)
    return between_hands.move_to_make(number, tables, rooms.proposals(run.flight, tables))


def settle_scored_table(run: Run, number: int, hand: int, action: int) -> None:
    live = lock(run.tournament, number)
    if awaits_confirming(live, hand, action):
        _settle(run, live)


def awaits_confirming(live: TournamentTable, hand: int, action: int) -> bool:
    """False if this hand is settled. Refuses if it is no longer as the dealer saw it."""
    if hand <= live.table.hands_dealt - bool(live.hand):
        return False
    live.check_moment(hand, action)
    return True


def _settle(run: Run, live: TournamentTable) -> None:
    result, record, busted = live.state.result, live.record, live.busted
    live.pay()
    live.save()
    run.tables.add(live.table.number)
    if live.news_for_the_floor:
        world.after_commit(lambda: wakeups.tell_the_floor(run.flight))
    out = [bust for bust in result.busts if bust.seat in busted] if result else []
    record_busts(run, out, live.entries, record.number)


def record_busts(
    run: Run, out: Sequence[Bust], entries: Mapping[int, Entry], hand: int, late: bool = False
) -> None:
    """`entries` are by seat."""
    for _stack, group in groupby(out, key=lambda bust: bust.stack):
        tied = list(group)
        fact = busts.bust_players.work(
            run,
            [entries[bust.seat].pk for bust in tied],
            tied=True,
            by_pot={entries[b.seat].pk: [entries[seat].pk for seat in b.by] for b in tied},
        )
        assert isinstance(fact, busts.PlayersBusted)
        run.record(fact.model_copy(update={"hand": hand, "dealt": run.room.dealt, "late": late}))
