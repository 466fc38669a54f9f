"""Who is on their way to make a move or break."""

from datetime import datetime, timedelta

from pydantic import BaseModel

from tables.rules.balance import Proposal

LASTS = timedelta(minutes=5)  # a walk across the room and a long hand


class Claim(BaseModel):
    proposal: Proposal
    by: str  # an actor's ref
    name: str
    until: datetime
