"""The engine's advice, as the API sends it and the record keeps it."""

from collections.abc import Mapping
from typing import Any, Self

from pydantic import BaseModel, Field

from engine.refusal import Invalid
from engine.rulings.advice import Advice, Outcome, Verdict
from engine.translation import gettext as _
from tables import time_and_random
from tournaments.models import Tournament
from tournaments.rules.questions import QUESTIONS
from tournaments.rules.questions.base import Question
from tournaments.state.live_tables.conditions import level_at


class PotOut(BaseModel):
    chips: int
    seats: tuple[int, ...]


class OutcomeOut(BaseModel):
    verdict: Verdict
    words: str
    to: int | None = Field(description="A total for the street")
    seats: tuple[int, ...]
    shares: tuple[int, ...] = Field(description="Those seats' chips")
    pots: list[PotOut] = Field(description="In the order paid")

    @classmethod
    def of(cls, outcome: Outcome) -> Self:
        return cls.model_validate(outcome, from_attributes=True)


class AdviceOut(BaseModel):
    outcome: OutcomeOut | None = Field(description="Null where the rule leaves it to the floor")
    choices: list[OutcomeOut]
    working: list[str]
    rule: str = Field(description="The rule that decides it, with its edition")
    rules: list[str]
    may_penalise: bool

    @classmethod
    def of(cls, advice: Advice) -> Self:
        return cls(
            outcome=OutcomeOut.of(advice.outcome) if advice.outcome else None,
            choices=[OutcomeOut.of(choice) for choice in advice.choices],
            working=list(advice.working),
            rule=str(advice.rules[0]),
            rules=list(map(str, advice.rules)),
            may_penalise=advice.may_penalise,
        )


def question_named(key: str) -> type[Question]:
    if key not in QUESTIONS:
        message = _("There is no such question. They are: {keys}.")
        raise Invalid(message.format(keys=", ".join(QUESTIONS)))
    return QUESTIONS[key]


def why_declined(question: type[Question], tournament: Tournament, table: int | None) -> str:
    """A hand that is being scored is Hold'em, even if the level has changed since its deal."""
    level = level_at(tournament, time_and_random.now())
    in_a_hand = tournament.flight.room.tables.filter(number=table or 0).exclude(hand=None)
    return "" if level.game and in_a_hand.exists() else question.why_declined(level)


def consult(key: str, facts: Mapping[str, Any]) -> tuple[Question, AdviceOut]:
    question = question_named(key).model_validate(facts)
    return question, AdviceOut.of(question.advise())
