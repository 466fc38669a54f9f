"""A floor person's claim on a move or break, which tells the others that it is being made."""

from datetime import datetime, timedelta

from pydantic import BaseModel

from tables.rules.balance import Proposal

LASTS = timedelta(minutes=5)  # enough to cross the room and wait out a long hand


class MoveClaim(BaseModel):
    """Stored as JSON, so a new field needs a default."""

    proposal: Proposal
    by: str  # an actor's ref
    name: str
    until: datetime
