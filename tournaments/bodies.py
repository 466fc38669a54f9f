"""What each command takes. The API and the pages validate with the same classes."""

from dataclasses import replace
from decimal import Decimal
from typing import Annotated, Any, Literal, Self

from django.utils.translation import gettext as _
from pydantic import BaseModel, Field, model_validator

from accounts.callers import Caller
from engine.stakes import MAX_CHIPS, AnteKind, Betting
from tables.rules.room import MOST_SEATS, MOST_TABLES, SeatAddress
from tournaments.rules.fields import (
    STRICT,
    WHOLE,
    Chips,
    Count,
    Email,
    Id,
    Minor,
    Name,
    Notes,
    Reason,
    Short,
)
from tournaments.rules.payouts import Column, Mode
from tournaments.rules.prices import Goods
from tournaments.rules.structure import MAX_ROWS, MAX_SECONDS, Level
from tournaments.rules.terms import HOUSES, House, Terms

TableNumber = Annotated[int, Field(ge=1, le=MOST_TABLES), WHOLE]
SeatNumber = Annotated[int, Field(ge=1, le=MOST_SEATS), WHOLE]
Place = Annotated[int, Field(ge=1, le=10**7), WHOLE]
Winners = Annotated[list[Id], Field(max_length=MOST_SEATS, description="Entry ids")]
Expected = Annotated[
    Annotated[int, Field(ge=0, le=10**18), WHOLE] | None,
    Field(description="The amount that you showed. Refused if it is now another"),
]
BeforeRebuy = Annotated[
    Annotated[Count, Field(ge=1)] | None,
    Field(description="1 for the knockout before their first rebuy, and so on"),
]
WinnerRebuys = Annotated[
    Count | None,
    Field(description="How often the winner had gone out and rebought by then, if it is in doubt"),
]


class Body(BaseModel):
    model_config = STRICT

    reason: Reason = Field(default="", description="Kept in the log")
    overrule: bool = Field(
        default=False, description="A director sets a house rule aside; needs a reason"
    )
    expected_minor: Expected = None

    def sign(self, caller: Caller) -> Caller:
        return replace(
            caller, reason=self.reason, overrule=self.overrule, expected_minor=self.expected_minor
        )

    def arguments(self) -> dict[str, Any]:
        return {name: value for name, value in self if name not in Body.model_fields}


class Row(BaseModel):
    """A level, or with `break` a break. The flags say what happens when the row ends."""

    model_config = STRICT

    seconds: Annotated[int, Field(ge=1, le=MAX_SECONDS), WHOLE]
    is_break: bool = Field(default=False, alias="break")
    small_blind: Chips = 0
    big_blind: Chips = 0
    ante: Chips | None = 0
    ante_kind: AnteKind | None = Field(
        default=None, description="Judged from the ante's size if null"
    )
    betting: Betting = Betting.NO_LIMIT
    colour_up: list[Chips] = Field(
        default=[], max_length=10, description="Chip values taken out of play"
    )
    ends_registration: bool = False
    ends_rebuys: bool = False
    pause_after: bool = False
    end_of_day: bool = False

    @property
    def level(self) -> Level:
        return Level.from_json(self.model_dump(by_alias=True, exclude_none=True))


Rows = Annotated[list[Row], Field(min_length=1, max_length=MAX_ROWS)]


class NewStructure(Body):
    levels: Rows
    origins: list[Count | None] | None = Field(
        default=None,
        max_length=MAX_ROWS,
        description="Each row's position in the old structure, so the clock can follow its row",
    )
    from_revision: Id | None = None
    starting_chips: Annotated[Chips, Field(ge=1)] | None = None
    denominations: list[Chips] | None = Field(default=None, max_length=12)

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {"levels": [row.level for row in self.levels]}


class GivenTerms(Terms):
    house_rules: House | None = Field(default=None, description="Sets the six house rules at once")

    def given(self) -> dict[str, Any]:
        named = self.model_fields_set & set(Terms.model_fields)
        house = HOUSES[self.house_rules] if self.house_rules else {}
        return house | {name: getattr(self, name) for name in named}


class Settings(GivenTerms, Body):
    def arguments(self) -> dict[str, Any]:
        return self.given()


class AddTime(Body):
    seconds: Annotated[int, Field(ge=-MAX_SECONDS, le=MAX_SECONDS), WHOLE]


class TimeLeft(Body):
    seconds: Annotated[int, Field(ge=0, le=MAX_SECONDS), WHOLE]


