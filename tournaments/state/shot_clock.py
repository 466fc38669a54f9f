"""Whether dealers are timing each decision, and how many time-bank chips a player has (RP-28)."""

from typing import Self

from pydantic import BaseModel, Field

from tournaments.models import Entry
from tournaments.state.standings import Standings


class ShotClock(BaseModel):
    seconds: int
    first_seconds: int = Field(description="For a player's first decision in a hand")
    chip_seconds: int = Field(description="What a time-bank chip adds")
    chips: int = Field(description="That each entry starts with")
    topped_up_to: int = Field(description="At the final table. It is 0 until then")

    @classmethod
    def of(cls, standings: Standings) -> Self | None:
        """None until its stage is reached."""
        tournament, flight = standings.tournament, standings.tournament.flight
        if tournament.shot_clock == "off" or flight.room.dealt or tournament.finished_at:
            return None
        left, paid = standings.money_line
        is_closed = not flight.windows_at(standings.now).registration
        is_final = not standings.is_provisional and _is_at_one_table(standings)
        reached = {
            "start": True,
            "close": is_closed,
            "bubble": is_closed and left <= paid + 1,
            "money": is_closed and left <= paid,
            "final_table": is_final,
        }
        if not reached[tournament.shot_clock]:
            return None
        return cls(
            seconds=tournament.shot_clock_seconds,
            first_seconds=tournament.shot_clock_first_seconds or tournament.shot_clock_seconds,
            chip_seconds=tournament.time_bank_chip_seconds,
            chips=tournament.time_banks,
            topped_up_to=tournament.final_table_time_banks if is_final else 0,
        )

    def chips_of(self, entry: Entry) -> int:
        brought = max(self.chips - entry.banks_used, self.topped_up_to)
        return max(0, brought - entry.final_banks_used)


def _is_at_one_table(standings: Standings) -> bool:
    tables = standings.tournament.flight.room.tables.filter(size__gt=0)
    return tables.count() == 1 and standings.rounds.going_on == 1
