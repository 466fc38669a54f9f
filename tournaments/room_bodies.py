"""What the commands about seats, tables and floor plans take."""

from typing import Annotated

from pydantic import BaseModel, Field

from tables.models import LONGEST_DELAY
from tables.rules.layout import MOST_IN_A_PLAN, Block
from tournaments.bodies import Body, OneEntry, OneTable, Seat, SeatNumber, TableNumber
from tournaments.rules.fields import STRICT, WHOLE, Chips, Id, Name, Short
from tournaments.rules.table_fields import TableList, TableSize

TakeOver = Annotated[bool, Field(description="Even if somebody else has claimed it")]


class OneSeat(Seat, Body):
    pass


class Move(Seat, OneEntry):
    pass


class Swap(OneEntry):
    with_entry_id: Id


class FixedSeat(OneEntry):
    seat: SeatNumber
    table: TableNumber | None = None


class StartScoring(OneTable):
    button: SeatNumber = Field(description="Its seat in the next hand")
    counts: dict[Id, Chips] = Field(default={}, max_length=10, description="Stacks by entry id")


class Delay(OneTable):
    seconds: Annotated[int, Field(ge=0, le=LONGEST_DELAY.seconds), WHOLE]


class AnyTable(Body):
    table: TableNumber | None = None


class BreakOrder(Body):
    tables: list[TableNumber] = Field(
        default=[], max_length=5000, description="First to break first"
    )
    shuffle: bool = False


class OneProposal(Body):
    proposal_id: Short


class Claim(OneProposal):
    take_over: TakeOver = False


class Apply(OneProposal):
    from_big_blind: SeatNumber | None = Field(
        default=None, description="Its seat at the giving table"
    )
    to_big_blind: SeatNumber | None = Field(default=None, description="Its seat at the short table")
    take_over: TakeOver = False


class Resize(OneTable):
    seats: TableSize


class TablesAlike(BaseModel):
    model_config = STRICT

    numbers: TableList = Field(examples=["101-140, 145"])
    seats: TableSize = 9
    section: Short = ""

    @property
    def block(self) -> Block:
        return Block(self.numbers, self.seats, self.section)


class Layout(BaseModel):
    """A floor plan. A change may leave out whatever stays as it is."""

    model_config = STRICT

    name: Name = ""
    tables: list[TablesAlike] = Field(default=[], max_length=MOST_IN_A_PLAN)
    opening_order: TableList = Field(default="", description="These first, then the rest as listed")
    breaking_order: TableList = Field(
        default="", description="These first, then the rest in the reverse of their opening"
    )
