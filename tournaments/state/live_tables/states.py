"""Building a table's state.

It is made from the hand's public view, so it reveals no hidden card.
"""

from datetime import datetime, timedelta
from typing import Any

from engine.translation import phrase
from engine.visibility import public_view
from tables import time_and_random
from tables.hand_snapshots import hand_snapshot
from tables.models import Table
from tables.rules import autopilot
from tournaments.state.live_tables.conditions import Hold, stakes_at
from tournaments.state.live_tables.schemas import Sitting, TableState
from tournaments.state.live_tables.table import TournamentTable
from tournaments.state.snapshots import milliseconds


def table_state(live: TournamentTable) -> TableState:
    table, hand, mode = live.table, live.hand, live.table.mode
    timed = mode is Table.Mode.DEALT and not table.held and waits_for_a_person(live)
    began = table.waiting_since if timed and not table.unheard else None
    # `wake_at` is not the deadline, because it is brought forward whenever the table needs
    # attention.
    deadline = began and began + autopilot.wait(
        live.state, seated_players(live), time_and_random.current().pace
    )
    bank = began and deadline and min(began + timedelta(seconds=live.room.turn_seconds), deadline)
    last, rulings = live.last_deal, [words for _place, words in live.notes(live.names)]
    stakes = hand.setup.stakes if hand else None
    return TableState(
        slug=live.tournament.address,
        table=table.number,
        version=table.version,
        epoch=live.tournament.epoch,
        server_time_ms=milliseconds(live.now),
        mode=mode,
        **delay_of(table, live.now),
        size=table.size,
        seats=[
            Sitting(
                seat=seat,
                entry_id=entry.pk,
                name=entry.label,
                bot=entry.bot,
                stack=entry.occupant.stack if mode == "untracked" else entry.occupant.chips,
                sitting_out=mode is Table.Mode.DEALT and entry.occupant.sitting_out,
            )
            for seat, entry in live.entries.items()
        ],
        button=table.button or (last.positions.button if last else None),
        big_blind=(stakes or live.next_stakes(stakes_at(live.tournament, live.now))).big_blind,
        stakes=stakes,
        hand_number=table.hands_dealt,
        action_number=len(live.rows),
        hand=hand_snapshot(public_view(hand), live.names) if hand else None,
        turn_began_ms=milliseconds(began) if began else None,
        bank_begins_ms=milliseconds(bank) if bank else None,
        deadline_ms=milliseconds(deadline) if deadline else None,
        held=table.held,
        unheard=timed and table.unheard,
        rulings=rulings,
        just_ruled=bool(rulings) and len(live.rows) - 1 in live.rulings,
        notice="" if hand and not (table.hold and live.room.dealt) else notice(table),
    )


def delay_of(table: Table, now: datetime) -> dict[str, Any]:
    """Return the `TableState` fields that describe the table's delay."""
    until = table.visible_at(now)
    waits = until > now + timedelta(seconds=table.delay_seconds)
    return {
        "delay_seconds": table.delay_seconds,
        "delayed_until_ms": milliseconds(until) if waits else None,
    }


def notice(table: Table) -> str:
    """Return the message that explains why the table has no hand."""
    if not table.size:
        return phrase("This table has broken")
    if table.mode is Table.Mode.UNTRACKED:
        return phrase("Hands are not dealt or scored in the app at this table")
    if table.mode is Table.Mode.SCORED:
        return phrase("Between hands")
    return phrase(Hold(table.hold).label) if table.hold else phrase("Shuffling")


def waits_for_a_person(live: TournamentTable) -> bool:
    return bool(live.hand and autopilot.waits_for_a_person(live.hand, seated_players(live)))


def seated_players(live: TournamentTable) -> dict[int, autopilot.SeatedPlayer]:
    """Return the players dealt in, by seat.

    One who changed devices since the deal counts as away.
    """
    room, players = live.room, {}
    for seat, player in live.dealt_in.items():
        occupant, bot = live.occupants[seat], live.entries[seat].bot
        bank = timedelta(milliseconds=max(0, room.time_bank_seconds * 1000 - occupant.bank_used_ms))
        players[seat] = autopilot.SeatedPlayer(
            bot=bot,
            away=occupant.sitting_out or occupant.device != player.device,
            runs_it_twice=bot or occupant.runs_it_twice,
            thinking_time=timedelta(seconds=room.turn_seconds) + bank,
            checks_or_folds_on=player.checks_or_folds_on,
        )
    return players
