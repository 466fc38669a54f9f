"""Value types for tables and floor plans."""

from typing import Annotated

from pydantic import Field

from common.field_types import NOT_BOOL, ONE_LINE
from tables.rules.room import FEWEST_SEATS, MOST_SEATS

LONGEST_LIST = 2000

TableSize = Annotated[int, Field(ge=FEWEST_SEATS, le=MOST_SEATS), NOT_BOOL]
TableList = Annotated[str, Field(max_length=LONGEST_LIST, examples=["Red, 141-150"]), ONE_LINE]
TableSizes = Annotated[
    dict[Annotated[str, Field(pattern=r"^[1-9][0-9]{0,4}$")], TableSize], Field(max_length=50_000)
]
