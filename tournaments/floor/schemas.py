"""The floor's work as the API sends it."""

from dataclasses import asdict
from datetime import datetime
from typing import Any

from pydantic import BaseModel, Field

from common.schemas import from_row
from tournaments.floor.advice import AdviceOut
from tournaments.floor.board import Board, SyncedTable
from tournaments.models import Call, Penalty, Ruling


class CallOut(BaseModel):
    id: int
    table: int
    about: Call.Reason
    entry_id: int | None = Field(description="The player who called, or whose penalty is over")
    made_at: datetime
    claimed_by: str | None
    for_director: bool
    note: str


class Serving(BaseModel):
    hands_left: int | None
    ends_at: datetime | None = Field(description="For time, while there is play")
    ms_left: int | None = Field(description="For time, while play is stopped")


class PenaltyOut(Serving):
    id: int
    tournament: str = Field(description="Its slug")
    entry_id: int
    kind: Penalty.Kind
    amount: int
    offence: str
    by: str
    at: datetime
    ended_at: datetime | None
    ruling_id: int | None


class RulingOut(BaseModel):
    id: int
    tournament: str = Field(description="Its slug")
    by: str
    at: datetime
    table: int | None
    hand: int | None
    entry_ids: list[int]
    question: str
    title: str
    facts: dict[str, Any]
    note: str
    advice: AdviceOut | None
    decision: str
    overridden: bool
    reason: str
    remedy: dict[str, Any] | None
    overrules_id: int | None
    overruled_by_id: int | None


class CountdownOut(BaseModel):
    table: int
    seat: int | None
    count_at: datetime = Field(description="When the last five seconds begin")
    ends_at: datetime


class BustOut(BaseModel):
    entry_id: int
    table: int
    place: int
    prize_minor: int | None
    tied: bool


class HandForHandOut(BaseModel):
    hand: int
    playing: bool = Field(description="Else it is over, and a break or a pause holds up the next")
    all_tie: bool
    tables: list[SyncedTable]
    busts: list[BustOut]


class BoardOut(BaseModel):
    calls: list[CallOut]
    countdowns: list[CountdownOut]
    held: list[int]
    unheard: list[int] = Field(default=[], description="Dealt tables whose players are cut off")
    penalties: list[PenaltyOut]
    hand_for_hand: HandForHandOut | None
    offers_hand_for_hand: bool


def board_out(board: Board) -> BoardOut:
    shown = BoardOut(
        calls=[
            from_row(CallOut, call, about=call.reason, claimed_by=call.claimer or None)
            for call in board.calls
        ],
        countdowns=[
            from_row(CountdownOut, countdown, table=table) for table, countdown in board.countdowns
        ],
        held=board.held,
        unheard=board.unheard,
        penalties=list(map(penalty_out, board.penalties)),
        hand_for_hand=_hand_for_hand(board),
        offers_hand_for_hand=board.offers_hand_for_hand,
    )
    if board.table:  # a dealer is not told what the floor has written
        shown.calls = [call.model_copy(update={"note": ""}) for call in shown.calls]
        shown.penalties = [
            penalty.model_copy(update={"offence": ""}) for penalty in shown.penalties
        ]
    return shown


def penalty_out(penalty: Penalty) -> PenaltyOut:
    event = penalty.event
    return from_row(
        PenaltyOut,
        penalty,
        tournament=penalty.tournament.slug,
        by=event.actor_name,
        at=event.at,
        offence=event.reason,
    )


def ruling_out(ruling: Ruling) -> RulingOut:
    later = getattr(ruling, "overruled_by", None)
    return from_row(
        RulingOut,
        ruling,
        tournament=ruling.tournament.slug,
        by=ruling.event.actor_name,
        at=ruling.event.at,
        reason=ruling.event.reason,
        entry_ids=[entry.pk for entry in ruling.entries.all()],
        overruled_by_id=later and later.pk,
    )


def _hand_for_hand(board: Board) -> HandForHandOut | None:
    if board.synced is None:
        return None
    busts = [
        BustOut(entry_id=bust.entry.pk, table=bust.table, **asdict(bust.finish))
        for bust in board.busts
    ]
    return from_row(
        HandForHandOut, board.synced, hand=board.synced.number, tables=board.grid, busts=busts
    )
