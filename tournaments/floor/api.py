"""Routes for the floor's board, rulings and penalties, and for a player who calls the floor."""

from datetime import datetime
from typing import Annotated, Any

from django.http import HttpRequest
from ninja import Query
from pydantic import BaseModel, Field

from accounts.http import Page, actor_of
from accounts.models import Role
from common.field_types import NO_EXTRA_FIELDS, Chips, ShortText
from common.transactions import reading
from engine.rulings.advice import Verdict
from engine.rulings.chips import silent_chips
from engine.rulings.spot import Spot
from tournaments.floor import record, schemas
from tournaments.floor.advice import AdviceOut, question_named
from tournaments.floor.board import Board
from tournaments.floor.commands import calls
from tournaments.floor.commands.calls import About
from tournaments.floor.known_facts import KnownFacts, Moment
from tournaments.log.body import ChipValue, Number, SeatNumber
from tournaments.rules.questions import QUESTIONS
from tournaments.rules.questions.base import Question
from tournaments.state.live_tables.table import read
from tournaments.state.lookups import find, find_entry
from tournaments.state.standings import Standings
from tournaments.web import player_routes, routers
from tournaments.web.routers import Search, standings_for, tournament_router


class SilentChips(BaseModel):
    """In no-limit, with nothing in front of the player yet."""

    to_match: Chips
    increment: ChipValue = Field(description="The largest full bet or raise, or else the big blind")
    chips: Annotated[list[ChipValue], Field(min_length=1, max_length=1000)]
    last_chips: bool = False


class ChipsRead(AdviceOut):
    action: Verdict = Field(description="bet, call, raise or all_in. Among choices, the first")
    to: int


@routers.calc_router.post("/silent-chips", response=ChipsRead)
def read_silent_chips(request: HttpRequest, body: SilentChips) -> Any:
    """Say whether chips that were put out without a word are a call, a bet or a raise.

    It is for no-limit, with nothing in front of the player yet. The answer has the `action` and
    `to`, beside the advice that any ruling's calculator gives. For an undercall that is the floor's
    to decide, `action` is the first of the `choices`.

    Who may: director, floor, cashier, dealer.
    """
    advice = silent_chips(Spot.facing(body.to_match, body.increment), body.chips, body.last_chips)
    first = advice.outcomes[0]
    return dict(AdviceOut.of(advice)) | {"action": first.verdict, "to": first.to}


def _calculator_notes(question: type[Question]) -> str:
    """The question's own docstring, and then what it shares with the others."""
    paragraphs = [
        question.__doc__ or "",
        "This gives advice on a ruling, and stores nothing. The body is what `POST rulings` takes "
        f"as `facts` for the question `{question.key}`. The answer has an `outcome`, or else the "
        "floor's `choices`, with the `working` and the `rule`.",
    ]
    if "stack" in question.model_fields:
        paragraphs.append(
            "`behind` is what the player has left after any chips put out. `stack` may be given "
            "in its place: what they had before this action."
        )
    return "\n\n".join([*paragraphs, "Who may: director, floor, cashier, dealer."])


def add_calculator(question: type[Question]) -> None:
    """Add the route that gives advice on one question."""

    def view(request: HttpRequest, body: Question) -> Any:
        return AdviceOut.of(body.advise())

    view.__annotations__["body"] = question
    view.__name__ = f"rule_on_{question.key.replace('-', '_')}"
    view.__doc__ = _calculator_notes(question)
    routers.calc_router.post(f"/rulings/{question.key}", response=AdviceOut)(view)


for _question in QUESTIONS.values():
    add_calculator(_question)


@tournament_router.get("/{slug}/floor", response=schemas.BoardOut)
def get_board(request: HttpRequest, slug: str) -> Any:
    """Read the open calls, countdowns, held tables, penalties being served, and hand-for-hand.

    A call's `table` changes when its player moves.

    Who may: director, floor, dealer.
    """
    with standings_for(request, slug, Role.FLOOR, Role.DEALER) as standings:
        return schemas.board_out(Board(standings, actor_of(request).table))


class FactsQuery(BaseModel):
    question: ShortText
    seat: SeatNumber | None = Field(default=None, description="If not the player to act")
    back_to: Number | None = None


class FactsKnown(BaseModel):
    facts: dict[str, Any]
    seat: int | None
    hand_number: int
    action_number: int
    moments: list[Moment] = Field(description="The points that a remedy can go back to")
    denominations: list[int]