class Jump(Body):
    level: Count | None = None
    position: Count | None = Field(default=None, description="A row of the structure, from 0")
    from_position: Count | None = Field(
        default=None, description="Refused if the clock is elsewhere"
    )

    @model_validator(mode="after")
    def _one_target(self) -> Self:
        if (self.level is None) == (self.position is None):
            raise ValueError(_("give either a level or a position"))
        return self


class Paying(Body):
    price: Short = Field(default="", description="The name of an option. Empty for the usual")
    method: Literal["cash", "card", "transfer", "other", "later"] | None = Field(
        default=None, description="Null for cash, or for later in an event that is on a tab"
    )


class Selling(Paying):
    extras: list[Short] = Field(default=[], max_length=20, description="By name")
    ticket: Short = Field(default="", description="The code of a satellite's ticket")
    own_ticket: bool = Field(
        default=False, description="Pay with the ticket that the buyer holds. Refused if none"
    )
    on_time: bool | None = Field(
        default=None, description="Give or withhold the on-time bonus. Null goes by the clock"
    )


class NewEntry(Selling):
    name: Name | None = Field(default=None, description="Without one, a numbered placeholder")
    email: Email = ""
    member_number: Short = ""
    player_id: Id | None = Field(default=None, description="From the directory, in place of a name")
    new_player: bool = Field(default=False, description="A new person, even if the name is known")
    card: Name = Field(default="", description="A member's card as scanned, in place of a name")
    first_entry: bool = Field(default=False, description="Refuse a player who would re-enter")

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {"name": self.name or ""}


class OneEntry(Body):
    entry_id: Id


class ReEntry(OneEntry, Selling):
    eliminated_by: Winners = []
    surrendered: Chips | None = Field(default=None, description="The stack given up to re-enter")


class Seat(BaseModel):
    table: TableNumber
    seat: SeatNumber


class Busts(Body):
    entry_ids: list[Id] = Field(default=[], max_length=1000, description="Worst place first")
    seats: list[Seat] = Field(default=[], max_length=1000, description="In place of entry ids")
    tied: bool = False
    eliminated_by: Winners = []
    place: Place | None = Field(
        default=None, description="For a missed bust: where the best of them came"
    )
    winner_rebuys: WinnerRebuys = None

    @model_validator(mode="after")
    def _somebody(self) -> Self:
        if not (self.entry_ids or self.seats):
            raise ValueError(_("say who is out"))
        return self

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {"seats": [SeatAddress(s.table, s.seat) for s in self.seats]}


class Reinstatement(OneEntry):
    before_rebuy: BeforeRebuy = None
    refund_re_entry: bool = Field(default=False, description="Unregister their re-entry with it")


class Reorder(OneEntry):
    place: Place
    tied: bool = Field(default=False, description="With whoever is in that place now")
    winner_rebuys: WinnerRebuys = None


class Counts(Body):
    counts: dict[Id, Chips] = Field(max_length=1000, description="Chips by entry id")


class OneTable(Body):
    table: TableNumber


class Adjustment(OneEntry):
    chips: Annotated[int, Field(ge=-MAX_CHIPS, le=MAX_CHIPS), WHOLE] = Field(
        description="Negative to take some away"
    )


class Bots(Body):
    count: Annotated[int, Field(ge=1, le=1000), WHOLE]


Percent = Annotated[Decimal, Field(ge=0, le=100, decimal_places=6)]


class TableColumn(BaseModel):
    """The percentages for fields of `least` to `most` entries."""

    model_config = STRICT

    least: Count
    most: Count | None = None
    shares: list[Percent] = Field(max_length=20_000)


class Payouts(Body):
    mode: Mode
    paid_percent: Annotated[Percent, Field(gt=0)] | None = Field(
        default=None, description="Of the field, when automatic"
    )
    table: list[TableColumn] = Field(default=[], max_length=500)
    bubble_refund: bool | None = Field(default=None, description="The bubble gets the buy-in back")
    goods: list[Goods] | None = Field(default=None, max_length=100)
    percentages: list[Percent] = Field(default=[], max_length=20_000)
    amounts_minor: list[Minor] = Field(default=[], max_length=20_000)
    unit_minor: Annotated[Minor, Field(ge=1)] | None = Field(
        default=None, description="Prizes round to it"
    )

    def arguments(self) -> dict[str, Any]:
        table = [Column(each.least, each.most, tuple(each.shares)) for each in self.table]
        return super().arguments() | {"table": table}


class Undo(Body):
    play_resumed: bool = False
    their_drawer: bool = Field(
        default=False, description="Put the money back through the drawer that it went through"
    )


class UndoEvent(Undo):
    event_id: Id


class PlayerDetails(BaseModel):
    name: Name = ""
    nickname: Name = ""
    email: Email = ""
    phone: Short = ""
    member_number: Short = ""
    notes: Notes = ""
