"""The route for trying out a points formula. It belongs to no season."""

from decimal import Decimal
from typing import Annotated, Any

from django.http import HttpRequest
from pydantic import BaseModel, Field

from common.money import MOST_MINOR
from leagues.api.shared import router
from leagues.bodies import Body, Knockouts, Place
from leagues.rules import formula, scoring
from leagues.rules.scoring import Number


class SamplePlace(BaseModel):
    place: int
    points: Number | None
    fault: str


class Sample(BaseModel):
    places: list[SamplePlace]
    warnings: list[str]


class Trial(Body):
    formula: scoring.FormulaText
    entries: Place = 60
    buy_in: Annotated[Number, Field(ge=0, le=MOST_MINOR, decimal_places=4)] = Field(
        default=scoring.SAMPLE_BUY_IN, description="In major units, as a formula sees it"
    )
    knockouts: Knockouts = Decimal(0)
    places: list[Place] | None = Field(default=None, max_length=1000)


@router.post("/calc/points", response=Sample)
def try_formula(request: HttpRequest, body: Trial) -> Any:
    """Work out the points that a formula gives for each place.

    It stores nothing.

    Who may: director, floor, cashier, dealer.
    """
    formula.read(body.formula)  # refuses a formula that cannot be parsed
    places = []
    for place in body.places or scoring.sample_places(body.entries):
        score = scoring.sample(body.formula, place, body.entries, body.buy_in, body.knockouts)
        points = None if score.fault else score.points
        places.append({"place": place, "points": points, "fault": score.fault})
    return {"places": places, "warnings": scoring.weak_spots(body.formula)}