@tournament_router.get("/{slug}/tables/{int:number}/facts", response=FactsKnown)
def get_facts(request: HttpRequest, slug: str, number: int, query: Query[FactsQuery]) -> Any:
    """Read the facts of a question that the app knows, from the level and the table's hand.

    `question` is the last part of a calculator's address under `/calc/rulings/`. `moments` are the
    points that a remedy can go back to.

    Who may: director, floor.
    """
    with standings_for(request, slug, Role.FLOOR) as standings:
        live = read(standings.tournament, number)
        question = question_named(query.question)
        known = KnownFacts(standings.tournament, question, live, query.back_to, query.seat)
        return FactsKnown(
            facts=known.facts,
            seat=known.seat,
            hand_number=live.table.hands_dealt,
            action_number=len(live.rows),
            moments=known.moments,
            denominations=standings.tournament.chips_at(standings.now),
        )


@tournament_router.get("/{slug}/rulings", response=Page[schemas.RulingOut])
def list_rulings(request: HttpRequest, slug: str, paging: Query[Search]) -> Any:
    """List the rulings.

    `q` finds by words, by a player's name, or by a table typed as “table 4”.

    Who may: director, floor.
    """
    with standings_for(request, slug, Role.FLOOR) as standings:
        rulings = record.rulings(standings.tournament, paging.q).order_by("id")
        return paging.page(rulings, lambda shown: list(map(schemas.ruling_out, shown)))


@tournament_router.get("/{slug}/penalties", response=Page[schemas.PenaltyOut])
def list_penalties(request: HttpRequest, slug: str, paging: Query[Search]) -> Any:
    """List the penalties that have been given.

    Who may: director, floor.
    """
    with standings_for(request, slug, Role.FLOOR) as standings:
        penalties = record.penalties(standings.tournament, paging.q).order_by("id")
        return paging.page(penalties, lambda shown: list(map(schemas.penalty_out, shown)))


class PlayerHistory(BaseModel):
    penalties: list[schemas.PenaltyOut]
    rulings: list[schemas.RulingOut]


@tournament_router.get("/{slug}/entries/{int:entry_id}/conduct", response=PlayerHistory)
def get_conduct(request: HttpRequest, slug: str, entry_id: int) -> Any:
    """Read this player's last 100 penalties and rulings, from every tournament.

    A link for one tournament gets none from other unlisted ones.

    Who may: director, floor.
    """
    with standings_for(request, slug, Role.FLOOR) as standings:
        entry = find_entry(standings.tournament, entry_id)
        penalties, rulings = record.history_of(entry, actor_of(request))
        return PlayerHistory(
            penalties=list(map(schemas.penalty_out, penalties[:100]))[::-1],
            rulings=list(map(schemas.ruling_out, rulings[:100]))[::-1],
        )


class OwnTable(BaseModel):
    called_at: datetime | None = Field(
        description="Null unless the floor is awaited at their table"
    )
    on_the_way: bool
    penalty: schemas.Serving | None


@player_routes.player_router.get("/{slug}/seat/floor", response=OwnTable)
def get_own_table(request: HttpRequest, slug: str) -> Any:
    """Read whether the floor has been called to the player's table, and their own penalty.

    Who may: player.
    """
    entry = player_routes.sender_of(request).entry
    with reading():
        board = Board(Standings(find(slug)), entry.table, entry_id=entry.id)
        call = board.call if entry.table else None
        penalty = next(
            (serving for serving in board.penalties if serving.entry_id == entry.id), None
        )
        return OwnTable(
            called_at=call.made_at if call else None,
            on_the_way=bool(call and call.claimer),
            penalty=schemas.Serving.model_validate(penalty, from_attributes=True)
            if penalty
            else None,
        )


class OwnCall(BaseModel):
    model_config = NO_EXTRA_FIELDS

    about: About = "ruling"


@player_routes.player_router.post("/{slug}/seat/call", response=OwnTable)
def call_the_floor(request: HttpRequest, slug: str, body: OwnCall) -> Any:
    """Call the floor to the player's table, or change what their call is about.

    The answer has their table's call and their own penalty.

    Who may: player.
    """
    sender = player_routes.sender_of(request)
    sender.as_the_player(lambda run: calls.call_as_a_player(run, sender.entry.id, body.about))
    return get_own_table(request, slug)


@player_routes.player_router.post("/{slug}/seat/call/withdraw", response=OwnTable)
def withdraw_call(request: HttpRequest, slug: str) -> Any:
    """Withdraw the player's call for the floor.

    The answer has their table's call and their own penalty.

    Who may: player.
    """
    sender = player_routes.sender_of(request)
    sender.as_the_player(lambda run: calls.withdraw_as_a_player(run, sender.entry.id))
    return get_own_table(request, slug)
