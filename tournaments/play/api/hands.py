"""Routes for settled hands. Each hand shows only the cards that the caller may see."""

from datetime import datetime
from typing import Any, Literal

from django.http import HttpRequest, HttpResponse
from ninja import Query
from pydantic import BaseModel, Field

from accounts.http import Page, Paging
from common.field_types import Id
from common.transactions import reading
from engine.cards import Cards
from tables.replayer import Replayer
from tournaments.log.body import TableNumber
from tournaments.play import histories, player_stats
from tournaments.play.histories import History
from tournaments.play.player_stats import Habits
from tournaments.state.standings import Standings
from tournaments.web.player_routes import player_router, sender_of


class HandsQuery(Paging):
    table: TableNumber | None = None
    entry_id: Id | None = None


class FileQuery(HandsQuery):
    limit: int = Field(default=histories.MOST_A_FILE, ge=0, le=histories.MOST_A_FILE)


class PlayerOut(BaseModel):
    seat: int
    entry_id: int
    name: str
    stack: int = Field(description="At the deal")
    net: int


class HandOut(BaseModel):
    table: int
    number: int
    dealt_at: datetime
    pot: int
    boards: tuple[Cards, ...]
    void: bool
    players: list[PlayerOut]


class WholeHand(HandOut, Replayer):
    pass


class Record(BaseModel):
    stacks: list[int] = Field(description="Before the first hand, and after each")
    habits: Habits | None = Field(description="Null until the player is out")


@player_router.get("/{slug}/hands", response=Page[HandOut])
def list_hands(request: HttpRequest, slug: str, query: Query[HandsQuery]) -> Any:
    """List the settled hands.

    `table` and `entry_id` filter them.

    Who may: director, floor, cashier, dealer, player.
    """
    sender = sender_of(request)
    with reading():
        hands = histories.visible(sender.tournament, sender.viewer, query.table, query.entry_id)
        return query.page(
            histories.with_players(hands),
            lambda shown: [_summary(History(sender.tournament, hand)) for hand in shown],
        )


@player_router.get("/{slug}/hands.{kind}")
def download_hands(
    request: HttpRequest, slug: str, kind: Literal["phhs", "txt"], query: Query[FileQuery]
) -> HttpResponse:
    """Download up to 2,000 settled hands.

    `kind` is `phhs` or `txt`. `table` and `entry_id` filter them.

    Who may: director, floor, cashier, dealer, player.
    """
    sender = sender_of(request)
    with reading():
        hands = histories.visible(sender.tournament, sender.viewer, query.table, query.entry_id)
        part = hands[query.offset : query.offset + query.limit]
        played = histories.iterate(sender.tournament, part, sender.viewer.device)
        return histories.download(played, f"{slug}-hands", kind)


@player_router.get("/{slug}/tables/{int:number}/hands/{int:hand}", response=WholeHand)
def get_hand(request: HttpRequest, slug: str, number: int, hand: int) -> Any:
    """Read one hand, with `moments` to step through.

    `sums` is left out for a player who is in a hand.

    Who may: director, floor, cashier, dealer, player.
    """
    sender = sender_of(request)
    with reading():
        history = histories.find(sender.tournament, sender.viewer, number, hand)
        return _summary(history) | dict(history.replayer(histories.may_have_aids(sender.viewer)))


@player_router.get("/{slug}/entries/{int:entry_id}/hands", response=Record)
def get_record(request: HttpRequest, slug: str, entry_id: int) -> Any:
    """Read a player's stack from hand to hand and, once they are out, how they played.

    Who may: director, floor, cashier, dealer, player.
    """
    sender = sender_of(request)
    with reading():
        standings = Standings(sender.tournament).as_seen_by(sender.viewer.actor)
        entry = player_stats.entry_as_seen(standings, entry_id)
        hands = histories.visible(sender.tournament, sender.viewer)
        habits = player_stats.habits(standings, entry, hands)
        return Record(stacks=player_stats.stacks(entry, hands), habits=habits)


def _summary(history: History) -> dict[str, Any]:
    record, outcome = history.record, history.outcome
    return {
        "table": record.table.number,
        "number": record.number,
        "dealt_at": record.dealt_at,
        "pot": outcome.pot,
        "boards": outcome.boards,
        "void": outcome.void,
        "players": [
            PlayerOut(
                seat=player.seat,
                entry_id=history.entries[player.seat].pk,
                name=history.names[player.seat],
                stack=player.stack,
                net=player.net or 0,
            )
            for player in record.players.all()
        ],
    }
