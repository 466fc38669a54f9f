"""The API for creating a tournament, and for its settings, structure and expected finish."""

from datetime import datetime

from pydantic import BaseModel, Field

from common.schemas import from_row
from tournaments.rules.forecast import Outlook


class FinishOut(BaseModel):
    at: datetime | None = Field(description="Null if it is not known when play starts or resumes")
    seconds: int = Field(description="On the clock until then, breaks included")
    level: int
    big_blind: int
    big_blinds: int = Field(description="In play at that level")
    runs_out: bool = Field(description="The structure's last level ends first")
    another_day: bool = Field(description="An end of day comes first")

    @classmethod
    def of(cls, outlook: Outlook, at: datetime | None) -> "FinishOut":
        return from_row(cls, outlook, at=at)
