"""A table as the API and its socket send it. Made from the public view, it has no secret."""

from datetime import datetime, timedelta
from typing import Any

from django.utils.translation import gettext as _
from pydantic import BaseModel, Field

from engine.stakes import Stakes
from engine.visibility import public_view
from tables import world
from tables.frames import HandFrame, hand_frame
from tables.models import Table
from tables.rules import autopilot
from tournaments.live_tables.conditions import Hold, stakes_at
from tournaments.live_tables.table import TournamentTable
from tournaments.snapshots import milliseconds


class Sitting(BaseModel):
    seat: int
    entry_id: int
    name: str
    bot: bool
    stack: int | None = Field(description="Before the hand in play; null if it is not known")
    sitting_out: bool


class TableState(BaseModel):
    slug: str
    table: int
    version: int = Field(description="The table's own")
    epoch: str
    server_time_ms: int = Field(description="When it was so, which for a delayed table is past")
    mode: Table.Mode
    delay_seconds: int
    delayed_until_ms: int | None = Field(
        default=None, description="It has taken a player from a delayed table, and waits for that"
    )
    size: int = Field(description="0 once the table has broken")
    seats: list[Sitting]
    button: int | None
    big_blind: int = Field(description="Of the hand in play, or else the next")
    stakes: Stakes | None = Field(default=None, description="Of the hand in play")
    hand_number: int = Field(description="Of the hand in play, or else the last one")
    action_number: int = Field(description="The number that the next action must name")
    hand: HandFrame | None
    turn_began_ms: int | None = Field(description="While a player is being timed")
    bank_begins_ms: int | None
    deadline_ms: int | None
    held: bool = Field(default=False, description="By the floor. Nobody can act meanwhile")
    unheard: bool = Field(default=False, description="No player can be heard, so none is timed")
    rulings: list[str] = Field(default=[], description="What the floor has done to this hand")
    just_ruled: bool = Field(default=False, description="Nothing has happened since the last")
    notice: str = Field(description="Why there is no hand")


def table_state(live: TournamentTable) -> TableState:
    table, hand, mode = live.table, live.hand, live.table.mode
    timed = mode is Table.Mode.DEALT and not table.held and waits_for_a_person(live)
    began = table.waiting_since if timed and not table.unheard else None
    # Not `wake_at`, which is brought forward whenever the table must be looked at.
    deadline = began and began + autopilot.wait(
        live.state, seated_players(live), world.current().pace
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
        hand=hand_frame(public_view(hand), live.names) if hand else None,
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
    until = table.visible_at(now)
    waits = until > now + timedelta(seconds=table.delay_seconds)
    return {
        "delay_seconds": table.delay_seconds,
        "delayed_until_ms": milliseconds(until) if waits else None,
    }


def notice(table: Table) -> str:
    if not table.size:
        return _("This table has broken")
    if table.mode is Table.Mode.UNTRACKED:
        return _("Hands are not tracked at this table")
    if table.mode is Table.Mode.SCORED:
        return _("Between hands")
    return str(Hold(table.hold).label) if table.hold else _("Shuffling")


def waits_for_a_person(live: TournamentTable) -> bool:
    return bool(live.hand and autopilot.waits_for_a_person(live.hand, seated_players(live)))


def seated_players(live: TournamentTable) -> dict[int, autopilot.SeatedPlayer]:
    """Those dealt in, by seat. A seat that has changed devices since the deal is away."""
    room, found = live.room, {}
    for seat, player in live.dealt_in.items():
        who, bot = live.occupants[seat], live.entries[seat].bot
        bank = timedelta(milliseconds=max(0, room.time_bank_seconds * 1000 - who.bank_used_ms))
        found[seat] = autopilot.SeatedPlayer(
            bot=bot,
            away=who.sitting_out or who.device != player.device,
            runs_it_twice=bot or who.runs_it_twice,
            thinking_time=timedelta(seconds=room.turn_seconds) + bank,
            checks_or_folds_on=player.checks_or_folds_on,
        )
    return found
