"""What the floor's commands take."""

from typing import Annotated, Any, Literal, Self

from django.utils.translation import gettext as _
from pydantic import BaseModel, Field, model_validator

from engine.rulings.disputes import Challenge
from tables.rules.countdown import SECONDS
from tables.rules.room import MOST_SEATS
from tournaments.bodies import Body, OneEntry, OneTable, SeatNumber, TableNumber
from tournaments.models import Penalty
from tournaments.rules.fields import ONE_LINE, STRICT, WHOLE, Chips, Count, Id, Notes, Reason, Short

About = Literal["ruling", "clock", "chips", "cards", "conduct"]
Number = Annotated[int, Field(ge=0, le=10**9), WHOLE]
Seats = Annotated[list[SeatNumber], Field(max_length=MOST_SEATS)]
ChipValue = Annotated[Chips, Field(ge=1)]

# What each remedy takes. Those marked * may be left out.
TAKES: dict[str | None, str] = {
    None: "back_to",
    "raise": "seat to",
    "forfeit": "seat to",
    "let_stand": "seat to",
    "replace": "card new_card",
    "redeal": "button*",
    "correct": "seat to_seat chips challenge*",
} | dict.fromkeys(("fold", "check", "call", "kill"), "seat")


def check_fields(do: str, takes: str, given: set[str]) -> None:
    """For a body whose fields depend on what it does."""
    if missing := [name for name in takes.split() if name[-1] != "*" and name not in given]:
        raise ValueError(_("{do} needs `{name}`").format(do=do, name=missing[0]))
    if extra := given - {name.rstrip("*") for name in takes.split()}:
        raise ValueError(_("{do} takes no `{name}`").format(do=do, name=min(extra)))


class Remedy(BaseModel):
    """What a ruling does to a tracked hand, as the floor saw that hand."""

    model_config = STRICT

    hand_number: Number
    action_number: Number = Field(default=0, description="Not needed once the hand is settled")
    back_to: Number | None = Field(default=None, description="A moment to go back to first")
    do: (
        Literal[
            "fold",
            "check",
            "call",
            "raise",
            "forfeit",
            "let_stand",
            "kill",
            "replace",
            "redeal",
            "correct",
        ]
        | None
    ) = None
    seat: SeatNumber | None = None
    to: Chips | None = Field(default=None, description="A total for the street")
    card: Short | None = None
    new_card: Short | None = None
    button: SeatNumber | None = Field(default=None, description="Its seat in the redeal")
    to_seat: SeatNumber | None = None
    chips: ChipValue | None = Field(
        default=None, description="Awarded to `seat`, and due to `to_seat`"
    )
    challenge: Challenge = Challenge.READING

    @model_validator(mode="after")
    def _its_own_fields(self) -> Self:
        given = set(self.model_dump(exclude_defaults=True)) - {"hand_number", "action_number", "do"}
        check_fields(self.do or _("a remedy with no `do`"), f"{TAKES[self.do]} back_to*", given)
        return self


class NewCall(OneTable):
    about: About = "ruling"


class OwnCall(BaseModel):
    model_config = STRICT

    about: About = "ruling"


class OneCall(Body):
    call_id: Id


class Hold(OneTable):
    held: bool = True


class NewRuling(Body):
    table: TableNumber | None = None
    entry_ids: list[Id] = Field(default=[], max_length=MOST_SEATS, description="The players in it")
    question: Short = Field(default="", description="Empty for a matter that has no calculator")
    facts: dict[str, Any] = Field(
        default={}, description="As that question's calculator takes them"
    )
    choice: Count | None = Field(default=None, description="Among the advice's choices, from 0")
    decision: Reason = Field(default="", description="Your own, in place of the advice")
    note: Notes = ""
    remedy: Remedy | None = None


class Overrule(Body):
    ruling_id: Id
    decision: Reason
    remedy: Remedy | None = None


class NewPenalty(OneEntry):
    kind: Penalty.Kind
    amount: Chips | None = Field(
        default=None, description="Hands, rounds, minutes or chips. To disqualify, the stack"
    )
    ruling_id: Id | None = None


class OnePenalty(Body):
    penalty_id: Id


class MissedHand(OnePenalty):
    hands_left: Count | None = Field(default=None, description="Refused if it is no longer so")


class CallClock(OneTable):
    seat: SeatNumber | None = None
    seconds: Annotated[int, Field(ge=0, le=120), WHOLE] = SECONDS


class Report(OneTable):
    hand: Count
    finished: bool = True


class Release(Body):
    hand: Count = Field(description="The one that is over")
    all_finished: bool = False


class End(Body):
    hand: Count | None = Field(default=None, description="Refused if the room has moved on")
    all_finished: bool = Field(
        default=True, description="If false, it is refused while an untracked table is playing"
    )


class Ties(Body):
    all_tie: bool


class Race(OneTable):
    chip: ChipValue = Field(description="The value that goes")
    to_chip: ChipValue
    odd: dict[SeatNumber, Annotated[int, Field(ge=0, le=52), WHOLE]] = Field(
        default={}, description="Chips left over after changing up, by seat"
    )
    winners: Seats | None = None
    nothing_else: Seats = Field(default=[], description="Seats whose odd chips are their last")


class Audit(Body):
    counted: Annotated[int, Field(ge=0, le=10**17), WHOLE] | None = None
    correct: bool = False


class Announcement(Body):
    text: Annotated[str, Field(max_length=200), ONE_LINE]
    minutes: Annotated[int, Field(ge=1, le=240), WHOLE] = 5
