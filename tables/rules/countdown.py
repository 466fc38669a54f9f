"""Calling the clock on a player (TDA 2026 rule 31)."""

from datetime import datetime, timedelta

from pydantic import BaseModel

SECONDS = 25
COUNT = timedelta(seconds=5)  # the dealer counts these aloud, once SECONDS are up
LAPSES = timedelta(minutes=2)  # a countdown that nobody stops leaves the screens this much later


class Countdown(BaseModel):
    """Stored as JSON, so a new field needs a default."""

    began_at: datetime
    seconds: int = SECONDS
    seat: int | None = None

    @property
    def count_at(self) -> datetime:
        return self.began_at + timedelta(seconds=self.seconds)

    @property
    def ends_at(self) -> datetime:
        return self.count_at + COUNT

    def is_on(self, now: datetime) -> bool:
        return now < self.ends_at + LAPSES
