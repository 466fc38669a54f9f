"""A question is a model of the facts that one ruling needs. Its fields say how to ask for each."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, Field

from common.field_types import ONE_LINE, STRICT, WHOLE, Chips
from engine.rulings.advice import Advice
from engine.setup import MOST_PLAYERS
from engine.state import Did
from engine.words import gettext as _

MOST_TAPS = 60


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
SeatNumber = Annotated[int, Field(ge=1, le=MOST_PLAYERS), WHOLE]
Typed = Annotated[str, Field(max_length=40), ONE_LINE]
Done = Literal["fold", "check", "call", "raise"]
DONE = {"fold": _("Fold"), "check": _("Check"), "call": _("Call"), "raise": _("Bet or raise")}

Amount = Annotated[Chips, Widget.AMOUNT]
SomeAmount = Annotated[Positive, Widget.AMOUNT]
AnyAmount = Annotated[Chips | None, Widget.AMOUNT]
Amounts = Annotated[list[Positive], Field(max_length=20), Widget.AMOUNTS]
Tapped = Annotated[list[Positive], Field(max_length=MOST_TAPS), Widget.CHIPS]
Actions = Annotated[list[Done], Field(max_length=MOST_TAPS), Widget.ACTIONS]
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
    seldom: bool  # it is folded away until it is wanted
    required: bool
    default: Any


def ask(
    label: str, default: Any = ..., options: Mapping[Any, str] | None = None, seldom: bool = False
) -> Any:
    extra: dict[str, Any] = {"x-seldom": seldom}
    if options:
        extra["x-options"] = {str(value): words for value, words in options.items()}
    return Field(default, title=label, json_schema_extra=extra)


class Question(BaseModel):
    model_config = STRICT

    key: ClassVar[str]
    title: ClassVar[str]

    def advise(self) -> Advice:
        raise NotImplementedError

    @classmethod
    def asks(cls) -> Iterator[Ask]:
        for name, field in cls.model_fields.items():
            extra: Any = field.json_schema_extra
            widget = next(
                (each for each in field.metadata if isinstance(each, Widget)), Widget.CHOICE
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

    def told(self) -> list[tuple[str, str]]:
        """The facts in words, less the seldom ones that were left alone."""
        values = self.model_dump(mode="json")
        return [
            (each.label, words)
            for each in self.asks()
            if not (each.seldom and getattr(self, each.name) == each.default)
            and (words := _in_words(each, values[each.name]))
        ]


def did(actions: list[Done]) -> list[Did]:
    return list(map(Did, actions))


def _in_words(asked: Ask, value: Any) -> str:
    if isinstance(value, dict):
        said = _("seat {seat}: {value}")
        return "; ".join(said.format(seat=k, value=_in_words(asked, v)) for k, v in value.items())
    if isinstance(value, list):
        separator = " + " if asked.widget is Widget.CHIPS else " · "
        return separator.join(_in_words(asked, each) for each in value)
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if asked.options:
        return asked.options[str(value)]
    return f"{value:,}" if isinstance(value, int) else value or ""
