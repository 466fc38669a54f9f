"""The routes under /calc: structures, payouts, ICM, equity, and reading files."""

from dataclasses import asdict
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any

from django.http import HttpRequest
from ninja import Query
from pydantic import AwareDatetime, BaseModel, Field

from accounts.http import Page, Paging
from common.field_types import NOT_BOOL, Chips, Count, Minor
from common.schemas import from_row
from common.uploads import FILE_BODY, file_in
from players.files import rosters
from spreadsheets.grid import Choices, GridRead
from tournaments.prizes.commands.payouts import Percent
from tournaments.prizes.files import payout_tables
from tournaments.rules import icm, payouts, structure
from tournaments.rules.designer.case import Handout
from tournaments.rules.designer.design import design
from tournaments.rules.designer.request import DesignRequest
from tournaments.setup.api.forecast import FinishOut
from tournaments.setup.files import structures
from tournaments.tools import hand_tools
from tournaments.web.routers import calc_router


class TimedDesignRequest(DesignRequest):
    starts_at: Annotated[AwareDatetime, Field(lt=datetime(3000, 1, 1, tzinfo=UTC))] | None = None


class NeedOut(BaseModel):
    value: int
    handed_out: int
    for_colour_ups: int
    needed: int
    held: int | None
    short: int


class DesignOut(BaseModel):
    levels: list[dict[str, Any]]
    warnings: list[str]
    denominations: list[int] = Field(description="Less any small chips that are never needed")
    chips_in_play: int
    finish: FinishOut
    handouts: list[Handout] = Field(description="How to make up a stack, and each later sale")
    case: list[NeedOut]
    enough: bool | None = Field(description="Null if that depends on chips with no count")


@calc_router.post("/structure", response=DesignOut)
def design_structure(request: HttpRequest, body: TimedDesignRequest) -> Any:
    """Design levels, breaks and colour-ups that end at about 20 big blinds in play.

    The answer has the `levels`, with some to spare, the `finish`, the chips that it takes, and
    `warnings`. A request that cannot be met gets 422.

    Who may: director, floor, cashier, dealer.
    """
    result = design(body)
    ends_at = body.starts_at and body.starts_at + timedelta(seconds=result.outlook.seconds)
    return DesignOut(
        levels=structure.as_json(result.levels),
        warnings=result.warnings,
        denominations=result.denominations,
        chips_in_play=body.chips_in_play,
        finish=FinishOut.of(result.outlook, ends_at),
        handouts=result.packing.handouts,
        case=[from_row(NeedOut, need) for need in result.packing.needs],
        enough=result.packing.enough,
    )


class PlayersRead(GridRead):
    players: list[rosters.RosterLine]


@calc_router.post("/read-players", response=PlayersRead, openapi_extra=FILE_BODY)
def read_players(request: HttpRequest, choices: Query[Choices]) -> Any:
    """Read a roster from CSV, XLSX or text.

    Who may: director, floor, cashier, dealer.
    """
    grid = rosters.ROSTER.open(file_in(request), choices)
    return {"players": list(map(asdict, rosters.read_players(grid)))} | grid.summary()


class StructureRead(GridRead):
    levels: list[dict[str, Any]]


@calc_router.post("/read-structure", response=StructureRead, openapi_extra=FILE_BODY)
def read_structure(request: HttpRequest, choices: Query[Choices]) -> Any:
    """Read a structure from CSV, XLSX or text. `seconds` is null where it gives no length.

    Who may: director, floor, cashier, dealer.
    """
    levels = structures.read_structure(grid := structures.STRUCTURE.open(file_in(request), choices))
    warnings = grid.warnings.as_list() + structure.warnings(levels)
    return grid.summary() | {"levels": structure.as_json(levels), "warnings": warnings}


class Pool(BaseModel):
    entries: Annotated[Count, Field(ge=1)]
    pool_minor: Annotated[int, Field(ge=0, le=10**17), NOT_BOOL]
    buy_in_minor: Minor = 0
    unit_minor: Annotated[Minor, Field(ge=1)] = 1
    paid_percent: Annotated[Percent, Field(gt=0)] | None = None


class Prizes(BaseModel):
    prizes_minor: list[int]


@calc_router.post("/payouts", response=Prizes)
def automatic_payouts(request: HttpRequest, body: Pool) -> Any:
    """Work out one prize for each paid place, adding up to the pool.

    Who may: director, floor, cashier, dealer.
    """
    prizes = payouts.automatic(
        body.entries, body.pool_minor, body.buy_in_minor, body.unit_minor, body.paid_percent
    )
    return {"prizes_minor": prizes}


class TableRead(GridRead):
    table: list[payouts.Column]


@calc_router.post("/read-payouts", response=TableRead, openapi_extra=FILE_BODY)
def read_payouts(request: HttpRequest, choices: Query[Choices]) -> Any:
    """Read a house table of percentages, by place and size of field.

    Who may: director, floor, cashier, dealer.
    """
    grid = payout_tables.PAYOUTS.open(file_in(request), choices)
    return {"table": list(map(asdict, payout_tables.read_payouts(grid)))} | grid.summary()


class Stacks(BaseModel):
    stacks: list[Chips] = Field(min_length=1, max_length=2000)
    prizes_minor: list[Annotated[int, Field(ge=0, le=10**14), NOT_BOOL]] = Field(max_length=2000)


class Values(BaseModel):
    values_minor: list[int]


@calc_router.post("/icm", response=Values)
def independent_chip_model(request: HttpRequest, body: Stacks) -> Any:
    """Work out what each stack is worth by ICM.

    It takes up to 2,000 `stacks`. The values add up to the prizes exactly.

    Who may: director, floor, cashier, dealer.
    """
    return {"values_minor": icm.values(body.stacks, body.prizes_minor)}


@calc_router.post("/equity", response=hand_tools.Prospects)
def equity(request: HttpRequest, body: hand_tools.AllIn) -> Any:
    """Work out exact equity, outs and the best five cards, for hands that are all known.

    It takes 2 to 10 `hands`, written like `"AsKs"`.

    Who may: director, floor, cashier, dealer.
    """
    return hand_tools.prospects(body)


@calc_router.post("/replay", response=Page[hand_tools.Verdict], openapi_extra=FILE_BODY)
def replay(request: HttpRequest, paging: Query[Paging]) -> Any:
    """Play the hands of a PHH file through the engine.

    Each hand gets its `stacks` behind and who is `next` to act, or else an `error`. It also has its
    `history` in words.

    Who may: director, floor, cashier, dealer.
    """
    wanted = range(paging.offset, paging.offset + paging.limit)
    numbered = enumerate(hand_tools.records(file_in(request)))
    return paging.of([hand_tools.verdict(hand) if n in wanted else None for n, hand in numbered])
