from typing import Annotated

from pydantic import BaseModel, Field

from tournaments.bodies import Body
from tournaments.rules.fields import STRICT, Count
from tournaments.rules.looks import Caption, Ticker


class TonightsTicker(Body):
    text: Ticker = Field(default="", description="Its lines are shown one at a time")
    from_text: Ticker | None = Field(default=None, description="Refused if it now says another")


class SlideChanges(BaseModel):
    model_config = STRICT

    caption: Caption | None = None
    position: Annotated[Count, Field(ge=1)] | None = None
