"""The base class of the questions, and the types of their fields.

A question is a model of the facts that one ruling needs. Each field says how a screen asks for its
fact.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, Field

from common.field_types import NO_EXTRA_FIELDS, NOT_BOOL, ONE_LINE, Chips
from engine.rulings.advice import Advice
from engine.setup import MOST_PLAYERS
from engine.state import Did
from engine.translation import gettext as _
from engine.translation import gettext_lazy, number
from tournaments.rules.structure import Level

MOST_LISTED = 60


class Widget(StrEnum):
    AMOUNT = "amount"
    AMOUNTS = "amounts"
    CHIPS = "chips"
    ACTIONS = "actions"
    TICK = "tick"
    CHOICE = "choice"
    SEAT = "seat"
    SEATS = "seats"
    STAKES = "stakes"  # an amount for each seat
    BOARD = "board"
    HOLES = "holes"


Positive = Annotated[Chips, Field(ge=1)]
SeatNumber = Annotated[int, Field(ge=1, le=MOST_PLAYERS), NOT_BOOL]
CardsText = Annotated[str, Field(max_length=40), ONE_LINE]
Done = Literal["fold", "check", "call", "raise"]
DONE = {
    "fold": gettext_lazy("Fold"),
    "check": gettext_lazy("Check"),
    "call": gettext_lazy("Call"),
    "raise": gettext_lazy("Bet or raise"),
}

Amount = Annotated[Chips, Widget.AMOUNT]
SomeAmount = Annotated[Positive, Widget.AMOUNT]
AnyAmount = Annotated[Chips | None, Widget.AMOUNT]
Amounts = Annotated[list[Positive], Field(max_length=20), Widget.AMOUNTS]
ChipList = Annotated[list[Positive], Field(max_length=MOST_LISTED), Widget.CHIPS]
Actions = Annotated[list[Done], Field(max_length=MOST_LISTED), Widget.ACTIONS]
Tick = Annotated[bool, Widget.TICK]
Seat = Annotated[SeatNumber, Widget.SEAT]
AnySeat = Annotated[SeatNumber | None, Widget.SEAT]
Seats = Annotated[list[SeatNumber], Field(max_length=MOST_PLAYERS), Widget.SEATS]


@dataclass(frozen=True, slots=True)
class Ask:
    """One fact, as a screen asks for it."""

    name: str
    label: str
    widget: Widget
    options: Mapping[Any, str]
    seldom: bool  # seldom needed, so the screen hides it until asked
    required: bool
    default: Any


def ask(
    label: str, default: Any = ..., options: Mapping[Any, str] | None = None, seldom: bool = False
) -> Any:
    """A question's field, with the label and options that a screen shows for it."""
    extra: dict[str, Any] = {"x-seldom": seldom}
    if options:
        extra["x-options"] = {str(value): text for value, text in options.items()}
    return Field(default, title=label, json_schema_extra=extra)


class Question(BaseModel):
    model_config = NO_EXTRA_FIELDS

    key: ClassVar[str]
    title: ClassVar[str]
    about_cards: ClassVar[bool] = False  # then the advice holds only in Hold'em

    def advise(self) -> Advice:
        raise NotImplementedError

    @classmethod
    def why_declined(cls, level: Level) -> str:
        """Why the advice could be wrong in this level's game, or empty if it holds there."""
        if level.game and (cls.about_cards or not level.big_blind):
            message = _("The game is {game}, and that advice holds only in Hold’em.")
        elif "big_blind" in cls.model_fields and level.limits not in ((), level.usual_limits):
            message = _("That advice takes the limits to be one and two big blinds.")
        else:
            return ""
        return f"{message.format(game=level.game)} {_('Rule on it yourself, as another matter.')}"

    @classmethod
    def asks(cls) -> Iterator[Ask]:
        for name, field in cls.model_fields.items():
            extra: Any = field.json_schema_extra
            widget = next(
                (marker for marker in field.metadata if isinstance(marker, Widget)), Widget.CHOICE
            )
            options = DONE if widget is Widget.ACTIONS else extra.get("x-options", {})
            default = None if field.is_required() else field.default
            yield Ask(
                name,
                field.title or "",
                widget,
                options,
                extra["x-seldom"],
                field.is_required(),
                default,
            )

    def facts_in_words(self) -> list[tuple[str, str]]:
        """Each fact's label and its value in words, without seldom-needed facts left at their
        default.
        """
        values = self.model_dump(mode="json")
        return [
            (str(fact.label), text)
            for fact in self.asks()
            if not (fact.seldom and getattr(self, fact.name) == fact.default)
            and (text := _in_words(fact, values[fact.name]))
        ]


def step_kinds(actions: list[Done]) -> list[Did]:
    return list(map(Did, actions))


def _in_words(fact: Ask, value: Any) -> str:
    if isinstance(value, dict):
        template = _("seat {seat}: {value}")
        return "; ".join(
            template.format(seat=seat, value=_in_words(fact, item)) for seat, item in value.items()
        )
    if isinstance(value, list):
        separator = " + " if fact.widget is Widget.CHIPS else " · "
        return separator.join(_in_words(fact, item) for item in value)
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if fact.options:
        return str(fact.options[str(value)])
    return number(value) if isinstance(value, int) else value or ""
