"""What the commands about claims, table sizes and floor plans take."""

from typing import Annotated

from pydantic import BaseModel, Field

from tables.rules.layout import MOST_IN_A_PLAN, Block
from tournaments import bodies
from tournaments.rules.fields import STRICT, Name, Short
from tournaments.rules.table_fields import TableList, TableSize

TakeOver = Annotated[bool, Field(description="Even if somebody else has claimed it")]


class Claim(bodies.OneProposal):
    take_over: TakeOver = False


class Apply(bodies.Apply):
    take_over: TakeOver = False


class Resize(bodies.OneTable):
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
