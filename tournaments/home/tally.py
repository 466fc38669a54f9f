"""What the host's big buttons can do just now."""

from dataclasses import dataclass

from django.utils.functional import cached_property

from tables import seating
from tables.rules.room import MOST_SEATS, TableView
from tournaments.home import reporting
from tournaments.models import Entry
from tournaments.standings import Standings

MOST_REPORTS, MOST_BUSTED = 20, 4


@dataclass
class Tally:
    standings: Standings

    @cached_property
    def faceless(self) -> int:
        return self.standings.tournament.field.faceless().count()

    @cached_property
    def nameless(self) -> int:
        return (
            self.standings.tournament.entries.standing()
            .nameless()
            .values("number")
            .distinct()
            .count()
        )

    @property
    def may_count(self) -> bool:
        """A bounty needs to know whose it was."""
        return self.faceless > 0 and not self.standings.tournament.bounty_minor

    @property
    def all_alike(self) -> bool:
        """Then there is no need to ask who."""
        return self.may_count and self.faceless == self.standings.field.left

    @cached_property
    def busted(self) -> list[Entry]:
        """The last few who are out, and whom a rebuy would bring back."""
        event = self.standings.tournament
        out = event.field.out().exclude(number__in=event.entries.still_in().values("number"))
        return list(out.with_seats().order_by("-bust_order")[:MOST_BUSTED])

    @cached_property
    def full_table(self) -> TableView | None:
        """The only table, if one more entry would split it and one more chair would not."""
        room = self.standings.tournament.flight.room
        if not (room.drawn and 2 < self.standings.field.left < MOST_SEATS):
            return None
        tables = seating.open_tables(room)
        only = tables[0] if len(tables) == 1 else None
        return only if only and only.players == only.capacity and only.size < MOST_SEATS else None

    @cached_property
    def reports(self) -> list[Entry]:
        event = self.standings.tournament
        return list(reporting.waiting(event)[:MOST_REPORTS]) if event.room_code else []
