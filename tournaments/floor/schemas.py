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


def _hand_for_hand(now: Board) -> HandForHandOut | None:
    if now.synced is None:
        return None
    busts = [BustOut(entry_id=b.entry.pk, table=b.table, **asdict(b.finish)) for b in now.busts]
    return from_row(
        HandForHandOut, now.synced, hand=now.synced.number, tables=now.grid, busts=busts
    )


def board(now: Board) -> BoardOut:
    shown = BoardOut(
        calls=[
            from_row(CallOut, each, about=each.reason, claimed_by=each.claimer or None)
            for each in now.calls
        ],
        countdowns=[from_row(CountdownOut, each, table=table) for table, each in now.countdowns],
        held=now.held,
        unheard=now.unheard,
        penalties=list(map(penalty, now.penalties)),
        hand_for_hand=_hand_for_hand(now),
        offers_hand_for_hand=now.offers_hand_for_hand,
    )
    if now.table:  # a dealer is not told what the floor has written
        shown.calls = [each.model_copy(update={"note": ""}) for each in shown.calls]
        shown.penalties = [each.model_copy(update={"offence": ""}) for each in shown.penalties]
    return shown


def penalty(given: Penalty) -> PenaltyOut:
    event = given.event
    return from_row(
        PenaltyOut,
        given,
        tournament=given.tournament.slug,
        by=event.actor_name,
        at=event.at,
        offence=event.reason,
    )


def ruling(made: Ruling) -> RulingOut:
    later = getattr(made, "overruled_by", None)
    return from_row(
        RulingOut,
        made,
        tournament=made.tournament.slug,
        by=made.event.actor_name,
        at=made.event.at,
        reason=made.event.reason,
        entry_ids=[entry.pk for entry in made.entries.all()],
        overruled_by_id=later and later.pk,
    )
