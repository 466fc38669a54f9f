"""What the commands that move money take."""

from typing import Annotated

from pydantic import BaseModel, Field

from tournaments.bodies import BeforeRebuy, Body, Expected, OneEntry, Paying, Selling, Winners
from tournaments.commands.till import Tender
from tournaments.rules.deals import Method
from tournaments.rules.fields import STRICT, Chips, Email, Id, Minor, Name, Short

SomeMinor = Annotated[Minor, Field(ge=1)]


class Rebuy(OneEntry, Paying):
    double: bool = False
    eliminated_by: Winners = []


class AddOn(OneEntry, Paying):
    pass


class AddOns(Paying):
    entry_ids: list[Id] = Field(max_length=20_000)


class Extra(OneEntry, Paying):
    price: Short


class NoShow(OneEntry):
    chips: Chips | None = Field(default=None, description="What is left of the stack")


class Alternate(Body):
    name: Name = ""
    email: Email = ""
    player_id: Id | None = None


class CardOwner(BaseModel):
    model_config = STRICT

    card: Name
    player_id: Id | None = None
    name: Name = ""


class OneSignUp(Body):
    sign_up_id: Id


class Confirmation(OneSignUp, Selling):
    pass


class Credit(OneEntry):
    eliminated_by: Winners
    before_rebuy: BeforeRebuy = None


class Envelopes(Body):
    amounts_minor: list[Minor] = Field(default=[], max_length=20_000)


class NewDeal(Body):
    method: Method
    left_minor: Minor = Field(default=0, description="Kept from first prize, for the winner")
    unit_minor: SomeMinor = 1
    amounts_minor: dict[Id, Minor] | None = Field(
        default=None, max_length=100, description="By entry id, in place of the method's"
    )
    stacks: dict[Id, Chips] | None = Field(
        default=None, max_length=100, description="As quoted. Refused if they have changed"
    )
    prizes_minor: list[Minor] = Field(
        default=[], max_length=100, description="As quoted. Refused if they have changed"
    )


class OneDeal(Body):
    deal_id: Id


class Consent(OneDeal):
    entry_ids: list[Id] = Field(max_length=100)


class OwnConsent(BaseModel):
    model_config = STRICT

    deal_id: Id
    agrees: bool


class OwnRebuy(BaseModel):
    model_config = STRICT

    count: Annotated[int, Field(ge=0, le=2)] = Field(default=1, description="0 declines")
    expected_minor: Expected = None


class Payment(OneEntry):
    method: Tender = "cash"
    amount_minor: Minor | None = Field(default=None, description="Null for all of it")


class Payout(Payment):
    as_cash: bool = Field(default=False, description="Pay a satellite's seat in money")


class Float(Body):
    amount_minor: SomeMinor
    out: bool = False


class OneDrawer(Body):
    cashier: Short = Field(default="", description="As the cage lists it. Empty for yourself")


class Count(OneDrawer):
    counted_minor: dict[Tender, Minor]
