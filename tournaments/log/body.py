"""The base class of every command's body, and the fields and bodies that features share.

A body is the input of a command. The API fills it from JSON and a page fills it from a form, so
both are validated by the same class.
"""

from dataclasses import replace
from typing import Annotated, Any, Literal

from django.http import QueryDict
from pydantic import BaseModel, Field

from accounts.callers import Caller
from common.field_types import NO_EXTRA_FIELDS, NOT_BOOL, Chips, Count, Id, Minor, Reason, ShortText
from engine.translation import gettext as _
from tables.rules.room import MOST_SEATS, MOST_TABLES

TableNumber = Annotated[int, Field(ge=1, le=MOST_TABLES), NOT_BOOL]
SeatNumber = Annotated[int, Field(ge=1, le=MOST_SEATS), NOT_BOOL]
Place = Annotated[int, Field(ge=1, le=10**7), NOT_BOOL]
Number = Annotated[int, Field(ge=0, le=10**9), NOT_BOOL]
SomeMinor = Annotated[Minor, Field(ge=1)]  # an amount of money above zero
ChipValue = Annotated[Chips, Field(ge=1)]
Winners = Annotated[list[Id], Field(max_length=MOST_SEATS, description="Entry ids")]
Expected = Annotated[
    Annotated[int, Field(ge=0, le=10**18), NOT_BOOL] | None,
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


# Any command accepts these three fields. The runner copies them to `run.caller`.
class Body(BaseModel):
    model_config = NO_EXTRA_FIELDS

    reason: Reason = Field(default="", description="Kept in the log")
    overrule: bool = Field(
        default=False, description="A director sets a house rule aside; needs a reason"
    )
    expected_minor: Expected = None

    def amend_caller(self, caller: Caller) -> Caller:
        """Return a copy of the caller with the reason, overrule and amount that were sent."""
        given = self.model_fields_set & Body.model_fields.keys()
        return replace(caller, **{name: getattr(self, name) for name in given})

    @classmethod
    def from_form(cls, form: QueryDict) -> dict[str, Any]:
        """Override this to read fields that a page's form does not send as one input each."""
        return {}


class OneEntry(Body):
    entry_id: Id


class Seat(BaseModel):
    table: TableNumber
    seat: SeatNumber


class OneTable(Body):
    table: TableNumber


class OneSeat(Seat, Body):
    pass


class Paying(Body):
    price: ShortText = Field(
        default="", description="The name of one of the setting `prices`. Empty for the usual price"
    )
    method: Literal["cash", "card", "transfer", "other", "later"] | None = Field(
        default=None,
        description="`later` leaves it owing. Null for `cash`, or with the setting `on_tab`, for "
        "`later`",
    )


class Selling(Paying):
    extras: list[ShortText] = Field(default=[], max_length=20, description="By name")
    ticket: ShortText = Field(default="", description="The code of a satellite's ticket")
    own_ticket: bool = Field(
        default=False, description="Pay with the ticket that the buyer holds. Refused if none"
    )
    on_time: bool | None = Field(
        default=None, description="Give or withhold the on-time bonus. Null goes by the clock"
    )


def check_fields(do: str, takes: str, given: set[str]) -> None:
    """Validate a body whose allowed fields depend on the action that its `do` field names.

    `takes` lists that action's fields, separated by spaces. A name ending in `*` is optional.
    """
    if missing := [name for name in takes.split() if name[-1] != "*" and name not in given]:
        raise ValueError(_("{do} needs `{name}`").format(do=do, name=missing[0]))
    if extra := given - {name.rstrip("*") for name in takes.split()}:
        raise ValueError(_("{do} takes no `{name}`").format(do=do, name=min(extra)))
