"""The rule reference and the house rules."""

from datetime import datetime
from typing import Annotated, Any

from django.http import HttpRequest
from ninja import Query, Router, Status
from pydantic import BaseModel, Field

from accounts.http import Page, actor_of, caller_of
from accounts.models import Role
from common.field_types import NO_EXTRA_FIELDS, NOT_BOOL
from engine import rulebook
from engine.translation import gettext as _
from tournaments.models import HouseRule
from tournaments.rulebook import house_rules
from tournaments.web.routers import Search

router = Router(tags=["rules"])

Title = Annotated[str, Field(max_length=house_rules.LONGEST_TITLE)]
Text = Annotated[str, Field(max_length=house_rules.LONGEST_TEXT)]
Position = Annotated[int, Field(ge=1, le=100_000), NOT_BOOL]


class RuleOut(BaseModel):
    number: str | None = Field(default=None, description="Null for a house rule")
    house_rule_id: int | None = None
    edition: str | None = Field(default=None, description="Null for a house rule")
    title: str
    subject: str
    text: str = Field(description="A line that is not the TDA's starts with its source")
    example: str = ""
    words: list[str] = Field(default=[], description="What players call it")


class NewHouseRule(BaseModel):
    model_config = NO_EXTRA_FIELDS

    title: Title
    text: Text
    position: Position | None = Field(default=None, description="From 1; null for last")


class HouseRuleChanges(BaseModel):
    model_config = NO_EXTRA_FIELDS

    title: Title | None = None
    text: Text | None = None
    position: Position | None = Field(default=None, description="From 1; the others make room")


class HouseRuleOut(BaseModel):
    id: int
    title: str
    text: str
    position: int
    changed_at: datetime


@router.get("/rules", response=Page[RuleOut])
def list_rules(request: HttpRequest, paging: Query[Search]) -> Any:
    """List the rule reference, with house rules first.

    `q` searches by words or by number.

    Who may: director, floor, cashier, dealer.
    """
    house = [
        RuleOut(house_rule_id=rule.pk, title=rule.title, subject=_("House rules"), text=rule.text)
        for rule in house_rules.search(paging.q)
    ]
    official = [
        RuleOut.model_validate(rule, from_attributes=True) for rule in rulebook.search(paging.q)
    ]
    return paging.of(house + official)


@router.get("/house-rules", response=Page[HouseRuleOut])
def list_house_rules(request: HttpRequest, paging: Query[Search]) -> Any:
    """List the house rules in order.

    `q` searches.

    Who may: director, floor, cashier, dealer.
    """
    return paging.of([_house_rule_json(rule) for rule in house_rules.search(paging.q)])


@router.post("/house-rules", response={201: HouseRuleOut})
def add_house_rule(request: HttpRequest, body: NewHouseRule) -> Any:
    """Add a house rule.

    Who may: director, but not by a link for one tournament.
    """
    actor_of(request).require(Role.DIRECTOR)
    return Status(
        201, caller_of(request).once(lambda: _house_rule_json(house_rules.add(**dict(body))))
    )


@router.post("/house-rules/{int:rule_id}", response=HouseRuleOut)
def change_house_rule(request: HttpRequest, rule_id: int, body: HouseRuleChanges) -> Any:
    """Change what is given of a house rule.

    Who may: director, but not by a link for one tournament.
    """
    actor_of(request).require(Role.DIRECTOR)
    return caller_of(request).once(
        lambda: _house_rule_json(house_rules.change(rule_id, **dict(body)))
    )


@router.post("/house-rules/{int:rule_id}/delete", response=HouseRuleOut)
def delete_house_rule(request: HttpRequest, rule_id: int) -> Any:
    """Delete a house rule.

    Who may: director, but not by a link for one tournament.
    """
    actor_of(request).require(Role.DIRECTOR)
    return caller_of(request).once(lambda: _house_rule_json(house_rules.delete(rule_id)))


def _house_rule_json(rule: HouseRule) -> dict[str, Any]:
    # As JSON, since the answer is stored for a retry.
    return HouseRuleOut.model_validate(rule, from_attributes=True).model_dump(mode="json")
